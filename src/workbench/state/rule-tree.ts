import { flattenRules, type Rule } from "../../profiles/schema.ts";
import { freshName } from "../../suggest/names.ts";

/** A rule's place: its index in the profile, then in each section around it. */
export type RulePath = readonly number[];

export interface PlacedRule {
  rule: Rule;
  path: RulePath;
}

export function childrenOf(rule: Rule | undefined): Rule[] {
  return rule?.action === "section" ? (rule.rules ?? []) : [];
}

export function placedRules(rules: readonly Rule[], parent: RulePath = []): PlacedRule[] {
  return rules.flatMap((rule, at) => [
    { rule, path: [...parent, at] },
    ...placedRules(childrenOf(rule), [...parent, at]),
  ]);
}

export function ruleAt(rules: readonly Rule[], [at = -1, ...rest]: RulePath): Rule | undefined {
  return rest.length === 0 ? rules[at] : ruleAt(childrenOf(rules[at]), rest);
}

/** `toSpliced` at a path. */
export function spliceRules(
  rules: readonly Rule[],
  [at = 0, ...rest]: RulePath,
  remove: number,
  ...added: Rule[]
): Rule[] {
  if (rest.length === 0) return rules.toSpliced(at, remove, ...added);
  const section = rules[at] as Rule;
  return rules.with(at, { ...section, rules: spliceRules(childrenOf(section), rest, remove, ...added) } as Rule);
}

/** The path `by` places along in the same list. */
export function beside(path: RulePath, by: number): RulePath {
  return path.with(-1, (path.at(-1) ?? 0) + by);
}

/** Takes a rule out and puts it at `to`, which is a path into the list without it. */
export function moveRule(rules: readonly Rule[], { rule, path }: PlacedRule, to: RulePath): Rule[] {
  return spliceRules(spliceRules(rules, path, 1), to, 0, rule);
}

/** A copy of `rule` whose ids, nested ones included, are new to `rules`. */
export function withFreshIds(rule: Rule, rules: readonly Rule[]): Rule {
  const taken = new Set(flattenRules(rules).map(({ id }) => id));
  const renamed = (original: Rule): Rule => {
    const id = freshName(original.id, (name) => taken.has(name));
    taken.add(id);
    return original.action === "section"
      ? { ...original, id, rules: childrenOf(original).map(renamed) }
      : { ...original, id };
  };
  return renamed(rule);
}

/** Only the rule called `id`, inside the sections that lead to it. */
export function soloRules(rules: readonly Rule[], id: string): Rule[] {
  return rules.flatMap((rule): Rule[] => {
    if (rule.id === id) return [{ ...rule, disabled: false }];
    const inner = soloRules(childrenOf(rule), id);
    if (rule.action !== "section" || inner.length === 0) return [];
    return [{ ...rule, rules: inner, rest: undefined, discard: undefined, disabled: false }];
  });
}
