import { reduce } from "../bench.ts";
import { draftRule, editRule } from "../forms/rule-form.ts";
import { isLayerRule } from "../preview/pages.ts";
import { explainLine } from "../screens/explain.ts";
import {
  deleteRule,
  duplicateRule,
  findRuleLine,
  nestRule,
  reorderRule,
  selectedEntry,
  toggleRule,
  toggleSolo,
  unnestRule,
} from "../state/ledger.ts";
import { shiftBy, toggleRun } from "../state/moves.ts";
import { togglePin } from "../state/pins.ts";
import { viewportOf } from "../state/rows.ts";
import type { Reducer, State } from "../state/state.ts";
import { type Binding, binderFor } from "./binding.ts";

const SHIFT_CELLS = 16;

export function needsProfiles({ source }: State): string | undefined {
  return (
    source.comparison && `No profile made this ${source.comparison.title.toLowerCase()} text; o opens other outputs`
  );
}

export function needsOutput(state: State): string | undefined {
  return state.source.text.bytes.length === 0 ? "There is no output; ! runs a command" : undefined;
}

export function needsFilteredOutput(state: State): string | undefined {
  return needsOutput(state) ?? needsProfiles(state);
}

function needsOwnRule(state: State): string | undefined {
  const entry = selectedEntry(state);
  if (!entry) return needsProfiles(state) ?? "There is no rule yet; a adds one";
  if (entry.placed) return undefined;
  return (
    needsProfiles(state) ??
    `${entry.name} is ${isLayerRule(entry.name) ? "part of the engine" : "another profile's; Enter edits it there"}`
  );
}

const expandOrExplain: Reducer = (state) => {
  const { rows, at } = viewportOf(state);
  return rows[at]?.collapsed ? toggleRun(state) : explainLine(state);
};

const unwrapped = ({ view }: State): string | undefined =>
  view.wrap ? "Lines are wrapped; w turns that off" : undefined;
const lines = binderFor("lines");
const rules = binderFor("rules");

export const PANE_BINDINGS: Binding[] = [
  lines("enter", "Explain the line, or expand a collapsed run", reduce(expandOrExplain), {
    hint: "explain",
    rank: 6,
    blocked: needsOutput,
  }),
  lines("space", "Expand or collapse this run of removed lines", reduce(toggleRun)),
  lines("r", "Draft a rule from the line", reduce(draftRule), { hint: "rule", rank: 2, blocked: needsFilteredOutput }),
  lines("+ =", "Pin the line as must-stay, or unpin it", reduce(togglePin("mustStay")), {
    hint: "pin",
    rank: 8,
    blocked: needsFilteredOutput,
  }),
  lines("-", "Pin the line as must-go, or unpin it", reduce(togglePin("mustGo")), { blocked: needsFilteredOutput }),
  lines("h left", "Scroll left", reduce(shiftBy(-SHIFT_CELLS)), { blocked: unwrapped }),
  lines("l right", "Scroll right", reduce(shiftBy(SHIFT_CELLS)), { blocked: unwrapped }),

  rules("space", "Switch the rule on or off", reduce(toggleRule), { hint: "toggle", rank: -4, blocked: needsOwnRule }),
  rules("enter", "Edit the rule", reduce(editRule), { hint: "edit", rank: -3, blocked: needsProfiles }),
  rules("O", "Apply only this rule, or all again", reduce(toggleSolo), {
    hint: "solo",
    rank: -2,
    blocked: needsOwnRule,
  }),
  rules("f", "Find the rule's next line", reduce(findRuleLine), { hint: "find", rank: 5 }),
  rules("d delete", "Delete the rule", reduce(deleteRule), { hint: "delete", rank: -1, blocked: needsOwnRule }),
  rules("C", "Duplicate the rule", reduce(duplicateRule), { hint: "duplicate", rank: 6, blocked: needsOwnRule }),
  rules("J", "Move the rule down", reduce(reorderRule(1)), { hint: "down", rank: 7, blocked: needsOwnRule }),
  rules("K", "Move the rule up", reduce(reorderRule(-1)), { hint: "up", rank: 7, blocked: needsOwnRule }),
  rules(">", "Move the rule into the section above it", reduce(nestRule), { blocked: needsOwnRule }),
  rules("<", "Move the rule out of its section", reduce(unnestRule), { blocked: needsOwnRule }),
];
