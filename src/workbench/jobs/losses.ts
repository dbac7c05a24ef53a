import { keepsFacts } from "../../engine/signal.ts";

const WORD = /[\p{L}\p{N}_]+/gu;
/** How far apart the words of one fact may stand in the output, as a test's name and its assertion do. */
const PASSAGE = 20;
const PLACES_TRIED = 5;

/** Judges whether a signal line that a forced rule cut is lost, or only said elsewhere in the output. */
export function lossJudge(output: string): (line: string) => boolean {
  const lines = output.split("\n");
  const places = new Map<string, number[]>();
  for (const [at, line] of lines.entries()) {
    for (const word of new Set(line.match(WORD))) places.getOrInsert(word, []).push(at);
  }
  return (line) => {
    const known = (line.match(WORD) ?? []).map((word) => places.get(word)).filter((found) => found !== undefined);
    const rarest = known.sort((a, b) => a.length - b.length)[0]?.slice(0, PLACES_TRIED) ?? [];
    const passages = rarest.map((at) => lines.slice(Math.max(0, at - PASSAGE), at + PASSAGE).join("\n"));
    return !["", ...passages].some((passage) => keepsFacts(line, passage));
  };
}
