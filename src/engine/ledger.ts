import type { EventWriter } from "./event-writer.ts";
import type { Claim, Line } from "./line.ts";
import { WORTH } from "./worth.ts";

const NOT_WORTH: Claim = { name: "winnow/not-worth-it" };

const RESERVE = 80;
/** Plain output up to this many characters returns byte for byte unless cuts are worth it. */
const SHORT = 1024;
const MOST_HELD = 2000;

function isUnchanged(line: Line): boolean {
  return line.verdict === "kept" && line.stripped === line.prefix;
}

/** Characters saved on a line, or added if negative. */
function savingOn(line: Line): number {
  const before = line.isNote ? 0 : line.stripped.length + line.seen.length + 1;
  return before - (line.shown ? line.prefix.length + line.text.length + 1 : 0);
}

function undo(line: Line): void {
  if (line.isNote) line.settle("dropped", NOT_WORTH);
  else if (!isUnchanged(line) && !line.claim.unprintable) {
    line.prefix = line.stripped;
    line.touched = undefined;
    line.restore(NOT_WORTH);
  }
}

/**
 * Keeps the promise that output never grows. From the first cut it holds lines until the cuts pay for the closing line,
 * and undoes them if they never do; after that it refuses any rewrite that the savings so far do not cover.
 */
export class Ledger {
  #held: Line[] = [];
  #saved = 0;
  #heldSaving = 0;
  #isPaid = false;
  /** Lines cut while a reader could not wait for the cuts to pay. */
  #owed: string[] = [];
  #isAllHeld = true;

  constructor(private readonly writer: EventWriter) {}

  push(lines: Line[]): void {
    for (const line of lines) {
      if (this.#isPaid) this.#write(line);
      else if (this.#held.length === 0 && isUnchanged(line) && line.raw === line.text) this.writer.write(line);
      else this.#hold(line);
    }
  }

  /** Releases what a waiting reader should have, cuts and all. */
  tick(): void {
    const lines = this.#held.splice(0, this.#held.findLastIndex((line) => line.shown) + 1);
    for (const line of lines) {
      if (!line.shown && !line.isNote && !line.claim.provable && line.lead !== 0) this.#owed.push(line.seen);
      this.#heldSaving -= this.#worthOf(line);
      this.#write(line);
    }
    this.#isAllHeld &&= lines.length === 0;
  }

  /** `length` is the input's, in characters. */
  end(rawLines: number, length: number, run: string | undefined): void {
    if (this.#saved + this.#heldSaving >= WORTH) this.#pay();
    else this.#undoHeld(length <= SHORT && this.#isAllHeld);
    const { writer } = this;
    writer.coverUpTo(rawLines);
    if (writer.leftOut + writer.rewritten === 0) return;
    const [count, what] = writer.leftOut > 0 ? [writer.leftOut, "left out"] : [writer.rewritten, "shortened"];
    const closing = `[${count} line${count === 1 ? "" : "s"} ${what}${run === undefined ? "" : `: winnow show ${run}`}]`;
    const fits = (text: string): boolean => writer.length + text.length + 2 <= length;
    if (fits(closing)) writer.say(closing);
    else for (const text of this.#owed) if (writer.length + text.length < length) writer.say(text, NOT_WORTH.name);
  }

  /** Indentation is nearly free in tokens, so dropping it does not pay for a closing line. */
  #worthOf(line: Line): number {
    return savingOn(line) - (line.shown || line.isNote ? 0 : line.seen.length - line.seen.trim().length);
  }

  #hold(line: Line): void {
    this.#held.push(line);
    this.#heldSaving += this.#worthOf(line);
    // A summary follows the lines it stands for, so the saving is known only at the next line of the tool's own.
    const isKnown = line.shown && !line.isNote;
    const isWorth = this.#saved + this.#heldSaving >= WORTH;
    if (isWorth && (isKnown || this.#held.length >= MOST_HELD)) this.#pay();
    else if (isKnown && (this.#held.length >= MOST_HELD || line.text.length > 4 * SHORT)) this.#undoHeld(false);
  }

  #pay(): void {
    this.#isPaid = true;
    // The held lines pay as a whole, so one of them may grow.
    this.#saved += this.#held.reduce((sum, line) => sum + savingOn(line), 0);
    for (const line of this.#held.splice(0)) this.writer.write(line);
  }

  #undoHeld(exactly: boolean): void {
    for (const line of this.#held.splice(0)) {
      const isBinaryMarker = line.isNote && line.claim.unprintable;
      if (!isBinaryMarker) undo(line);
      if (exactly && line.shown && line.isPlain) line.text = line.raw;
      this.writer.write(line);
    }
    this.#heldSaving = 0;
    this.#isAllHeld = false;
  }

  #write(line: Line): void {
    if (line.verdict !== "kept") {
      const saving = savingOn(line);
      if (saving < 0 && this.#saved + saving < (this.#isPaid && !line.isNote ? RESERVE : 0)) undo(line);
      else this.#saved += saving;
    }
    this.writer.write(line);
  }
}
