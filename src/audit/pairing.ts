/**
 * Pairs equal lines in linear time, as Heckel's diff does and in any order: lines that occur once on each side are
 * paired first, pairs then spread to their neighbours, and the remaining copies are paired first to first.
 */

export interface Pairing {
  /** A number for each raw line, the same for equal lines. */
  rawIds: Int32Array;
  /** For each such number, the first compressed line that has it; -1 for none. */
  firstCopy: Int32Array;
  /** For each raw line its compressed one, and the other way round; -1 for none. */
  partner: Int32Array;
  source: Int32Array;
}

const BLANK = 0;

function occurrences(ids: Int32Array, size: number): Int32Array {
  const counts = new Int32Array(size);
  for (const id of ids) counts[id] = (counts[id] as number) + 1;
  return counts;
}

export function pairLines(raw: readonly string[], compressed: readonly string[]): Pairing {
  const numbers = new Map([["", BLANK]]);
  const [rawIds, ids] = [raw, compressed].map((texts) => {
    const numbered = new Int32Array(texts.length);
    for (let at = 0; at < texts.length; at++) numbered[at] = numbers.getOrInsert(texts[at] as string, numbers.size);
    return numbered;
  }) as [Int32Array, Int32Array];
  const partner = new Int32Array(raw.length).fill(-1);
  const source = new Int32Array(compressed.length).fill(-1);
  const firstCopy = new Int32Array(numbers.size).fill(-1);
  const nextCopy = new Int32Array(compressed.length);
  for (let at = ids.length - 1; at >= 0; at--) {
    nextCopy[at] = firstCopy[ids[at] as number] as number;
    firstCopy[ids[at] as number] = at;
  }

  function pair(line: number, at: number): void {
    if (partner[line] !== -1 || source[at] !== -1 || rawIds[line] !== ids[at]) return;
    partner[line] = at;
    source[at] = line;
  }

  /** The texts' edges count as a pair. Blank lines that only one side has are stepped over. */
  function spread(step: 1 | -1): void {
    let last: number | undefined = step === 1 ? -1 : ids.length;
    for (let line = step === 1 ? 0 : raw.length - 1; line >= 0 && line < raw.length; line += step) {
      if (last !== undefined)
        pair(line, last + step + (rawIds[line] !== BLANK && ids[last + step] === BLANK ? step : 0));
      if (partner[line] !== -1) last = partner[line];
      else if (rawIds[line] !== BLANK) last = undefined;
    }
  }

  const [rawCounts, counts] = [occurrences(rawIds, numbers.size), occurrences(ids, numbers.size)];
  rawIds.forEach((id, line) => {
    if (id !== BLANK && rawCounts[id] === 1 && counts[id] === 1) pair(line, firstCopy[id] as number);
  });
  spread(1);
  spread(-1);
  const free = firstCopy.slice();
  rawIds.forEach((id, line) => {
    if (id === BLANK || partner[line] !== -1) return;
    let at = free[id] as number;
    while (at >= 0 && source[at] !== -1) at = nextCopy[at] as number;
    free[id] = at;
    if (at >= 0) pair(line, at);
  });
  return { rawIds, firstCopy, partner, source };
}
