import { type Claim, Line } from "../line.ts";
import { CONTROL, DECORATION, isBinary, isUtf16, stringsIn } from "./escapes.ts";
import { spareFromOverwrite } from "./overwrites.ts";
import { PIECE, RawLines } from "./raw-lines.ts";
import { HEIGHT, Screen } from "./screen.ts";

const BINARY: Claim = { name: "terminal/binary", label: "lines of binary data", unprintable: true };
const UTF16: Claim = { ...BINARY, label: "lines of UTF-16, not UTF-8", force: true };

/** Takes the lines as they become final. */
export interface LineSink {
  lines(lines: Line[]): void;
  /** Whole lines with no escape or control, not yet split; the first is raw line `from`. Returns how many they are. */
  plain(text: string, from: number): number;
}

/** A plain stretch at least this long is handed over unsplit. */
const BULK = 8192;

function hasScreenful(text: string): boolean {
  let at = 0;
  for (let lines = 0; lines < HEIGHT && at >= 0; lines++) at = text.indexOf("\n", at + 1);
  return at >= 0;
}

/**
 * Turns bytes into the lines a person would have seen. Raw lines that a redraw erased are missing from the numbering.
 * Holds one screen of rows, one chunk of plain text and one piece of an unfinished line.
 */
export class Terminal {
  /** Characters of input so far. */
  length = 0;
  readonly #raw = new RawLines({ lines: (text) => this.#lines(text), piece: (text) => this.#piece(text) });
  readonly #screen = new Screen();
  /** The raw line being read, and whether a piece of it has been. */
  #number = 1;
  #begun = false;
  /** The first raw line that no released row stands for. */
  #next = 1;
  #afterPiece = false;
  #binary: Claim | undefined;
  /** Plain lines after the screen's rows. They stay unsplit for as long as nothing could redraw them. */
  #deferred: string[] = [];

  /**
   * With `verbatim`, lines are only split: nothing is resolved but the carriage return of a line ending.
   * With a `sink`, `write` may hand it earlier lines before it returns the later ones.
   */
  constructor(
    private readonly verbatim: boolean,
    private readonly sink?: LineSink,
  ) {}

  get rawLines(): number {
    return this.#number - (this.#begun ? 0 : 1);
  }

  /** The text of the line that has not ended yet. */
  get unfinished(): string {
    return this.#raw.pending;
  }

  /** Whether the start of the unfinished line has been released. */
  get isMidLine(): boolean {
    return this.#afterPiece && this.#screen.rows.length === 0;
  }

  write(bytes: Uint8Array): Line[] {
    this.#raw.write(bytes);
    return this.#release(this.#screen.settledRows);
  }

  /** Releases the finished rows; those that are being redrawn only if `live`. */
  settle(live: boolean): Line[] {
    this.#splitDeferred();
    const { rows, liveRows, cursorHidden, finishedRows } = this.#screen;
    // A hidden cursor announces redraws whose height is not known yet.
    const held = live ? 0 : cursorHidden && liveRows === 0 ? rows.length : liveRows;
    return this.#release(Math.min(rows.length - held, finishedRows));
  }

  /** Releases everything, the unfinished line too. */
  drain(): Line[] {
    this.#splitDeferred();
    this.#raw.release();
    this.#screen.finish();
    return this.#release(this.#screen.rows.length);
  }

  end(): Line[] {
    this.#raw.end();
    return this.drain();
  }

  #lines(text: string): void {
    this.length += text.length;
    const plain = !CONTROL.test(text);
    const canWait = plain && this.#screen.isFresh && !this.#binary && !this.#begun;
    if (this.sink && canWait && text.length >= BULK && hasScreenful(text)) {
      this.#handOver(this.sink);
      this.#deferred.push(text);
    } else if (canWait && this.#deferred.length === 1) this.#deferred.push(text);
    else {
      this.#splitDeferred();
      this.#split(text, plain);
    }
  }

  /** A screenful of plain lines has come, so everything before it is final. */
  #handOver(sink: LineSink): void {
    sink.lines(this.#release(this.#screen.rows.length));
    for (const text of this.#deferred.splice(0)) this.#number += sink.plain(text, this.#number);
    this.#next = this.#number;
  }

  #splitDeferred(): void {
    if (this.#deferred.length > 0) for (const text of this.#deferred.splice(0)) this.#split(text, true);
  }

  #split(text: string, plain: boolean): void {
    const screen = this.#screen;
    for (let start = 0; start < text.length; this.#number++) {
      const end = text.indexOf("\n", start);
      const raw = text.slice(start, end);
      if (plain && screen.isFresh && !this.#binary) screen.append(new Line(this.#number, raw, raw));
      else if (!this.#add(raw, "\n")) screen.lineFeed();
      start = end + 1;
    }
    this.#begun = false;
  }

  #piece(raw: string): void {
    this.#splitDeferred();
    this.length += raw.length;
    const added = this.#add(raw, "");
    this.#begun = true;
    if (added || this.#screen.rowWidth > PIECE / 2) this.#screen.finish();
  }

  /** Returns true if the text became a finished row, and false if it was drawn at the cursor. */
  #add(raw: string, ending: string): boolean {
    const screen = this.#screen;
    let text = this.#number === 1 && raw.startsWith("\ufeff") ? raw.slice(1) : raw;
    if (!this.verbatim && raw.includes("\x1b")) text = text.replace(DECORATION, "");
    if (ending !== "" && text.endsWith("\r")) text = text.slice(0, -1);
    const plain = this.verbatim || !CONTROL.test(text);
    const binary = !this.verbatim && (!plain || this.#binary) && isBinary(text, this.#binary !== undefined);
    this.#binary = binary ? (this.#binary ?? (isUtf16(raw) ? UTF16 : BINARY)) : undefined;
    if (!screen.isFresh || !(plain || binary) || (ending === "" && text === "")) {
      screen.draw(this.#number, raw, spareFromOverwrite(text), ending !== "");
      return false;
    }
    const line = new Line(this.#number, raw, binary ? stringsIn(text) : text);
    line.ending = ending;
    if (this.#binary) line.settle("folded", this.#binary);
    screen.append(line);
    return true;
  }

  #release(count: number): Line[] {
    const rows = this.#screen.take(count);
    for (const row of rows) {
      row.continues = this.#afterPiece;
      this.#afterPiece = row.ending === "";
      if (row.continues) row.open = false;
      if (row.from < this.#next) {
        row.from = this.#next;
        row.span = 0;
      }
      this.#next = row.after;
    }
    return rows;
  }
}
