import { Pattern } from "../patterns/pattern.ts";
import type { Rule, RuleOf } from "../profile.ts";

/** A rule that cuts a line for what that line alone says. */
export function isPlainCut(rule: Rule): rule is RuleOf<"drop" | "fold"> {
  const isCut = rule.action === "drop" || rule.action === "fold";
  return isCut && !rule.disabled && (rule.previous ?? rule.next ?? rule.unlessNext) === undefined;
}

/** A plain cut that names both ends of its lines. At a profile's top level, such lines give no other tool away. */
export function isKnownNoiseRule(rule: Rule): rule is RuleOf<"drop" | "fold"> {
  return isPlainCut(rule) && rule.pattern.endsWith("$") && Pattern.of(rule.pattern).isAnchored;
}
