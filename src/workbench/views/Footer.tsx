import type { ReactNode } from "react";
import { keyLabel, LAST_HINT } from "../bindings/binding.ts";
import { activeBindings } from "../bindings/table.ts";
import { clip, safe, spread, widthOf } from "../paint/cells.ts";
import { number } from "../paint/figures.ts";
import { accent, bad, bold, both, dim, good, plain } from "../paint/theme.ts";
import { lineSummary, ruleSummary } from "../screens/explain.ts";
import { topLayer } from "../state/layers.ts";
import { selectedEntry } from "../state/ledger.ts";
import { cursorLine } from "../state/rows.ts";
import type { State } from "../state/state.ts";
import { idleReason } from "./Ledger.tsx";
import { Rows } from "./Rows.tsx";

const TONES = { plain, good, bad };

function status(state: State): string {
  if (state.notice) return TONES[state.notice.tone](safe(state.notice.text));
  if (topLayer(state)) return "";
  const entry = state.focus === "rules" ? selectedEntry(state) : undefined;
  if (!entry) return lineSummary(state);
  const idle = idleReason(state, entry);
  return `${bold(safe(entry.name))} ${idle ? `(${safe(idle)}) ` : ""}${dim(ruleSummary(state, entry.name))}`;
}

function hitCounter(state: State): string {
  const { query, hits } = state.search;
  if (query === "") return "";
  const line = cursorLine(state);
  const found =
    hits && `${hits.length === 0 ? 0 : number(hits.findLastIndex((hit) => hit <= line) + 1)}/${number(hits.length)}`;
  return `/${clip(safe(query), 20)} ${bold(found ?? "…")} `;
}

/** As many usable keys as fit. The ways to help and out stay whatever the width. */
function keys(state: State): string {
  const usable = activeBindings(state).filter(
    ({ hint, hinted, blocked }) => hint && hinted?.(state) !== false && !blocked?.(state),
  );
  const shown = usable.sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0));
  const row = (): string =>
    ` ${shown.map(({ keys, hint }) => `${both(bold, accent)(keyLabel(keys[0]))} ${hint}`).join("  ")}`;
  let last = shown.findLastIndex(({ rank = 0 }) => rank < LAST_HINT);
  while (last >= 0 && widthOf(row()) > state.size.columns) shown.splice(last--, 1);
  return clip(row(), state.size.columns);
}

export function Footer({ state }: { state: State }): ReactNode {
  return <Rows rows={[spread(` ${status(state)}`, hitCounter(state), state.size.columns), keys(state)]} />;
}
