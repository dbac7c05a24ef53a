import { Facts, readFacts } from "./facts.ts";
import { sweep } from "./sweeping.ts";

/** The lines that hold each fact, in typed arrays: a `Map` of arrays is several times slower at this size. */
export class FactIndex {
  private readonly keys: Int32Array;
  /** The lines of slot `s` are `lines[first[s]]` up to `lines[first[s + 1]]`, in order. */
  private readonly first: Int32Array;
  private readonly lines: Int32Array;
  private readonly shift: number;

  constructor(texts: readonly string[]) {
    const { hashes, ends } = factsOf(texts);
    this.shift = Math.clz32(distinctIn(hashes) * 1.5 + 16);
    this.keys = new Int32Array(2 ** (32 - this.shift));
    this.first = new Int32Array(this.keys.length + 1);
    this.lines = new Int32Array(hashes.length);
    const { keys, first, lines } = this;
    for (let at = 0; at < hashes.length; at++) {
      const hash = hashes[at] as number;
      const slot = this.slotOf(hash);
      keys[slot] = hash || 1;
      hashes[at] = slot;
      first[slot] = (first[slot] as number) + 1;
    }
    for (let slot = 1; slot < first.length; slot++) first[slot] = (first[slot] as number) + (first[slot - 1] as number);
    for (let line = texts.length - 1, at = hashes.length - 1; at >= 0; at--) {
      while (line > 0 && at < (ends[line - 1] as number)) line--;
      const slot = hashes[at] as number;
      first[slot] = (first[slot] as number) - 1;
      lines[first[slot] as number] = line;
    }
  }

  /** The handle of a fact for the other methods; a fact that no line holds has one too. */
  slotOf(hash: number): number {
    const key = hash || 1;
    let slot = Math.imul(key, 0x9e3779b1) >>> this.shift;
    while (this.keys[slot] !== 0 && this.keys[slot] !== key) slot = (slot + 1) & (this.keys.length - 1);
    return slot;
  }

  count(slot: number): number {
    return (this.first[slot + 1] as number) - (this.first[slot] as number);
  }

  /** How many of the fact's occurrences come before `line`. */
  rank(slot: number, line: number): number {
    const base = this.first[slot] as number;
    let low = base;
    for (let high = this.first[slot + 1] as number; low < high;) {
      const middle = (low + high) >>> 1;
      if ((this.lines[middle] as number) < line) low = middle + 1;
      else high = middle;
    }
    return low - base;
  }

  /** The line of the fact's occurrence of that rank. */
  lineAt(slot: number, rank: number): number {
    return this.lines[(this.first[slot] as number) + rank] as number;
  }

  /** Whether a line from `from` to `to` holds the fact. */
  within(slot: number, from: number, to: number): boolean {
    const rank = this.rank(slot, from);
    return rank < this.count(slot) && this.lineAt(slot, rank) <= to;
  }
}

/** An upper bound on the number of different hashes, which is far below their count in a text of like lines. */
function distinctIn(hashes: Int32Array): number {
  const recent = new Int32Array(0x10000);
  let distinct = 0;
  for (const hash of hashes) {
    const slot = Math.imul(hash, 0x9e3779b1) >>> 16;
    if (recent[slot] !== hash) distinct++;
    recent[slot] = hash;
  }
  return distinct;
}

/** The facts of all lines in a row, and where each line's end. */
function factsOf(texts: readonly string[]): { hashes: Int32Array; ends: Int32Array } {
  const facts = new Facts();
  const ends = new Int32Array(texts.length);
  let hashes = new Int32Array(1024);
  let size = 0;
  texts.forEach((text, line) => {
    sweep(line, texts.length);
    readFacts(text, facts);
    if (size + facts.size > hashes.length) {
      const grown = new Int32Array((size + facts.size) * 2);
      grown.set(hashes);
      hashes = grown;
    }
    for (let at = 0; at < facts.size; at++) hashes[size++] = facts.hashes[at] as number;
    ends[line] = size;
  });
  return { hashes: hashes.subarray(0, size), ends };
}
