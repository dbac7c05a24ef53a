import type { RunState } from "./actions/context.ts";
import { EventWriter } from "./event-writer.ts";
import { type LineEvent, textOf } from "./events.ts";
import { Feeder } from "./feeder.ts";
import { contentLayer } from "./layers/content.ts";
import { Folds } from "./layers/folds.ts";
import { Guard } from "./layers/guard.ts";
import { Headings } from "./layers/headings.ts";
import { ProfileLayer } from "./layers/profiles.ts";
import { RepeatedBlocks } from "./layers/repeated-blocks.ts";
import { blankRuns, exactRepeats } from "./layers/repeats.ts";
import { SimilarLines } from "./layers/similar-lines.ts";
import { Tail } from "./layers/tail.ts";
import { Ledger } from "./ledger.ts";
import type { Line } from "./line.ts";
import type { Ending, Plan } from "./plan.ts";
import { append, Chain, type Stage } from "./stage.ts";
import { LARGEST_WRITE } from "./terminal/raw-lines.ts";
import { Terminal } from "./terminal/terminal.ts";

/** An unfinished line that asks for an answer. */
const PROMPT = /\p{L}[^\r]*(?:[?:>\])$#] |\?|[^\d:]:)(?:\x1b\[[\d;?]*[a-zA-Z])*$/u;
const LONGEST_PROMPT = 400;

/** The stages between the terminal and the ledger, in order. */
function layersFor(
  { chosen, settings, bare }: Plan,
  profiles: Stage | undefined,
  guard: Guard,
  run: RunState,
): Stage[] {
  if (bare) return [profiles as Stage, new Folds(true), new Headings()];
  const content = chosen.find((profile) => profile.content);
  const repeats = !content && settings.repeatWindow > 0;
  return [
    profiles,
    content && contentLayer(content.name),
    guard,
    !content && profiles && new SimilarLines(settings),
    repeats && exactRepeats(),
    repeats && new RepeatedBlocks(settings.repeatWindow),
    new Tail(run),
    new Folds(false),
    new Headings(),
    blankRuns(),
  ].filter((layer) => typeof layer === "object");
}

/** Bytes in, events out, in bounded memory. The same bytes give the same text however they are chunked. */
export class Engine {
  readonly #run: RunState;
  readonly #terminal: Terminal;
  readonly #profiles: ProfileLayer | undefined;
  readonly #writer: EventWriter;
  readonly #ledger: Ledger;
  readonly #guard = new Guard();
  readonly #feeder: Feeder;
  #layers: Chain;

  constructor(private readonly plan: Plan) {
    const { chosen, candidates, settings, bare = false } = plan;
    const detects = !bare && !chosen.some((profile) => profile.content);
    this.#run = { settings, bare, exit: undefined };
    this.#profiles =
      settings.lossless && !bare ? undefined : new ProfileLayer(chosen, detects ? candidates : [], this.#run);
    const push = (lines: Line[]): void => this.#deliver(this.#layers.push(lines));
    this.#feeder = new Feeder(push, this.#guard, detects ? this.#profiles : undefined);
    this.#terminal = new Terminal(bare, this.#feeder);
    this.#writer = new EventWriter(settings.escapes === "keep");
    this.#ledger = new Ledger(this.#writer);
    this.#layers = new Chain(layersFor(plan, this.#profiles, this.#guard, this.#run));
  }

  /** The profiles that have applied so far. */
  get profiles(): readonly string[] {
    return this.#profiles?.names ?? [];
  }

  write(bytes: Uint8Array): LineEvent[] {
    for (let at = 0; at < bytes.length; at += LARGEST_WRITE) {
      this.#feeder.lines(this.#terminal.write(bytes.subarray(at, at + LARGEST_WRITE)));
    }
    return this.#writer.take();
  }

  /**
   * - `tick`: call within about 50 ms of a write, so that kept lines reach a waiting reader.
   * - `quiet`: call after about 50 ms without input; also releases a prompt that has no line ending.
   * - `idle`: call after about a second without input; also releases unfinished blocks and redrawn regions.
   */
  pause(kind: "tick" | "quiet" | "idle"): LineEvent[] {
    const terminal = this.#terminal;
    const awaitsInput = this.#showsUnfinished(kind);
    this.#deliver(this.#layers.push(awaitsInput ? terminal.drain() : terminal.settle(kind === "idle")));
    this.#deliver(this.#layers.flush(awaitsInput || kind === "idle" ? "idle" : "tick"));
    this.#ledger.tick();
    return this.#writer.take();
  }

  /** From here on only provable noise goes, because the original can no longer be saved. */
  keepAll(): void {
    if (this.plan.bare) return;
    this.#deliver(this.#layers.flush("end"));
    this.#layers = new Chain(layersFor(this.plan, undefined, this.#guard, this.#run));
    this.#feeder.closeLanes();
  }

  end({ exit, run }: Ending = {}): LineEvent[] {
    const terminal = this.#terminal;
    const lines = this.#layers.push(terminal.end());
    this.#run.exit = exit;
    append(lines, this.#layers.flush("end"));
    this.#deliver(lines);
    if (!this.plan.bare) this.#ledger.end(terminal.rawLines, terminal.length, run);
    return this.#writer.take();
  }

  #showsUnfinished(kind: "tick" | "quiet" | "idle"): boolean {
    const { unfinished, isMidLine } = this.#terminal;
    if (unfinished === "" || kind === "tick") return false;
    // A line that is being redrawn, or that a tool's rules may yet claim, waits for its end.
    const isPlainWait = kind === "idle" && this.profiles.length === 0 && !unfinished.includes("\r");
    return isMidLine || isPlainWait || (unfinished.length <= LONGEST_PROMPT && PROMPT.test(unfinished));
  }

  #deliver(lines: Line[]): void {
    if (this.plan.bare) for (const line of lines) this.#writer.write(line);
    else this.#ledger.push(lines);
  }
}

export function createEngine(plan: Plan): Engine {
  return new Engine(plan);
}

export interface Filtered {
  output: string;
  events: LineEvent[];
  profiles: readonly string[];
}

/** Filters an output that is already complete. */
export function filterBytes(bytes: Uint8Array, plan: Plan, ending?: Ending): Filtered {
  const engine = new Engine(plan);
  const events = engine.write(bytes).concat(engine.end(ending));
  return { output: textOf(events), events, profiles: engine.profiles };
}
