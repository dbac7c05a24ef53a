import { createEngine, type Engine, filterBytes } from "../engine/engine.ts";
import { type LineEvent, textOf } from "../engine/events.ts";
import type { Ending, Plan } from "../engine/plan.ts";
import type { Source } from "../history/original-format.ts";
import { RunId, runIdOf } from "../history/run-id.ts";
import type { Via } from "../history/statistics.ts";
import { messageOf } from "../platform/input-error.ts";
import { catalogWarnings, loadCatalog } from "../profiles/catalog.ts";
import { type CommandLine, lineOf } from "../profiles/command-line.ts";
import { type Config, loadConfig } from "../profiles/config.ts";
import { planFor } from "../profiles/selection.ts";
import { leavesAlone } from "./exemption.ts";
import { programName } from "./program-name.ts";
import { Recorder } from "./recorder.ts";
import type { View } from "./views.ts";

const CHUNK = 64 * 1024;
const SWEEP_EVERY = 12 * 1024 * 1024;
const REHEARSED = "Running 2 steps\n  first step\n\n";
/** How much unsaved output is kept to be shown again should the engine fail too. */
const UNSAVED_KEPT = 1024 * 1024;

export interface SessionOptions {
  via: Via;
  command?: CommandLine | undefined;
  /** The name of an MCP tool. */
  tool?: string | undefined;
  cwd?: string | undefined;
  /** The output came from a pseudo-terminal. */
  terminal?: boolean | undefined;
  /** The most characters that the host passes to its model; `gain` gives no credit past it. */
  hostLimit?: number | undefined;
  /** By default the user's. */
  config?: Config | undefined;
  /** By default the one that the command or tool chooses. */
  plan?: Plan | undefined;
  /** How the filtered lines are presented; as they are by default. */
  format?: "text" | "markdown" | "delta" | undefined;
  onEvents?: ((events: readonly LineEvent[]) => void) | undefined;
  /** Gets one line for each broken or untrusted file, and for a failure of the engine. */
  onWarning?: ((message: string) => void) | undefined;
}

function viewFor(format: SessionOptions["format"], source: Source, plan: Plan): View | undefined {
  if (format === undefined || format === "text") return undefined;
  const { deltaView, markdownView } = require("./views.ts") as typeof import("./views.ts");
  return format === "delta" ? deltaView(source, plan) : markdownView(source.command);
}

/**
 * Filters and records one output. Each method returns the text that the reader gets next, and none throws: a chunk is
 * saved before it is filtered, only provable noise goes once saving fails, and raw text is shown once the engine fails.
 */
export class Session {
  readonly #options: SessionOptions;
  readonly #recorder: Recorder | undefined;
  #engine: Engine | undefined;
  #view: View | undefined;
  #rehearsal: (() => void) | undefined;
  #decoder: TextDecoder | undefined;
  #unsaved: Uint8Array[] | undefined;
  #linesDone = 0;
  #unswept = 0;

  constructor(options: SessionOptions) {
    this.#options = options;
    const { command, tool, terminal, hostLimit, cwd = process.cwd(), config = loadConfig() } = options;
    try {
      if (leavesAlone(command, config)) return;
      const source = { command: command && lineOf(command), tool, cwd, terminal };
      this.#recorder = new Recorder(source, config.originals, hostLimit);
      const plan = options.plan ?? this.#plan(config, cwd);
      this.#view = viewFor(options.format, source, plan);
      this.#engine = createEngine(plan);
      this.#rehearsal = () => void filterBytes(Buffer.from(REHEARSED), plan);
    } catch (error) {
      this.#reportFailure(error);
    }
  }

  /** For idle time before the first output: a first pass through the engine costs several times a later one. */
  rehearse(): void {
    try {
      this.#rehearsal?.();
    } catch {
      // The real pass reports it.
    }
  }

  write(bytes: Uint8Array): string {
    this.#sweep(bytes.length);
    this.#save(bytes);
    if (!this.#engine) return this.#shown(this.#decode(bytes));
    return this.#filter((engine) => engine.write(bytes));
  }

  /** Records bytes that the caller shows as they are, such as a full-screen program's. */
  bypass(bytes: Uint8Array): void {
    this.#save(bytes);
    this.#shown(this.#decode(bytes));
  }

  pause(kind: Parameters<Engine["pause"]>[0]): string {
    return this.#filter((engine) => engine.pause(kind));
  }

  /** If `accept` turns the last text down, the reader is taken to get the whole raw output instead. */
  end(exit?: number, accept?: (text: string) => boolean): string {
    const { via, command, tool } = this.#options;
    const ending = { exit, run: this.#recorder?.original.id };
    let text = this.#filter((engine) => engine.end(ending), ending);
    if (!this.#engine) text += this.#shown(this.#decoder?.decode() ?? "");
    if (accept && !accept(text)) this.#recorder?.noteUnfiltered();
    this.#recorder?.close({ via, exit, program: tool ?? programName(command ?? "") }, this.#engine?.profiles ?? []);
    return text;
  }

  #plan(config: Config, cwd: string): Plan {
    const { command, tool, onWarning } = this.#options;
    const catalog = loadCatalog({ cwd });
    if (config.problem) onWarning?.(config.problem);
    for (const warning of catalogWarnings(catalog)) onWarning?.(warning);
    return planFor(catalog, config, { command, tool });
  }

  /** Chunks that were in use during a small collection stay until a full one, which the runtime puts off too long. */
  #sweep(size: number): void {
    this.#unswept += size;
    if (this.#unswept < SWEEP_EVERY) return;
    this.#unswept = 0;
    Bun.gc(true);
  }

  #save(bytes: Uint8Array): void {
    if (this.#recorder?.save(bytes) ?? true) return;
    if (!this.#unsaved) this.#engine?.keepAll();
    this.#unsaved ??= [];
    let size = this.#unsaved.reduce((sum, chunk) => sum + chunk.length, 0);
    while (size > UNSAVED_KEPT || this.#unsaved.length > 1000) size -= this.#unsaved.shift()?.length ?? 0;
    this.#unsaved.push(Buffer.from(bytes));
  }

  #filter(step: (engine: Engine) => LineEvent[], ending?: Ending): string {
    if (!this.#engine) return "";
    const view = this.#view;
    try {
      const events = step(this.#engine);
      const text = view ? view.take(events) + (ending ? view.end(ending) : "") : textOf(events);
      this.#recorder?.tally(events);
      this.#linesDone = Math.max(this.#linesDone, events.at(-1)?.to ?? 0);
      this.#options.onEvents?.(events);
      return this.#shown(text);
    } catch (error) {
      this.#engine = undefined;
      this.#reportFailure(error);
      return this.#shown(
        this.#heldBack()
          .map((bytes) => this.#decode(bytes))
          .join(""),
      );
    }
  }

  /** The raw bytes whose text had not reached the reader when the engine failed. */
  #heldBack(): Uint8Array[] {
    const { savedAfter } = require("./raw-fallback.ts") as typeof import("./raw-fallback.ts");
    const saved = savedAfter(this.#recorder?.original.name ?? "", this.#view ? 0 : this.#linesDone);
    return saved.concat(this.#unsaved ?? []);
  }

  #decode(bytes: Uint8Array): string {
    this.#decoder ??= new TextDecoder("utf-8", { ignoreBOM: true });
    return this.#decoder.decode(bytes, { stream: true });
  }

  #shown(text: string): string {
    if (text !== "") this.#recorder?.noteShown(text);
    return text;
  }

  #reportFailure(error: unknown): void {
    this.#options.onWarning?.(`filtering failed, so the raw output follows: ${messageOf(error)}`);
  }
}

export interface WholeOptions extends SessionOptions {
  exit?: number | undefined;
  /** Whether the host can take this text. If not, the run is recorded as unfiltered. */
  accept?: ((text: string) => boolean) | undefined;
}

/** Filters and records an output that is already whole. Unless it is `changed`, the caller should keep the original. */
export function filterRecorded(
  output: Uint8Array | Iterable<Uint8Array>,
  options: WholeOptions,
): { text: string; changed: boolean } {
  const session = new Session(options);
  const rawId = new RunId();
  let text = "";
  for (const bytes of output instanceof Uint8Array ? [output] : output) {
    rawId.update(bytes);
    for (let at = 0; at < bytes.length; at += CHUNK) text += session.write(bytes.subarray(at, at + CHUNK));
  }
  let changed = false;
  const last = session.end(options.exit, (tail) => {
    changed = runIdOf(Buffer.from(text + tail)) !== rawId.toString() && (options.accept?.(text + tail) ?? true);
    return changed;
  });
  return { text: text + last, changed };
}
