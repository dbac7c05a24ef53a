/** The provable kinds of repetition within one line's reach: a line said again at once, and blank runs. */
import type { Claim, Line } from "../line.ts";
import type { Stage } from "../stage.ts";

const EXACT: Claim = { name: "repetition/exact", label: "more of the same line", provable: true };
const BLANK: Claim = { name: "repetition/blank", provable: true };

/** Folds a line that equals the shown line before it. */
export function exactRepeats(): Stage {
  let previous: Line | undefined;
  return {
    push(lines): Line[] {
      for (const line of lines) {
        if (line.verdict === "folded") previous = undefined;
        if (!line.shown) continue;
        const isSame = previous !== undefined && line.text === previous.text && line.prefix === previous.prefix;
        if (isSame && line.open && line.lead !== 0 && line.ending !== "") line.settle("folded", EXACT);
        else previous = line;
      }
      return lines;
    },
  };
}

/** Drops a blank line that follows another, or that nothing shown precedes. */
export function blankRuns(): Stage {
  let afterBlank = true;
  return {
    push(lines): Line[] {
      for (const line of lines) {
        if (!line.shown) continue;
        const isBlank = line.lead === 0 && !line.continues;
        if (isBlank && afterBlank && line.open) line.settle("dropped", BLANK);
        afterBlank = isBlank;
      }
      return lines;
    },
  };
}
