import { ROUTINE_AFTER, Slot, USUAL_AFTER } from "./slot.ts";
import { count, Kind, kinds, shapes, sizes, values, words } from "./tokens.ts";

/** A template's first lines are all shown. */
const SHOWN_FIRST = 4;

/** Lines that share their delimiters and most of their words. Its methods work on the line last scanned. */
export class Template {
  count = 1;
  /** The place of its latest line among all the lines observed. */
  position = 0;
  /** By token position; a constant token has none. */
  readonly slots: (Slot | undefined)[] = [];
  /** Its lines are data that was asked for. Decided when the first would fold. */
  isContent: boolean | undefined;
  /** The tokens of its first line. */
  readonly #shapes: number[] = [];
  readonly #values: number[] = [];
  readonly #sizes: number[] = [];

  constructor() {
    for (let at = 0; at < count; at++) {
      this.slots.push(undefined);
      this.#shapes.push(shapes[at] as number);
      this.#values.push(values[at] as number);
      this.#sizes.push(sizes[at] as number);
    }
  }

  get isEstablished(): boolean {
    return this.count > USUAL_AFTER;
  }

  get isRoutine(): boolean {
    return this.count > ROUTINE_AFTER;
  }

  /** Whether its lines are bare values, as in CSV. A report of work has a time, or a word that is always the same. */
  isBare(): boolean {
    for (let at = 0; at < count; at++) {
      if (kinds[at] === Kind.Number ? (sizes[at] as number) < 0 : !this.slots[at]) return false;
    }
    return true;
  }

  /** Whether at least half of the line's words are known here, and at least a third of all its tokens. */
  fits(): boolean {
    if (count !== this.slots.length) return false;
    const known = this.#shapes;
    let newWords = 0;
    let changed = 0;
    for (let at = 0; at < count; at++) {
      if (shapes[at] === known[at]) continue;
      const kind = kinds[at];
      if (kind === Kind.Number) continue;
      const slot = this.slots[at];
      if (slot && (kind !== Kind.Word || slot.knows(shapes[at] as number))) continue;
      changed++;
      if (kind === Kind.Word && ++newWords * 2 > words) return false;
    }
    return changed * 3 <= count * 2;
  }

  /** Adds a line that fits, and returns whether it is common: not among the first, and with no rare value. */
  add(): boolean {
    let isCommon = ++this.count > SHOWN_FIRST;
    let numberBefore = -1;
    for (let at = 0; at < count; at++) {
      const slot = this.slots[at] ?? (values[at] === this.#values[at] ? undefined : this.#addSlot(at));
      if (!slot) continue;
      if (slot.isRare(at, this.count, numberBefore)) isCommon = false;
      if ((sizes[at] as number) >= 0) numberBefore = at;
    }
    return isCommon;
  }

  #addSlot(at: number): Slot {
    const slot = new Slot(
      this.#shapes[at] as number,
      this.#values[at] as number,
      this.#sizes[at] as number,
      this.count - 1,
    );
    this.slots[at] = slot;
    return slot;
  }
}
