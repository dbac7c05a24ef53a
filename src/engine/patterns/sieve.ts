import { type Clues, needlesIn } from "./clues.ts";

/** A needle is known by its last characters, so many as fit in one number. */
const WINDOW = 4;
const SLOTS = 4096;

function shifted(window: number, code: number): number {
  return (window << 8) | (code & 0xff);
}

function slotOf(window: number): number {
  return Math.imul(window, 0x9e3779b1) >>> 20;
}

/** Looks for the needles of many clues in one pass over a text. */
export class Sieve {
  readonly #bitsBySlot = new Int32Array(SLOTS);
  #always = 0;

  constructor(all: readonly (Clues | undefined)[]) {
    for (const [index, clues] of all.entries()) {
      for (const needle of needlesIn(clues)) {
        let window = 0;
        for (let at = 0; at < needle.length; at++) window = shifted(window, needle.charCodeAt(at));
        const slot = slotOf(window);
        if (needle.length < WINDOW) this.#always |= 1 << index;
        else this.#bitsBySlot[slot] = (this.#bitsBySlot[slot] as number) | (1 << index);
      }
    }
  }

  /** Has bit `1 << index` if the text may hold a needle of the clues at that index. Indexes 32 apart share a bit. */
  sift(text: string): number {
    const bitsBySlot = this.#bitsBySlot;
    let bits = this.#always;
    let window = 0;
    for (let at = 0; at < text.length; at++) {
      window = shifted(window, text.charCodeAt(at));
      bits |= bitsBySlot[slotOf(window)] ?? 0;
    }
    return bits;
  }
}
