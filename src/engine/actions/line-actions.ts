/** The actions that decide about one line at a time. */
import { profileOf } from "../events.ts";
import { SeenTexts } from "../fingerprints.ts";
import type { Captures, Claim, Line } from "../line.ts";
import { expand, type Match, Pattern } from "../patterns/pattern.ts";
import type { RuleOf } from "../profile.ts";
import type { Stage } from "../stage.ts";
import type { ActionContext } from "./context.ts";
import { eachChosen } from "./selector.ts";

export function keep(rule: RuleOf<"keep">, { claim }: ActionContext): Stage {
  const profile = `${profileOf(claim.name)}/`;
  const cutByOwnProfile = (line: Line): boolean => !line.shown && !line.isNote && line.claim.name.startsWith(profile);
  return eachChosen(rule, (line) => line.keep(claim), cutByOwnProfile);
}

export function drop(rule: RuleOf<"drop">, { claim }: ActionContext): Stage {
  return eachChosen(rule, (line) => line.settle("dropped", claim));
}

export function foldingClaim(claim: Claim, { id, label = id }: { id: string; label?: string }): Claim {
  return { ...claim, label: `lines: ${label}` };
}

export function fold(rule: RuleOf<"fold">, context: ActionContext): Stage {
  const claim = foldingClaim(context.claim, rule);
  return eachChosen(rule, (line) => line.settle("folded", claim));
}

export function replace(rule: RuleOf<"replace">, { claim }: ActionContext): Stage {
  const pattern = Pattern.of(rule.pattern);
  return eachChosen(rule, (line) => {
    const text = pattern.replace(line.text, rule.with);
    if (text !== line.text) line.rewrite(text, claim);
  });
}

export function once(rule: RuleOf<"once">, context: ActionContext): Stage {
  const { key } = rule;
  const claim = { ...context.claim, keepsFacts: key === undefined };
  const pattern = Pattern.of(rule.pattern);
  const seen = new SeenTexts();
  return eachChosen(rule, (line) => {
    const text = key === undefined ? line.text.trim() : expand(key, pattern.exec(line.text) as Match, line.captures);
    if (!seen.add(text)) line.settle("dropped", claim);
  });
}

/** Leaves the line to the headings layer, which knows what is shown in the end, and hands its captures down. */
export function heading(rule: RuleOf<"heading">, context: ActionContext): Stage {
  const handsDown = /\(\?<\w/.test(rule.pattern);
  const claim: Claim = { ...context.claim, heads: rule.indented ? "indented" : "any", handsDown };
  const pattern = Pattern.of(rule.pattern);
  const chosen = eachChosen(rule, (line) => line.settle("dropped", claim));
  if (!handsDown) return chosen;
  let captures: Captures | undefined;
  const handDown = (lines: Line[]): Line[] => {
    for (const line of lines) {
      if (line.claim === claim) captures = pattern.exec(line.text)?.groups;
      if (captures) line.capture(captures);
    }
    return lines;
  };
  return {
    push: (lines) => handDown(chosen.push(lines)),
    flush(reason): Line[] {
      const lines = handDown(chosen.flush?.(reason) ?? []);
      if (reason === "end") captures = undefined;
      return lines;
    },
  };
}
