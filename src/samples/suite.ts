import { rulesOf } from "../engine/events.ts";
import type { Catalog } from "../profiles/catalog.ts";
import { flattenRules, type Rule } from "../profiles/schema.ts";
import type { TokenCounter } from "../tokens/counter.ts";
import type { SampleResult } from "./check.ts";

/** Both numbers, over a set of samples. */
export interface Score {
  tokens: { raw: number; filtered: number };
  facts: { pinned: number; kept: number };
}

/** Escapes are left out of the raw count, so that removing them earns no credit. */
export function scoreOf(results: readonly SampleResult[], count: TokenCounter): Score {
  const sum = (of: (result: SampleResult) => number): number =>
    results.reduce((total, result) => total + of(result), 0);
  const pinned = sum(({ sample }) => sample.spec.mustStay?.length ?? 0);
  return {
    tokens: {
      raw: sum(({ sample }) => count(Bun.stripANSI(new TextDecoder().decode(sample.raw)))),
      filtered: sum(({ output }) => count(output)),
    },
    facts: { pinned, kept: pinned - sum(({ failures }) => failures.filter(({ kind }) => kind === "mustStay").length) },
  };
}

/** The rules of the named profiles that touched no line of any sample, as `profile/id`. */
export function unexercisedRules(
  results: readonly SampleResult[],
  catalog: Catalog,
  names: ReadonlySet<string>,
): string[] {
  const fired = new Set(results.flatMap(({ events }) => events.flatMap(rulesOf)));
  return catalog.entries
    .filter(({ name }) => names.has(name))
    .flatMap((entry) => {
      const { name, rules } = entry.load();
      const hasFired = (rule: Rule): boolean => flattenRules([rule]).some(({ id }) => fired.has(`${name}/${id}`));
      return flattenRules(rules)
        .filter((rule) => !rule.disabled && !hasFired(rule))
        .map(({ id }) => `${name}/${id}`);
    });
}
