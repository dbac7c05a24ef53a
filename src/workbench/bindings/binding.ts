import type { Action } from "../bench.ts";
import type { State } from "../state/state.ts";

/** Where keys apply, with the headings that the help screen and the manual give them. */
export const SCOPES = {
  lines: "In the panes",
  rules: "In the rule list",
  main: "In the panes and the rule list",
  moving: "Moving",
  form: "In a form",
  suggestions: "In the suggestions",
  list: "In a list",
  tests: "In the samples",
  review: "In a review",
  pager: "In a text",
  quit: "When asked to quit",
  layer: "In anything opened over the panes",
  everywhere: "Everywhere",
} as const;

export type Scope = keyof typeof SCOPES;

/** One key's record. Dispatch, the footer, the help screen and the manual all read these. */
export interface Binding {
  scope: Scope;
  /** As `pressesOf` names them. The footer shows the first. */
  keys: [string, ...string[]];
  /** A sentence for the help screen. */
  does: string;
  /** Its word in the footer, and its place there: the higher ranks give way first, up to `LAST_HINT`. */
  hint?: string;
  rank?: number;
  /** Whether the hint is worth its room now; by default, whenever the key is usable. */
  hinted?(state: State): boolean;
  /** Why it cannot be used now. The key then goes to the next binding that has it, or the reason is shown. */
  blocked?(state: State): string | undefined;
  run: Action;
}

/** Hints from this rank on are always shown. */
export const LAST_HINT = 100;

type Extras = Pick<Binding, "hint" | "rank" | "hinted" | "blocked">;

/** Makes the bindings of one scope. `keys` has spaces between them. */
export function binderFor(scope: Scope): (keys: string, does: string, run: Action, extras?: Extras) => Binding {
  return (keys, does, run, extras) => ({ scope, keys: keys.split(" ") as Binding["keys"], does, run, ...extras });
}

const LABELS: Record<string, string> = { up: "↑", down: "↓", left: "←", right: "→", pageup: "PgUp", pagedown: "PgDn" };

export function keyLabel(key: string): string {
  if (key.length === 1) return key;
  return key
    .split("+")
    .map((part) => LABELS[part] ?? part.charAt(0).toUpperCase() + part.slice(1))
    .join("+");
}
