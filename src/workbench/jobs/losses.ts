import { steadyText } from "../../audit/likeness.ts";
import { Rewordings } from "../../audit/rewording.ts";
import { Ranking } from "../../audit/severity.ts";
import { lineCount, type RawText, seenLine } from "../preview/raw-text.ts";

/**
 * Judges, as an audit would, whether a signal line that a forced rule cut is lost, or is only context or said elsewhere
 * in the output. It takes the lines' indexes in order.
 */
export function lossJudge(raw: RawText, output: string): (line: number) => boolean {
  const lines = output.split("\n");
  // As copies of raw lines, they stand for another line only if they say all of it.
  const shown = new Rewordings(lines, lines.map(steadyText), new Uint8Array(lines.length).fill(1));
  const ranking = new Ranking({ length: lineCount(raw), at: (line) => seenLine(raw, line) }, () => shown);
  return (line) => !ranking.rank(line).isSpare && shown.find(steadyText(seenLine(raw, line)), 0) < 0;
}
