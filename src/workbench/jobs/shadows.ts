import { UNCLAIMED } from "../../engine/events.ts";
import { Pattern } from "../../engine/patterns/pattern.ts";
import type { Profile } from "../../profiles/schema.ts";
import { isLayerRule, resultAt } from "../preview/pages.ts";
import { lineCount, seenLine } from "../preview/raw-text.ts";
import { childrenOf, placedRules, ruleAt } from "../state/rule-tree.ts";
import { latest } from "./preview.ts";

const SHADOW_LINES = 20_000;

/** For each rule that took no line: the rule that took the first line it matches. */
export function* shadowsIn(profile: Profile): Generator<undefined, Record<string, string>> {
  const { text, pages, fired } = latest;
  const nameOf = ({ id }: { id: string }): string => `${profile.name}/${id}`;
  let idle = placedRules(profile.rules).flatMap(({ rule, path }) => {
    const conditional = "previous" in rule || "next" in rule || "unlessNext" in rule;
    if (rule.disabled || fired[nameOf(rule)] || conditional || !("pattern" in rule) || !rule.pattern) return [];
    // Lines outside its section were never a nested rule's to take.
    const rivals = path.length > 1 ? childrenOf(ruleAt(profile.rules, path.slice(0, -1))).map(nameOf) : undefined;
    const unless = Pattern.optional("unless" in rule ? rule.unless : undefined);
    return [{ name: nameOf(rule), pattern: Pattern.of(rule.pattern), unless, rivals }];
  });
  const shadows: Record<string, string> = {};
  for (let line = 0; line < Math.min(SHADOW_LINES, lineCount(text)) && idle.length > 0; line++) {
    if (line % 100 === 0) yield;
    const taker = resultAt(pages, line)?.cause.rule ?? UNCLAIMED;
    if (isLayerRule(taker)) continue;
    const seen = seenLine(text, line, 2000);
    idle = idle.filter(({ name, pattern, unless, rivals }) => {
      if (rivals?.includes(taker) === false || !pattern.test(seen) || unless?.test(seen)) return true;
      shadows[name] = taker;
      return false;
    });
  }
  return shadows;
}
