import { type Claim, Line } from "../../line.ts";
import { signalOf } from "../../signal.ts";
import { append, type Stage } from "../../stage.ts";
import type { RunState } from "../context.ts";

/** What one rule holds at most. Past either, it lets the output through as it is. */
export const MOST_LINES = 200_000;
export const MOST_CHARACTERS = 16 * 1024 * 1024;

/** Tells which lines are still a rule's to work on: the open ones, and the later pieces of an overlong open one. */
export function claimable(): (line: Line) => boolean {
  let isOpen = false;
  return (line) => {
    if (!line.continues) isOpen = line.open;
    return isOpen && line.shown;
  };
}

/** Lines of a rule's own, which later rules see as they see any other. */
export function notes(texts: readonly string[], claim: Claim): Line[] {
  return texts.map((text) => {
    const note = Line.note(0, text, claim);
    note.open = true;
    return note;
  });
}

/** The lines as one text, without a final line ending. */
export function joined(lines: readonly Line[]): string {
  return lines.map(({ text, continues }, at) => (at === 0 || continues ? text : `\n${text}`)).join("");
}

export function leaveOut(lines: readonly Line[], claim: Claim): void {
  for (const line of lines) line.settle("dropped", claim);
}

/** Keeps a text that stands in for the output from following a failure, unless it reports one itself. */
export class FailureWatch {
  #seen = false;

  constructor(private readonly run: RunState) {}

  see(lines: readonly Line[]): void {
    this.#seen ||= !this.run.bare && lines.some((line) => !line.isNote && signalOf(line.seen) === "failure");
  }

  allows(text: string): boolean {
    const failed = this.#seen || Boolean(this.run.exit);
    this.#seen = false;
    return !failed || text.split("\n").some((line) => signalOf(line) === "failure");
  }
}

/**
 * A stage that waits for the end of the output. `finish` gets the lines that are its to work on and all that were held,
 * and returns the lines to pass on. `watch` sees each batch, and returns false once waiting has no point.
 */
export function atEnd(finish: (own: Line[], held: Line[]) => Line[], watch?: (lines: Line[]) => boolean): Stage {
  let held: Line[] | undefined = [];
  let characters = 0;
  return {
    push(lines): Line[] {
      if (!held) return lines;
      append(held, lines);
      for (const line of lines) characters += line.raw.length;
      if (watch?.(lines) !== false && held.length <= MOST_LINES && characters <= MOST_CHARACTERS) return [];
      const released = held;
      held = undefined;
      return released;
    },
    flush(reason): Line[] {
      if (reason !== "end") return [];
      const lines = held;
      [held, characters] = [[], 0];
      return lines ? finish(lines.filter(claimable()), lines) : [];
    },
  };
}
