import { diffWordsWithSpace } from "diff";
import { searchPattern } from "../preview/query.ts";
import type { Mark } from "./cells.ts";
import { bad, bold, both, caution, good, inverse, underline } from "./theme.ts";

/** Past this many changed words two lines have too little in common for highlights to help. */
const LARGEST_EDIT = 40;
const LONGEST_COMPARED = 2000;
const REMEMBERED = 1000;

const REMOVED = both(underline, bad);
const ADDED = both(bold, good);
const HIT = both(inverse, caution);

type Sides = { raw: Mark[]; output: Mark[] };
const compared = new Map<string, Sides>();

function compare(raw: string, output: string): Sides {
  const sides: Sides = { raw: [], output: [] };
  let [left, right] = [0, 0];
  for (const { value, added, removed } of diffWordsWithSpace(raw, output, { maxEditLength: LARGEST_EDIT }) ?? []) {
    if (removed) sides.raw.push({ start: left, end: left + value.length, style: REMOVED });
    if (added) sides.output.push({ start: right, end: right + value.length, style: ADDED });
    if (!added) left += value.length;
    if (!removed) right += value.length;
  }
  return sides;
}

/** The words that a rewrite took out of the raw line and put into the output. */
export function changedWords(raw: string, output: string): Sides {
  if (raw === output || raw.length + output.length > LONGEST_COMPARED) return { raw: [], output: [] };
  if (compared.size > REMEMBERED) compared.clear();
  return compared.getOrInsertComputed(`${raw}\n${output}`, () => compare(raw, output));
}

export function searchHits(text: string, query: string): Mark[] {
  if (query === "") return [];
  const hits = text.matchAll(searchPattern(query, "g")).take(200);
  return hits.map(({ index, 0: hit }) => ({ start: index, end: index + hit.length, style: HIT })).toArray();
}
