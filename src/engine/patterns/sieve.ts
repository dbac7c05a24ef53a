import { type Clues, needlesIn } from "./clues.ts";

/** A needle is known by its last characters, so many as fit in one number. */
const WINDOW = 4;
const SLOTS = 8192;

function shifted(window: number, code: number): number {
  return (window << 8) | (code & 0xff);
}

function slotOf(window: number): number {
  return Math.imul(window, 0x9e3779b1) >>> 19;
}

/** Looks for the needles of many clues in one pass over a text. */
export class Sieve {
  readonly #bitsByWindow = new Map<number, number>();
  /** Spares most windows the look-up. */
  readonly #isUsed = new Uint8Array(SLOTS);
  #always = 0;

  constructor(all: readonly (Clues | undefined)[]) {
    for (const [index, clues] of all.entries()) {
      for (const needle of needlesIn(clues)) {
        if (needle.length < WINDOW) this.#always |= 1 << index;
        else this.#add(needle, 1 << index);
      }
    }
  }

  /** Has bit `1 << index` if the text may hold a needle of the clues at that index. Indexes 32 apart share a bit. */
  sift(text: string): number {
    const isUsed = this.#isUsed;
    let bits = this.#always;
    let window = 0;
    for (let at = 0; at < text.length; at++) {
      window = shifted(window, text.charCodeAt(at));
      if (isUsed[slotOf(window)] === 1) bits |= this.#bitsByWindow.get(window) ?? 0;
    }
    return bits;
  }

  #add(needle: string, bit: number): void {
    let window = 0;
    for (let at = 0; at < needle.length; at++) window = shifted(window, needle.charCodeAt(at));
    this.#isUsed[slotOf(window)] = 1;
    this.#bitsByWindow.set(window, (this.#bitsByWindow.get(window) ?? 0) | bit);
  }
}
