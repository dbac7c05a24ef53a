import { Line } from "../line.ts";
import { type Cells, cellsOf, writeCells } from "./cells.ts";
import { SEQUENCE } from "./escapes.ts";

/** How many rows up a redraw can reach. */
export const HEIGHT = 100;

/** The longest single move of the cursor. */
const FARTHEST = 1000;
const END = Number.POSITIVE_INFINITY;

/** The text with up to `excess` spaces fewer, taken from its gaps before its indent. */
function squeezed(text: string, excess: number): string {
  if (excess <= 0) return text;
  const closed = text.replace(/(?<=\S ) +/g, "");
  return text.length - closed.length >= excess ? closed : closed.trimStart();
}

/** The raw lines that made a row and that last wrote to it. */
interface Authors {
  first: number;
  last: number;
}

/**
 * The last rows of a terminal of unlimited width, as lines numbered after the raw line that wrote them.
 * Clearing the screen starts a new page and erases nothing: a person had seen what was there.
 */
export class Screen {
  /** Oldest first. The cursor may stand one past them, on a row that does not exist yet. */
  rows: Line[] = [];
  /** How many of the last rows the program has been redrawing. */
  liveRows = 0;
  cursorHidden = false;
  #row = 0;
  #column = 0;
  /** The first row of the page, which absolute positions count from and the cursor cannot leave. */
  #top = 0;
  #saved: [row: number, column: number] = [0, 0];
  /** The cursor's row while it is being edited. */
  #cells: Cells | undefined;
  #overwritten = false;
  /** Characters of input that drew nothing. Padding spends them, and shrinks if they run out: no output grows. */
  #slack = 0;
  readonly #authors = new Map<Line, Authors>();
  #number = 0;
  #raw = "";
  #lastRedraw = 0;

  /** The cursor is at the start of a new row below all others. */
  get isFresh(): boolean {
    return this.#row === this.rows.length && this.#column === 0;
  }

  /** The rows above the cursor. */
  get finishedRows(): number {
    return this.#row;
  }

  /** The rows that no redraw can reach any more. */
  get settledRows(): number {
    return Math.min(this.#floor, this.#row);
  }

  get rowWidth(): number {
    return this.#cells?.length ?? 0;
  }

  /** Adds a finished row while `isFresh`. */
  append(line: Line): void {
    this.#row = this.rows.push(line);
    if (line.from - this.#lastRedraw > HEIGHT) this.liveRows = 0;
  }

  /** Plays `text`, which is raw line `number` or a piece of it, without its decoration. */
  draw(number: number, raw: string, text: string, endsLine: boolean): void {
    this.#number = number;
    this.#raw = raw;
    this.#slack += raw.length - text.length;
    let done = 0;
    SEQUENCE.lastIndex = 0;
    for (let match = SEQUENCE.exec(text); match; match = SEQUENCE.exec(text)) {
      if (match.index > done) this.#write(text.slice(done, match.index));
      done = match.index + match[0].length;
      this.#slack += match[0].length;
      if (match[2]) this.#control(match[2], match[1] as string);
      else this.#short(match[3] ?? match[0]);
    }
    if (done === text.length) return;
    // Most redraws write a whole row and move on, which needs no cells.
    if (endsLine && this.#column === 0 && this.#isRowEmpty) this.#replaceRow(text.slice(done));
    else this.#write(text.slice(done));
  }

  lineFeed(): void {
    this.#store();
    if (this.#row === this.rows.length) this.rows.push(new Line(this.#number, this.#raw, ""));
    this.#row++;
    this.#column = 0;
  }

  /** Ends the cursor's row without a line feed and takes away the erased rows at the bottom. */
  finish(): void {
    this.#store();
    while (this.rows.length > this.#row && this.rows.at(-1)?.text === "") this.rows.pop();
    if (this.rows.length === this.#row + 1) (this.rows[this.#row] as Line).ending = "";
    this.#row = this.rows.length;
    this.#top = this.#row;
    this.#column = 0;
  }

  /** Gives up the first `count` rows; no redraw reaches them afterwards. */
  take(count: number): Line[] {
    if (count <= 0) return [];
    const taken = this.rows;
    this.rows = taken.splice(count);
    this.#row -= count;
    this.#top = Math.max(0, this.#top - count);
    this.#saved[0] -= count;
    if (this.#authors.size > 0) for (const row of taken) this.#authors.delete(row);
    return taken;
  }

  get #isRowEmpty(): boolean {
    return this.#cells ? this.#cells.length === 0 : (this.rows[this.#row]?.text ?? "") === "";
  }

  /** The cursor's row, made if need be, as the current raw line's. */
  #claimRow(): Line {
    if (this.#row === this.rows.length) this.rows.push(new Line(this.#number, this.#raw, ""));
    const row = this.rows[this.#row] as Line;
    if (row.from !== this.#number) this.#reassign(row);
    row.raw = this.#raw;
    return row;
  }

  #replaceRow(text: string): void {
    const row = this.#claimRow();
    this.#slack += this.#cells?.length ?? row.text.length;
    this.#cells = undefined;
    row.seen = text;
    row.setText(text);
  }

  #edit(): Cells {
    const row = this.#claimRow();
    this.#cells ??= cellsOf(row.text);
    return this.#cells;
  }

  /** Numbers the cursor's row and those above after their last writers, as far as that keeps them in raw order. */
  #reassign(edited: Line): void {
    const authors = this.#authors.get(edited);
    if (authors) authors.last = this.#number;
    else this.#authors.set(edited, { first: edited.from, last: this.#number });
    let limit = (this.rows[this.#row + 1]?.from ?? Number.POSITIVE_INFINITY) - 1;
    for (let at = this.#row; at >= this.#floor; at--) {
      const row = this.rows[at] as Line;
      const known = this.#authors.get(row);
      const from = known ? Math.max(known.first, Math.min(known.last, limit)) : row.from;
      if (from === row.from) return;
      row.from = from;
      limit = from - 1;
    }
  }

  get #floor(): number {
    return Math.max(this.#top, this.rows.length - HEIGHT);
  }

  #store(): void {
    const row = this.rows[this.#row];
    if (row && this.#cells) {
      const text = this.#cells.join("");
      const trimmed = this.#overwritten ? text.trimEnd() : text;
      row.seen = squeezed(trimmed, -this.#slack);
      this.#slack += text.length - row.seen.length;
      row.setText(row.seen);
    }
    this.#cells = undefined;
    this.#overwritten = false;
  }

  #write(text: string): void {
    const cells = this.#edit();
    if (this.#column < cells.length) this.#overwritten = true;
    for (; cells.length < this.#column && this.#slack > -FARTHEST; this.#slack--) cells.push(" ");
    this.#column = writeCells(cells, Math.min(this.#column, cells.length), text);
  }

  #moveTo(wanted: number): void {
    this.#store();
    const row = Math.max(this.#floor, wanted);
    if (row < this.#row) {
      this.liveRows = Math.max(this.liveRows, this.rows.length - row);
      this.#lastRedraw = this.#number;
    }
    for (; this.rows.length < row && this.#slack > 0; this.#slack--) this.rows.push(new Line(this.#number, "", ""));
    this.#row = Math.min(row, this.rows.length);
  }

  #erase(from: number, to: number): void {
    if (this.#row === this.rows.length) return;
    if (to !== END) this.#edit().fill(" ", from, to);
    else if (from === 0) this.#replaceRow("");
    else this.#slack += this.#edit().splice(from).length;
  }

  #newPage(): void {
    this.#moveTo(this.rows.length);
    this.#top = this.#row;
    this.#column = 0;
    this.liveRows = 0;
  }

  #eraseBelow(): void {
    if (this.#row === this.#floor && this.#column === 0 && /\x1b\[[01;]*H/.test(this.#raw)) this.#newPage();
    this.#erase(this.#column, END);
    this.#top = this.#floor;
    for (const row of this.rows.splice(this.#row + 1)) this.#authors.delete(row);
  }

  #short(character: string): void {
    if (character === "\r") this.#column = 0;
    else if (character === "\b") this.#column = Math.max(0, this.#column - 1);
    else if (character === "\0") this.#write(" ");
    else if (character === "\v") this.#moveTo(this.#row + 1);
    else if (character === "M") this.#moveTo(this.#row - 1);
    else if (character === "7") this.#control("s", "");
    else if (character === "8") this.#control("u", "");
    else if (character === "c") this.#newPage();
  }

  #control(final: string, parameters: string): void {
    if (parameters >= "<") {
      if (parameters === "?25") this.cursorHidden = final === "l";
      if (parameters === "?1049") this.#newPage();
      return;
    }
    const given = parameters === "" ? 0 : Number.parseInt(parameters, 10) || 0;
    const count = Math.min(given || 1, FARTHEST);
    if (final === "K") this.#erase(given === 0 ? this.#column : 0, given === 1 ? this.#column + 1 : END);
    else if (final === "A" || final === "F") this.#moveTo(this.#row - count);
    else if (final === "B" || final === "E") this.#moveTo(this.#row + count);
    else if (final === "H" || final === "f" || final === "d") this.#moveTo(this.#floor + count - 1);
    else if (final === "X") this.#erase(this.#column, this.#column + count);
    else if (final === "P") this.#edit().splice(this.#column, count);
    else if (final === "J" && given === 0) this.#eraseBelow();
    else if (final === "J" && given === 2) this.#newPage();
    else if (final === "s") this.#saved = [this.#row, this.#column];
    else if (final === "u") this.#moveTo(this.#saved[0]);
    this.#column = this.#columnAfter(final, parameters, count);
  }

  #columnAfter(final: string, parameters: string, count: number): number {
    if (final === "E" || final === "F") return 0;
    if (final === "H" || final === "f") return Math.min(Number(parameters.split(";")[1]) || 1, FARTHEST) - 1;
    if (final === "G") return count - 1;
    if (final === "C") return this.#column + count;
    if (final === "D") return Math.max(0, this.#column - count);
    return final === "u" ? this.#saved[1] : this.#column;
  }
}
