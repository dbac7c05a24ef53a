import type { Rule, RuleOf } from "../profile.ts";
import { Chain, type Stage } from "../stage.ts";
import type { ActionContext, RunState } from "./context.ts";
import { group } from "./group.ts";
import { hint } from "./hint.ts";
import { join } from "./join.ts";
import { json } from "./json.ts";
import { drop, fold, heading, keep, once, replace } from "./line-actions.ts";
import { prefix } from "./prefix.ts";
import { preview } from "./preview.ts";
import { section } from "./section.ts";
import { stack } from "./stack.ts";

type Builder<R> = (rule: R, context: ActionContext) => Stage;
type WholeOutput = typeof import("./whole/index.ts");

/** No built-in profile has an action on the whole output, so those load on first use. */
function whole<Action extends keyof WholeOutput>(action: Action): Builder<RuleOf<Action>> {
  return (rule, context) => (require("./whole/index.ts")[action] as Builder<RuleOf<Action>>)(rule, context);
}

const ACTIONS: { [Action in Rule["action"]]: Builder<RuleOf<Action>> } = {
  keep,
  drop,
  fold,
  replace,
  once,
  hint,
  heading,
  preview,
  join,
  prefix,
  group,
  stack,
  json,
  section,
  limit: whole("limit"),
  clip: whole("clip"),
  tally: whole("tally"),
  count: whole("count"),
  template: whole("template"),
  message: whole("message"),
  states: whole("states"),
  extract: whole("extract"),
  shape: whole("shape"),
};

export function contextFor(profile: string, rule: Rule, run: RunState): ActionContext {
  return {
    run,
    claim: { name: `${profile}/${rule.id}`, force: rule.force },
    compile: (rules) => compileRules(profile, rules, run),
  };
}

/** A list of rules as one stage. They run in order, but `keep` rules first, so that they win wherever they stand. */
export function compileRules(profile: string, rules: readonly Rule[], run: RunState): Stage {
  const enabled = rules.filter((rule) => !rule.disabled);
  const ordered = [
    ...enabled.filter(({ action }) => action === "keep"),
    ...enabled.filter(({ action }) => action !== "keep"),
  ];
  return new Chain(
    ordered.map((rule) => (ACTIONS[rule.action] as Builder<Rule>)(rule, contextFor(profile, rule, run))),
  );
}
