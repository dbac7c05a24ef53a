import type { Claim, Line } from "../line.ts";

/** Later stages may yet show a fold's last lines, so more than they reach stay apart. */
const SPARED = 16;

function isPlainFold(line: Line, claim: Claim): boolean {
  const { verdict, span, text, raw, ending, signal, touched } = line;
  return (
    line.claim === claim && verdict === "folded" && span === 1 && text === raw && ending !== "" && !signal && !touched
  );
}

/** Where the plain fold that begins at `start` ends. */
function endOfFold(lines: readonly Line[], start: number, claim: Claim): number {
  const offset = (lines[start] as Line).from - start;
  let at = start;
  for (; at < lines.length; at++) {
    const line = lines[at] as Line;
    if (line.from !== at + offset || !isPlainFold(line, claim)) break;
  }
  return at;
}

/** Joins the bulk of each long fold by `claim` into one run, which costs the later stages no more than one line. */
export function joinFolds(lines: Line[], claim: Claim): Line[] {
  if (lines.length <= SPARED) return lines;
  const passed: Line[] = [];
  for (let at = 0; at < lines.length;) {
    const end = endOfFold(lines, at, claim);
    const first = lines[at++] as Line;
    passed.push(first);
    while (at < end - SPARED) first.absorb(lines[at++] as Line);
    while (at < end) passed.push(lines[at++] as Line);
  }
  return passed;
}
