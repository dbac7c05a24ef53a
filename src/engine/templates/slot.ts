import * as tokens from "./tokens.ts";
import { Kind } from "./tokens.ts";

/** What is usual in a place is known after this many lines; it varies freely if as many bring more than one new value. */
export const USUAL_AFTER = 20;
/** Up to this many lines of one shape may be a list of exceptions, so each that names something new is shown. */
export const ROUTINE_AFTER = 30;
/** A slot shows this many new words, or new names and numbers, before it can count as one that always varies. */
const FEW_WORDS = 12;
const FEW_NAMES = 4;
const MOST_SHAPES = 256;
const ENDLESS = 64;
/** More whole numbers than this are no set of codes, and more of other values with digits no set of versions. */
const MOST_CODES = 32;
const MOST_VERSIONS = 6;
/** A word or a number in fewer than one line in this many is rare, and is shown so many times. */
const RARE_WORD = 25;
const RARE_NUMBER = 100;
const RARE_SHOWN = 20;
/** Beside a value in this share of the lines, any other is an exception. */
const MOSTLY = 0.8;
/** A number that stays for more lines in a row has taken over, as a new process id or epoch does. */
const LONGEST_RUN = 5;
/** So many outliers are shown before one widens the usual range. */
const OUTLIERS = 10;

/** How often each value was seen. */
class Tally {
  size = 1;
  readonly #counts = new Map<number, number>();
  /** The most usual value is counted outside the map, which spares most lines a look-up. */
  #usual: number;
  #top: number;

  constructor(
    first: number,
    count: number,
    private readonly rarity: number,
  ) {
    this.#usual = first;
    this.#top = count;
  }

  has(value: number): boolean {
    return value === this.#usual || this.#counts.has(value);
  }

  /** Counts a value in a template's `lines`-th line, and returns whether it is rare. */
  isRare(value: number, lines: number, few: number): boolean {
    if (value === this.#usual) {
      this.#top++;
      return false;
    }
    const before = this.#counts.get(value) ?? 0;
    if (before === 0) {
      if (this.size < MOST_SHAPES) this.size = this.#counts.set(value, 1).size + 1;
      return !this.varies(lines) || this.size <= few || lines <= ROUTINE_AFTER;
    }
    if (before >= RARE_SHOWN) return false;
    if (before > this.#top) this.#promote(value, before + 1);
    else this.#counts.set(value, before + 1);
    return (
      this.size <= FEW_WORDS && value !== this.#usual && (before * this.rarity < lines || this.#top > lines * MOSTLY)
    );
  }

  #promote(value: number, count: number): void {
    this.#counts.set(this.#usual, this.#top).delete(value);
    this.#usual = value;
    this.#top = count;
  }

  varies(lines: number): boolean {
    return this.size * USUAL_AFTER > lines;
  }
}

/** A position in a template that has held more than one value. It tells the rare values from the usual ones. */
export class Slot {
  /** Words apart from names and numbers, so that a rare word shows among ids. Each is absent once it has no end. */
  #words: Tally | undefined;
  #shapes: Tally | undefined;
  #values: Tally | undefined;
  /** The numbers of the first lines. */
  #firstSizes: number[] | undefined;
  #latest = 0;
  #run = 0;
  #low: number;
  #high: number;
  #outliers = 0;
  /** How often its number has differed from the one before it in the line, as a copy's count from its source's. */
  #mismatches: number;

  /** The first value was in all of the `lines` so far. */
  constructor(shape: number, value: number, size: number, lines: number) {
    this.#words = new Tally(shape, lines, RARE_WORD);
    this.#shapes = new Tally(shape, lines, RARE_WORD);
    this.#values = new Tally(value, lines, RARE_NUMBER);
    this.#low = size < 0 ? Number.POSITIVE_INFINITY : size;
    this.#high = Math.max(size, 0);
    this.#firstSizes = lines > USUAL_AFTER ? undefined : Array(size < 0 ? 0 : lines).fill(size);
    this.#mismatches = lines > USUAL_AFTER ? RARE_SHOWN : 0;
  }

  knows(word: number): boolean {
    return this.#words?.has(word) ?? false;
  }

  /** Learns token `at` of a template's `lines`-th line. `numberBefore` is where the last varying number stood. */
  isRare(at: number, lines: number, numberBefore: number): boolean {
    const kind = tokens.kinds[at];
    const shapes = kind === Kind.Word ? this.#words : this.#shapes;
    if (!shapes) return false;
    const shape = tokens.shapes[at] as number;
    let isRare = shapes.isRare(shape, lines, kind === Kind.Word ? FEW_WORDS : FEW_NAMES);
    if (shapes.size >= ENDLESS && shapes.varies(lines)) {
      if (kind === Kind.Word) this.#words = undefined;
      else this.#shapes = undefined;
    }
    if (kind === Kind.Word || shapes.size > FEW_WORDS) return isRare;
    const value = tokens.values[at] as number;
    const most = kind === Kind.Number && shape !== 0 ? MOST_VERSIONS : MOST_CODES;
    if (this.#values && value !== shape && this.#isRareValue(this.#values, value, lines, most)) isRare = true;
    const size = tokens.sizes[at] as number;
    if (size < 0) return isRare;
    if (this.#firstSizes) this.#learnRange(this.#firstSizes, size, lines);
    if ((size < this.#low || size > this.#high) && this.#isOutlier(size, lines)) isRare = true;
    if (this.#mismatches >= RARE_SHOWN || size === tokens.sizes[numberBefore]) return isRare;
    this.#mismatches += lines > USUAL_AFTER ? 1 : RARE_SHOWN / 2;
    return true;
  }

  #isRareValue(values: Tally, value: number, lines: number, most: number): boolean {
    this.#run = value === this.#latest ? this.#run + 1 : 1;
    this.#latest = value;
    if (values.size > most) this.#values = undefined;
    return values.isRare(value, lines, FEW_NAMES) && this.#run <= LONGEST_RUN;
  }

  /** The first numbers give the usual range, but for the two extremes, which may themselves be outliers. */
  #learnRange(sizes: number[], size: number, lines: number): void {
    sizes.push(size);
    if (lines <= USUAL_AFTER) return;
    sizes.sort((a, b) => a - b);
    this.#low = sizes[1] ?? size;
    this.#high = sizes.at(-2) ?? size;
    this.#firstSizes = undefined;
  }

  #isOutlier(size: number, lines: number): boolean {
    const margin = 2 * (this.#high - this.#low + 1);
    const isFar =
      lines > USUAL_AFTER && (size > this.#high + margin || size < this.#low - margin || size * 2 < this.#low);
    if (isFar && this.#outliers++ < OUTLIERS) return true;
    this.#low = Math.min(this.#low, size);
    this.#high = Math.max(this.#high, size);
    return isFar;
  }
}
