import type { Line } from "../../line.ts";
import type { RuleOf } from "../../profile.ts";
import { signalOf } from "../../signal.ts";
import type { Stage } from "../../stage.ts";
import type { ActionContext } from "../context.ts";

/** Widths are in code points. Holds nothing. */
export function clip({ width, ellipsis = "..." }: RuleOf<"clip">, { claim, run }: ActionContext): Stage {
  const kept = Math.max(0, width - [...ellipsis].length);
  let clipped = false;
  return {
    push(lines): Line[] {
      for (const line of lines) {
        if (line.continues) {
          if (clipped) line.settle("dropped", claim);
          continue;
        }
        const start = line.open && line.text.length > width ? [...line.text.slice(0, 2 * width + 2)] : [];
        // The guard does not review a line that a forced rule also rewrote, so a fact is spared here.
        const isUnguarded = !claim.force && !run.bare && line.touched?.some(({ force }) => force);
        clipped = start.length > width && !(isUnguarded && signalOf(line.seen));
        if (clipped) line.rewrite(start.slice(0, kept).join("") + ellipsis, claim);
      }
      return lines;
    },
  };
}
