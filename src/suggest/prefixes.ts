import { Pattern } from "../engine/patterns/pattern.ts";
import type { Rule } from "../profiles/schema.ts";

/** A line as other rules see it, once those of the rules that touched it that take off a prefix have done so. */
export function beneathPrefixes(line: string, touched: readonly (Rule | undefined)[]): string {
  let text = line;
  for (const rule of touched) {
    if (rule?.action !== "prefix") continue;
    const match = Pattern.optional(rule.pattern)?.exec(text);
    if (match?.index === 0) text = text.slice(match[0]?.length);
    text = Pattern.optional(rule.erase)?.replace(text, "") ?? text;
  }
  return text;
}
