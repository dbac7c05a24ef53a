import { NUMBER, type Tokens, WORD } from "./tokens.ts";

/** A template's first lines are all shown. */
const SHOWN_FIRST = 4;
/** A slot shows this many new words, or new names and numbers, before it can count as one that always varies. */
const FEW_WORDS = 12;
const FEW_NAMES = 4;
/** A slot varies freely if more than one line in this many brings it a new value. */
const VARIES = 20;
const MOST_VALUES = 256;
const ENDLESS = 64;
/** A value in fewer than one line in a hundred is shown this many times. */
const RARE_SHOWN = 5;

/** A position in a template that has held more than one value. */
interface Slot {
  /** How often each value was seen; absent once the slot is known to take ever new values. */
  counts: Map<number, number> | undefined;
  novelties: number;
}

/** Lines that share their delimiters and most of their words. */
export class Template {
  count = 1;
  /** By token position; a constant token has none. */
  readonly slots: (Slot | undefined)[] = [];
  readonly #values: number[] = [];
  readonly #peaks: number[] = [];

  constructor({ count, values, sizes }: Tokens) {
    for (let at = 0; at < count; at++) {
      this.slots.push(undefined);
      this.#values.push(values[at] as number);
      this.#peaks.push(sizes[at] as number);
    }
  }

  get isEstablished(): boolean {
    return this.count > VARIES;
  }

  /** Whether at least half of the line's words are known here, and at least a third of all its tokens. */
  fits({ count, values, kinds }: Tokens): boolean {
    if (count !== this.slots.length) return false;
    let words = 0;
    let newWords = 0;
    let changed = 0;
    for (let at = 0; at < count; at++) {
      const kind = kinds[at];
      if (kind === WORD) words++;
      if (values[at] === this.#values[at] || kind === NUMBER) continue;
      const slot = this.slots[at];
      if (slot && (kind !== WORD || slot.counts?.has(values[at] as number))) continue;
      changed++;
      if (kind === WORD && ++newWords * 2 > count) return false;
    }
    return newWords * 2 <= words && changed * 3 <= count * 2;
  }

  /** Adds a line that fits, and returns whether it is common: not among the first, and with no rare value. */
  add({ count, values, kinds, sizes }: Tokens): boolean {
    let isCommon = ++this.count > SHOWN_FIRST;
    for (let at = 0; at < count; at++) {
      const size = sizes[at] as number;
      const peak = this.#peaks[at] as number;
      if (size > peak) {
        this.#peaks[at] = size;
        if (size > 10 * (peak + 1) && this.count > VARIES) isCommon = false;
      }
      const value = values[at] as number;
      if (value !== this.#values[at] && this.#isRare(at, value, kinds[at] === WORD)) isCommon = false;
    }
    return isCommon;
  }

  #isRare(at: number, value: number, isWord: boolean): boolean {
    this.slots[at] ??= { counts: new Map(), novelties: 0 };
    const slot = this.slots[at];
    const { counts } = slot;
    if (!counts) return false;
    const before = counts.get(value) ?? 0;
    if (before > 0 || counts.size < MOST_VALUES) counts.set(value, before + 1);
    if (before > 0) return before < RARE_SHOWN && before * 100 < this.count && slot.novelties <= FEW_WORDS;
    const varies = ++slot.novelties * VARIES > this.count;
    if (varies && slot.novelties >= ENDLESS) slot.counts = undefined;
    return !varies || slot.novelties < (isWord ? FEW_WORDS : FEW_NAMES);
  }
}
