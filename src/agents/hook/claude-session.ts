/**
 * Claude Code hands a mod only 10,000 characters of a failure, taken from its first 30,000, and has deleted the file
 * that held the rest. So the mod keeps one `winnow hook --session ID` running, which opens each output file while its
 * command runs and can still read it afterwards. The command, its shell and its descriptors are not touched.
 */
import type { FSWatcher } from "node:fs";
import { namesIn } from "../../history/places.ts";
import { fs, path } from "../../platform/builtins.ts";
import { print } from "../../platform/stdio.ts";
import { answer } from "./answer.ts";
import { chunksOf, openSavedOutput } from "./shorten.ts";

/** More than Claude Code runs at once. */
const FILES_HELD = 16;
/** Enough bytes for the first 30,000 characters, or 128,000 where the user has raised the limit. */
const START_BYTES = 512 * 1024;

interface Held {
  name: string;
  descriptor: number;
  opened: number;
}

function startOf({ descriptor }: Held): string {
  const buffer = Buffer.allocUnsafe(START_BYTES);
  return buffer.toString("utf8", 0, fs.readSync(descriptor, buffer, 0, START_BYTES, 0));
}

class OutputFiles {
  readonly #session: string;
  readonly #watchers = new Map<string, FSWatcher>();
  readonly #held: Held[] = [];

  constructor(session: string) {
    this.#session = session;
  }

  /** Output files are `TEMP/claude-UID/PROJECT/SESSION/tasks/*.output`; each level appears when first needed. */
  watch(): void {
    const { CLAUDE_CODE_TMPDIR, TMPDIR } = process.env;
    const own = `claude-${process.getuid?.() ?? 0}`;
    const steps = [own, undefined, this.#session, "tasks"];
    // On macOS, TMPDIR is a private folder that Claude Code may pass over.
    const usual = process.platform === "darwin" ? [TMPDIR, "/tmp"] : [TMPDIR || "/tmp"];
    for (const temp of CLAUDE_CODE_TMPDIR ? [CLAUDE_CODE_TMPDIR] : usual) if (temp) this.#descend(temp, steps);
  }

  /** Follows `steps` down from a folder, now and whenever it gains an entry. An unnamed step is any entry. */
  #descend(folder: string, steps: readonly (string | undefined)[]): void {
    if (this.#watchers.has(folder)) return;
    const [step, ...rest] = steps;
    const enter = (name: string): void => {
      if (steps.length === 0) this.#hold(folder, name);
      else if (step === undefined || step === name) this.#descend(path.join(folder, name), rest);
    };
    try {
      const watcher = fs.watch(folder, (event, name) => event === "rename" && name && enter(name));
      this.#watchers.set(
        folder,
        watcher.on("error", () => this.#watchers.delete(folder)),
      );
    } catch {
      return;
    }
    for (const name of step === undefined ? namesIn(folder) : [step]) enter(name);
  }

  #hold(folder: string, name: string): void {
    if (!name.endsWith(".output") || this.#held.some((held) => held.name === name)) return;
    try {
      this.#held.push({ name, descriptor: openSavedOutput(path.join(folder, name)), opened: Date.now() });
    } catch {
      return;
    }
    for (const { descriptor } of this.#held.splice(0, this.#held.length - FILES_HELD)) fs.closeSync(descriptor);
  }

  /** The one file of this call that begins with `head`, followed by the notices that Claude Code added to `tail`. */
  find(head: string, tail: string, since: number): Iterable<Uint8Array> | undefined {
    const recent = this.#held.filter(({ opened }) => opened >= since).map((held) => ({ held, start: startOf(held) }));
    const [match, rival] = recent.filter(({ start }) => start.trimStart().startsWith(head.trimStart().slice(0, -1)));
    if (!match || rival) return undefined;
    const notices = tail
      .split("\n")
      .slice(1)
      .filter((line) => !match.start.includes(line.replace(/\uFFFD$/, "")));
    return (function* (): Generator<Uint8Array> {
      yield* chunksOf(match.held.descriptor);
      if (notices.length > 0) yield Buffer.from(`\n${notices.join("\n")}\n`);
    })();
  }
}

/** Says that it is ready, then answers each line of standard input with one line, until that input ends. */
export async function serveSession(session: string): Promise<void> {
  const files = new OutputFiles(session);
  files.watch();
  print("{}\n");
  for await (const line of console) {
    if (line !== "") print(`${answer(line, (...ends) => files.find(...ends)) || "{}"}\n`);
  }
}
