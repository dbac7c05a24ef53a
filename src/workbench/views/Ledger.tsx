import type { ReactNode } from "react";
import { profileOf } from "../../engine/events.ts";
import { flattenRules } from "../../profiles/schema.ts";
import { clip, fit, safe } from "../paint/cells.ts";
import { bar, compact, titleBar } from "../paint/figures.ts";
import { accent, bold, both, caution, dim, inverse, italic, plain, ruleStyle } from "../paint/theme.ts";
import { topLayer, trialOf } from "../state/layers.ts";
import { type Entry, ledgerWindow } from "../state/ledger.ts";
import type { State } from "../state/state.ts";
import { currentProfile, draftNamed, entryNamed } from "../state/work.ts";
import { Rows } from "./Rows.tsx";

const BAR = 8;
const FIGURES = 13 + BAR;
const COLUMNS = "lines tokens saved";
/** From this width a row has room for the rule's action and pattern. */
const DETAILED = 72;

/** Why a rule shows no figures, if it does not. */
export function idleReason(state: State, { name, lines, rescued, placed }: Entry): string | undefined {
  if (placed?.rule.disabled) return "off";
  if (lines > 0 || !placed || !state.outcome) return undefined;
  if (state.bypass || (state.solo !== undefined && state.solo !== placed.rule.id)) return "set aside";
  if (rescued > 0) return "overruled by guard";
  const profile = `${profileOf(name)}/`;
  if (flattenRules([placed.rule]).some(({ id }) => state.outcome?.rules[profile + id])) return "";
  const shadow = state.counts?.shadows[name];
  return shadow ? `shadowed by ${shadow.replace(profile, "")}` : "never fired";
}

function figures(state: State, entry: Entry, most: number): string {
  const idle = idleReason(state, entry);
  if (idle !== undefined)
    return fit(both(italic, /^(?:shadowed|overruled)/.test(idle) ? caution : dim)(` ${safe(idle)}`), FIGURES);
  const saved = entry.saved ?? (state.counts && !state.progress ? 0 : undefined);
  const numbers = compact(entry.lines).padStart(5) + (saved === undefined ? "…" : compact(saved)).padStart(7);
  return `${numbers} ${ruleStyle(entry.name)(bar((saved ?? 0) / most, BAR))}`;
}

function label({ name, placed }: Entry, idle: boolean, width: number): string {
  if (!placed) return fit(`${ruleStyle(name)("·")} ${dim(safe(name))}`, width);
  const { rule, path } = placed;
  const id = `${"  ".repeat(path.length - 1)}${(idle ? dim : ruleStyle(name))(rule.disabled ? "□" : "■")} ${(idle ? dim : plain)(safe(rule.id))}`;
  if (width + FIGURES < DETAILED) return fit(id, width);
  const selector = "pattern" in rule ? rule.pattern : "start" in rule ? rule.start : "";
  return fit(`${fit(id, 22)} ${dim(fit(rule.action, 8))}${dim(safe(selector ?? ""))}`, width);
}

function title(state: State): string {
  if (state.source.comparison) return "Verdicts";
  const { name } = trialOf(state)?.profile ?? currentProfile(state);
  const origin = entryNamed(state, name)?.origin ?? "new";
  const applies =
    state.bypass ||
    !state.outcome ||
    state.outcome.profiles.includes(name) ||
    (origin === "new" && !draftNamed(state, name));
  return `Rules: ${safe(name)}${draftNamed(state, name) ? "*" : ""} (${applies || trialOf(state) ? origin : "does not apply here"})`;
}

export function Ledger({
  state,
  width,
  height,
  beside,
}: {
  state: State;
  width: number;
  height: number;
  beside?: boolean;
}): ReactNode {
  const { entries, at, start, room, hint, total } = ledgerWindow(state);
  const inner = width - (beside ? 1 : 0);
  const focused = state.focus === "rules" && !topLayer(state);
  const most = Math.max(1, ...entries.map(({ saved = 0 }) => saved));
  const headings = [
    ...(beside ? [dim(`${fit(" rule", inner - FIGURES)}${COLUMNS}`)] : []),
    ...(hint ? [clip(dim(" No rules yet: S suggests, r drafts one"), inner)] : []),
  ];
  const rows = entries.slice(start, start + room).map((entry, index) => {
    const name = label(entry, Boolean(idleReason(state, entry)), inner - FIGURES - 2);
    const current = start + index === at && (focused || trialOf(state) !== undefined);
    return `${current ? both(bold, accent)("▌") : " "}${current && focused ? inverse(Bun.stripANSI(name)) : name} ${figures(state, entry, most)}`;
  });
  const position =
    entries.length < total ? `top ${entries.length} of ${total}` : total > room ? `${at + 1}/${total}` : "";
  const heading = titleBar(title(state), dim(beside ? position : `${position}  ${COLUMNS}`.trim()), inner, focused);
  const body = Array.from({ length: height - 1 }, (_, index) => [...headings, ...rows][index] ?? "");
  return (
    <Rows
      rows={beside ? [dim("┬") + heading, ...body.map((row) => dim("│") + clip(row, inner))] : [heading, ...body]}
      width={width}
    />
  );
}
