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

const ENOUGH_TO_KNOW = 1_000;

interface Held {
  name: string;
  descriptor: number;
  opened: number;
}

function startOf({ descriptor }: Held): string {
  const buffer = Buffer.allocUnsafe(START_BYTES);
  return buffer.toString("utf8", 0, fs.readSync(descriptor, buffer, 0, START_BYTES, 0));
}

/** What Claude Code added around an output that begins with `start`; nothing if `head` is of another output. */
function noticesAround(start: string, head: string, tail: string): { before: string; after: string } | undefined {
  const at = head.indexOf(start.trimStart().slice(0, ENOUGH_TO_KNOW));
  // The cut may have split the head's last character.
  if (at < 0 || start.length < head.length || !start.trimStart().startsWith(head.slice(at, -1))) return undefined;
  const lines = tail.split("\n").slice(1);
  const firstAdded = lines.findIndex((line) => !start.includes(line.replace(/\uFFFD$/, "")));
  const added = firstAdded < 0 ? [] : lines.slice(firstAdded);
  return { before: head.slice(0, at), after: added.length > 0 ? `\n${added.join("\n")}\n` : "" };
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

  /** The one file of this call that begins with `head`, between the notices that Claude Code put around it. */
  find(head: string, tail: string, since: number): Iterable<Uint8Array> | undefined {
    const [match, rival] = this.#held.flatMap((held) => {
      const notices = held.opened >= since ? noticesAround(startOf(held), head, tail) : undefined;
      return notices ? [{ held, notices }] : [];
    });
    if (!match || rival) return undefined;
    return (function* (): Generator<Uint8Array> {
      yield Buffer.from(match.notices.before);
      yield* chunksOf(match.held.descriptor);
      yield Buffer.from(match.notices.after);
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
