import { SeenTexts } from "../fingerprints.ts";
import type { Line } from "../line.ts";
import { Pattern } from "../patterns/pattern.ts";
import type { RuleOf } from "../profile.ts";
import type { Stage } from "../stage.ts";
import type { ActionContext } from "./context.ts";
import { eachChosen } from "./selector.ts";

/** Drops a hint, with its detail lines, if it was shown before or its section has shown enough of them. */
export function hint(rule: RuleOf<"hint">, { claim, run }: ActionContext): Stage {
  const detail = Pattern.optional(rule.detail);
  const seen = new SeenTexts();
  const allowed = new Set<Line>();
  let shown = 0;
  let dropping = false;
  const chosen = eachChosen(rule, (line) => {
    if (shown >= run.settings.hints || !seen.add(line.text.trim())) return line.settle("dropped", claim);
    shown++;
    allowed.add(line);
  });
  const dropDetails = (lines: Line[]): Line[] => {
    for (const line of lines) {
      if (line.claim === claim) dropping = true;
      else if (dropping) dropping = !allowed.has(line) && (detail?.matches(line) ?? false);
      if (dropping && line.open) line.settle("dropped", claim);
    }
    allowed.clear();
    return lines;
  };
  return {
    push: (lines) => dropDetails(chosen.push(lines)),
    flush(reason): Line[] {
      const lines = dropDetails(chosen.flush?.(reason) ?? []);
      if (reason === "end") [shown, dropping] = [0, false];
      return lines;
    },
  };
}
