import type { Line } from "../../line.ts";
import { Pattern } from "../../patterns/pattern.ts";
import type { RuleOf } from "../../profile.ts";
import type { Stage } from "../../stage.ts";
import type { ActionContext } from "../context.ts";

/** Holds nothing but the current state. */
export function states(rule: RuleOf<"states">, { claim }: ActionContext): Stage {
  const table = rule.states.map(({ name, keep, until, next = name }) => ({
    keep: Pattern.optional(keep),
    until: Pattern.optional(until),
    next: rule.states.findIndex((other) => other.name === next),
  }));
  let current = 0;
  return {
    push(lines): Line[] {
      for (const line of lines) {
        if (!line.open) continue;
        const { keep, until, next } = table[current] as (typeof table)[number];
        const leaves = until?.matches(line);
        if (leaves) current = next;
        if (leaves || keep?.matches(line) === false) line.settle("dropped", claim);
      }
      return lines;
    },
    flush(reason): Line[] {
      if (reason === "end") current = 0;
      return [];
    },
  };
}
