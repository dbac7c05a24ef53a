import { type LineEvent, rulesOf, UNCLAIMED } from "../../engine/events.ts";
import type { Rule } from "../../profiles/schema.ts";
import type { RuleRecord } from "../jobs/preview.ts";
import { findCause } from "../preview/pages.ts";
import { trialOf } from "./layers.ts";
import { clamp, layoutOf, windowStart } from "./layout.ts";
import { jumpTo } from "./moves.ts";
import { cursorLine } from "./rows.ts";
import {
  beside,
  childrenOf,
  moveRule,
  type PlacedRule,
  placedRules,
  ruleAt,
  spliceRules,
  withFreshIds,
} from "./rule-tree.ts";
import { notify, type Reducer, type State } from "./state.ts";
import { commit, currentProfile } from "./work.ts";

/** One row of the rule list. */
export interface Entry extends RuleRecord {
  /** `profile/id` */
  name: string;
  /** Absent for a rule of another profile or of the engine. */
  placed?: PlacedRule;
  /** Tokens, once they are counted. */
  saved?: number;
}

const NOTHING: RuleRecord = { lines: 0, rescued: 0 };

/** The current profile's rules in their order, then whatever else changed this output. */
function ledgerOf(state: State): Entry[] {
  const { outcome, counts, source } = state;
  const profile = trialOf(state)?.profile ?? currentProfile(state);
  const entry = (name: string): Entry => ({ name, ...(outcome?.rules[name] ?? NOTHING), saved: counts?.saved[name] });
  const own = placedRules(source.comparison ? [] : profile.rules).map((placed) => ({
    ...entry(`${profile.name}/${placed.rule.id}`),
    placed,
  }));
  const listed = new Set([UNCLAIMED, ...own.map(({ name }) => name)]);
  const others = Object.keys(outcome?.rules ?? {}).filter((name) => !listed.has(name));
  return [...own, ...others.map(entry).sort((a, b) => b.lines - a.lines)];
}

export function selectedEntry(state: State): Entry | undefined {
  const entries = ledgerOf(state);
  return entries[Math.min(state.rule, entries.length - 1)];
}

export function moveRuleCursor(by: number): Reducer {
  return (state) => {
    const last = ledgerOf(state).length - 1;
    return { ...state, rule: clamp(Math.min(state.rule, last) + by, 0, last) };
  };
}

export function selectRule(name: string): Reducer {
  return (state) => {
    const at = ledgerOf(state).findIndex((entry) => entry.name === name);
    return at < 0 ? state : { ...state, rule: at };
  };
}

type RuleChange = { rules: Rule[]; change: string; id?: string } | string;

/** Applies a change to the selected rule and keeps it selected. A string is the reason that nothing changed. */
function onSelected(edit: (rules: Rule[], placed: PlacedRule) => RuleChange): Reducer {
  return (state) => {
    const placed = selectedEntry(state)?.placed;
    if (!placed) return state;
    const profile = currentProfile(state);
    const result = edit(profile.rules, placed);
    if (typeof result === "string") return notify(state, result);
    const next = commit({ ...profile, rules: result.rules }, result.change)(state);
    return selectRule(`${profile.name}/${result.id ?? placed.rule.id}`)(next);
  };
}

export const toggleRule = onSelected((rules, { rule, path }) => {
  const { disabled, ...enabled } = rule;
  const toggled = (disabled ? enabled : { ...rule, disabled: true }) as Rule;
  return { rules: spliceRules(rules, path, 1, toggled), change: `Switched ${rule.id} ${disabled ? "on" : "off"}` };
});

export const deleteRule = onSelected((rules, { rule, path }) => ({
  rules: spliceRules(rules, path, 1),
  change: `Deleted ${rule.id}`,
}));

export const duplicateRule = onSelected((rules, { rule, path }) => {
  const copy = withFreshIds(rule, rules);
  return { rules: spliceRules(rules, beside(path, 1), 0, copy), change: `Duplicated ${rule.id}`, id: copy.id };
});

export function reorderRule(step: 1 | -1): Reducer {
  return onSelected((rules, placed) => {
    const to = beside(placed.path, step);
    if (!ruleAt(rules, to)) return `${placed.rule.id} is already ${step > 0 ? "last" : "first"}`;
    return { rules: moveRule(rules, placed, to), change: `Moved ${placed.rule.id} ${step > 0 ? "down" : "up"}` };
  });
}

export const nestRule = onSelected((rules, placed) => {
  const above = beside(placed.path, -1);
  const section = ruleAt(rules, above);
  if (section?.action !== "section") return "The rule above is not a section";
  return {
    rules: moveRule(rules, placed, [...above, childrenOf(section).length]),
    change: `Moved ${placed.rule.id} into ${section.id}`,
  };
});

export const unnestRule = onSelected((rules, placed) => {
  if (placed.path.length === 1) return `${placed.rule.id} is in no section`;
  return {
    rules: moveRule(rules, placed, beside(placed.path.slice(0, -1), 1)),
    change: `Moved ${placed.rule.id} out of its section`,
  };
});

export const toggleSolo: Reducer = (state) => {
  const id = selectedEntry(state)?.placed?.rule.id;
  return { ...state, solo: id === state.solo ? undefined : id, bypass: false, editing: currentProfile(state).name };
};

/** Goes to the next line that the selected rule had a part in. */
export const findRuleLine: Reducer = (state) => {
  const name = selectedEntry(state)?.name ?? "";
  const from = (line: number): number =>
    findCause(state.pages, line, (cause) => rulesOf(cause as LineEvent).includes(name));
  const line = [cursorLine(state) + 1, 0].map(from).find((found) => found >= 0);
  return line === undefined ? notify(state, `${name} took no line here`) : jumpTo(line)(state);
};

export interface LedgerWindow {
  /** All of them; but while they neither fit nor have the focus, those that save most and the one last edited. */
  entries: Entry[];
  total: number;
  /** The selected entry, or that of the rule on trial. */
  at: number;
  /** The first entry drawn, and how many fit. */
  start: number;
  room: number;
  /** Rows above the first entry. */
  above: number;
  /** The profile has no rules, so one of those rows says how to begin. */
  hint: boolean;
}

export function ledgerWindow(state: State): LedgerWindow {
  const { sidebar, paneRows, dock } = layoutOf(state);
  const entries = ledgerOf(state);
  const tried = trialOf(state)?.id;
  const at =
    tried === undefined
      ? Math.min(state.rule, entries.length - 1)
      : entries.findIndex(({ placed }) => placed?.rule.id === tried);
  const hint = !state.source.comparison && !entries[0]?.placed;
  const above = 1 + Number(sidebar > 0) + Number(hint);
  const room = (sidebar > 0 ? paneRows + 1 : dock) - above;
  const total = entries.length;
  if (total <= room || state.focus === "rules" || tried !== undefined) {
    return { entries, total, at, start: windowStart(at, total, room), room, above, hint };
  }
  const selected = entries[at] as Entry;
  const weight = (entry: Entry): number =>
    entry === selected && state.editing ? Number.MAX_VALUE : (entry.saved ?? 0) + entry.lines;
  const top = entries.toSorted((a, b) => weight(b) - weight(a)).slice(0, room);
  return { entries: entries.filter((entry) => top.includes(entry)), total, at: -1, start: 0, room, above, hint };
}
