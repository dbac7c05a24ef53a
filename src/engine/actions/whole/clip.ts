import type { Line } from "../../line.ts";
import type { RuleOf } from "../../profile.ts";
import type { Stage } from "../../stage.ts";
import type { ActionContext } from "../context.ts";

/** Widths are in code points. Holds nothing. */
export function clip({ width, ellipsis = "..." }: RuleOf<"clip">, { claim }: ActionContext): Stage {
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
        clipped = start.length > width;
        if (clipped) line.rewrite(start.slice(0, kept).join("") + ellipsis, claim);
      }
      return lines;
    },
  };
}
