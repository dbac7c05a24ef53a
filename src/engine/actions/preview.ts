import { Line } from "../line.ts";
import { expand, type Match, Pattern } from "../patterns/pattern.ts";
import type { RuleOf } from "../profile.ts";
import type { Stage } from "../stage.ts";
import type { ActionContext } from "./context.ts";
import { Selector } from "./selector.ts";

/** Past this many lines that await their recap, further ones are shown. */
const MOST_OWED = 2000;

/**
 * Drops lines that the tool will say again in a report. If the input ends before a line that matches `recap`, as when
 * the run is killed, it prints them there instead. With `key`, a recap stands only for the lines that have its key.
 * Holds their texts, but no line.
 */
export function preview(rule: RuleOf<"preview">, context: ActionContext): Stage {
  const selector = new Selector(rule);
  const recap = Pattern.of(rule.recap);
  const claim = { ...context.claim, keepsFacts: true };
  let owed: { key: string; prefix: string; text: string }[] = [];
  let after = 0;
  // The prefix tells apart the runs whose lines are interleaved.
  const keyOf = ({ prefix, text, captures }: Line, pattern: Pattern): string =>
    rule.key === undefined ? prefix : prefix + expand(rule.key, pattern.exec(text) as Match, captures);
  return {
    push(lines): Line[] {
      for (const line of lines) {
        after = line.after;
        if (owed.length > 0 && recap.matches(line)) {
          const recapped = keyOf(line, recap);
          owed = owed.filter(({ key }) => key !== recapped);
        }
        if (!line.open || owed.length >= MOST_OWED || !selector.matches(line)) continue;
        owed.push({ key: keyOf(line, selector.pattern), prefix: line.prefix, text: line.text });
        line.settle("dropped", claim);
      }
      return lines;
    },
    flush(reason): Line[] {
      if (reason !== "end") return [];
      return owed.splice(0).map(({ prefix, text }) => Object.assign(Line.note(after, text, claim), { prefix }));
    },
  };
}
