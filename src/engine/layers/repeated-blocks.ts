import { fingerprint } from "../fingerprints.ts";
import { type Claim, Line, spanOf } from "../line.ts";
import { append, type Flush, type Stage } from "../stage.ts";

const CLAIM: Claim = { name: "repetition/block", provable: true };
const FEWEST_LINES = 4;
const FEWEST_CHARACTERS = 160;
const MOST_HELD = 500;
const QUOTED = 70;

/**
 * Folds a run of lines that repeats, line for line, a run within the window. The marker quotes its last line, to say
 * which. Holds a run until it is long enough to fold or breaks off, `idle`, or 500 lines.
 */
export class RepeatedBlocks implements Stage {
  /** The fingerprints of the last shown lines, by position modulo the window, and the latest position of each. */
  readonly #prints: number[] = [];
  readonly #positions = new Map<number, number>();
  #position = 0;
  /** The position that the next line must equal for the run to go on; -1 outside a run. */
  #expected = -1;
  #held: Line[] = [];
  #lines = 0;
  #characters = 0;
  #lastText = "";
  #after = 0;

  constructor(private readonly window: number) {}

  push(lines: Line[]): Line[] {
    const passed: Line[] = [];
    for (const line of lines) {
      if (line.shown && !this.#repeats(line, passed)) passed.push(line);
      else if (this.#expected < 0) passed.push(line);
      else this.#hold(line, passed);
    }
    return passed;
  }

  flush(reason: Flush): Line[] {
    if (reason === "tick" || this.#expected < 0) return [];
    const lines = this.#held.splice(0);
    const quote =
      this.#lastText.length > QUOTED ? `${this.#lastText.slice(0, QUOTED).toWellFormed()}...` : this.#lastText;
    if (this.#isLong) lines.push(Line.note(this.#after, `[${this.#lines} lines as above, ending: ${quote}]`, CLAIM));
    this.#expected = -1;
    this.#lines = 0;
    this.#characters = 0;
    return lines;
  }

  get #isLong(): boolean {
    return this.#lines >= FEWEST_LINES && this.#characters >= FEWEST_CHARACTERS;
  }

  /** Records a shown line and tells whether it starts or continues a run. */
  #repeats(line: Line, passed: Line[]): boolean {
    const print = fingerprint(line.prefix === "" ? line.text : line.prefix + line.text);
    const isFoldable = line.open && line.ending !== "";
    const continues = isFoldable && this.#expected >= 0 && this.#prints[this.#expected % this.window] === print;
    if (continues) this.#expected++;
    else {
      if (this.#expected >= 0) append(passed, this.flush("end"));
      const earlier = isFoldable && line.lead !== 0 ? this.#positions.get(print) : undefined;
      if (earlier !== undefined) this.#expected = earlier + 1;
    }
    const slot = this.#position % this.window;
    const oldest = this.#prints[slot];
    if (oldest !== undefined && this.#positions.get(oldest) === this.#position - this.window)
      this.#positions.delete(oldest);
    this.#prints[slot] = print;
    this.#positions.set(print, this.#position++);
    return this.#expected >= 0;
  }

  #hold(line: Line, passed: Line[]): void {
    this.#held.push(line);
    this.#after = line.after;
    if (line.shown) {
      this.#lines += line.rows;
      this.#characters += line.text.length;
      if (/[\p{L}\p{N}]/u.test(line.text)) this.#lastText = line.text.trim();
    }
    if (this.#isLong) {
      for (const held of this.#held) if (held.shown) held.settle("folded", CLAIM);
      append(passed, this.#held.splice(0));
    } else if (spanOf(this.#held) >= MOST_HELD) append(passed, this.flush("end"));
  }
}
