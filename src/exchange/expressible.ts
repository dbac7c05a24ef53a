import { flattenRules, type Profile, type Rule, type RuleOf } from "../profiles/schema.ts";
import { Inexpressible, type Unexpressed } from "./formats.ts";

/** Collects what a target cannot express of one profile. */
export class Shortfalls {
  readonly list: Unexpressed[] = [];

  constructor(private readonly profile: string) {}

  add(rule: string, reason: string): void {
    this.list.push({ profile: this.profile, rule, reason });
  }

  /** The result of `write`, or undefined with the reason noted. */
  attempt<T>(rule: string, write: () => T, outcome = "left out"): T | undefined {
    try {
      return write();
    } catch (error) {
      if (!(error instanceof Inexpressible)) throw error;
      this.add(rule, `${outcome}: ${error.message}`);
      return undefined;
    }
  }
}

export const NOT_EXPORTED = "the profile is not exported";

/** The command pattern, which is all that other filters choose by. */
export function commandPatternOf({ match }: Profile): string {
  if (match?.command === undefined)
    throw new Inexpressible("the target chooses a filter by its command, and this has none");
  return match.command;
}

/** Refuses a line rule that looks at more than its own line. */
export function requireOwnLine(rule: RuleOf<"keep" | "drop" | "fold" | "replace">): void {
  const field = (["previous", "next", "unlessNext"] as const).find((name) => rule[name] !== undefined);
  if (field) throw new Inexpressible(`the target cannot look at a neighbouring line, as "${field}" does`);
}

function protects(rule: Rule): boolean {
  return flattenRules([rule]).some((one) => one.action === "keep" || (one.action === "section" && one.rest === "keep"));
}

function rewrites(rule: Rule): boolean {
  return flattenRules([rule]).some(({ action }) => ["replace", "clip", "join", "prefix"].includes(action));
}

/** Rules that only take lines away, so that later rules cut nothing more without them. */
const REMOVERS = new Set(["drop", "fold", "once", "hint", "heading", "limit", "stack", "group", "json", "section"]);

function dependsOnWhatIsLeft(rule: Rule): boolean {
  return rule.action === "drop" || rule.action === "fold" ? rule.unless !== undefined : rule.action !== "replace";
}

/**
 * Writes each rule that the target can express, `keep` rules first, and notes the others. A rule is left out as well
 * when, without an earlier one, it could cut a line that the profile shows.
 */
export function expressRules(profile: Profile, shortfalls: Shortfalls, write: (rule: Rule) => void): void {
  if (profile.match?.output)
    shortfalls.add("match.output", "left out: the target cannot choose a filter by the output");
  if (profile.match?.tool) shortfalls.add("match.tool", "left out: the target does not filter MCP tools");
  const rules = profile.rules.filter(({ disabled }) => !disabled);
  let protector: Rule | undefined;
  let feeder: Rule | undefined;
  let rewriter: Rule | undefined;
  for (const rule of [
    ...rules.filter(({ action }) => action === "keep"),
    ...rules.filter(({ action }) => action !== "keep"),
  ]) {
    const written = shortfalls.attempt(rule.id, () => {
      if (rule.action !== "keep") {
        if (protector) throw new Inexpressible(`without "${protector.id}" it could cut lines that the profile keeps`);
        const misled =
          feeder &&
          dependsOnWhatIsLeft(rule) &&
          !(REMOVERS.has(feeder.action) && REMOVERS.has(rule.action) && rule.action !== "limit");
        if (misled) throw new Inexpressible(`it works on what "${feeder?.id}" leaves`);
      }
      write(rule);
      return true;
    });
    if (written && rewriter && rule.action !== "keep") {
      shortfalls.add(rule.id, `exported, but it sees the lines that "${rewriter.id}" would have rewritten first`);
    }
    if (written) continue;
    if (rewrites(rule)) rewriter ??= rule;
    if (protects(rule)) protector ??= rule;
    if (!feeder || REMOVERS.has(feeder.action)) feeder = rule;
    for (const inner of flattenRules([rule]).slice(1))
      shortfalls.add(inner.id, `left out with its section "${rule.id}"`);
  }
}
