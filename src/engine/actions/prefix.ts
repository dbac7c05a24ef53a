import type { Line } from "../line.ts";
import { expand, Pattern } from "../patterns/pattern.ts";
import type { RuleOf } from "../profile.ts";
import { signalOf } from "../signal.ts";
import type { Stage } from "../stage.ts";
import type { ActionContext } from "./context.ts";
import { Selector } from "./selector.ts";

export interface PrefixStage extends Stage {
  strip(line: Line): void;
}

/** The guard judges the line beneath, so a prefix that is itself signal stays unless it is restored or forced. */
export function prefix(rule: RuleOf<"prefix">, { claim, run }: ActionContext): PrefixStage {
  const selector = new Selector(rule);
  const erase = Pattern.optional(rule.erase);

  function strip(line: Line): void {
    const match = selector.exec(line);
    const taken = match?.index === 0 ? match[0] : undefined;
    if (!match || !taken || !line.seen.startsWith(taken)) return;
    const restored = rule.restore ? expand(rule.restore, match) : "";
    if (!claim.force && !run.bare && signalOf(taken) && !signalOf(restored)) return;
    line.stripped += taken;
    line.prefix += restored;
    line.seen = line.seen.slice(taken.length);
    const { verdict } = line;
    line.rewrite(line.text.slice(taken.length), claim);
    if (restored === taken) line.verdict = verdict;
    if (!erase?.matches(line)) return;
    line.seen = erase.replace(line.seen, "");
    line.rewrite(erase.replace(line.text, ""), claim);
  }

  return {
    strip,
    push(lines): Line[] {
      for (const line of lines) strip(line);
      return lines;
    },
  };
}
