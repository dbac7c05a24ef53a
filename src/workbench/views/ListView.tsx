import type { ReactNode } from "react";
import { clip, fit, safe, widthOf } from "../paint/cells.ts";
import { titleBar } from "../paint/figures.ts";
import { accent, bold, both, dim, inverse } from "../paint/theme.ts";
import { itemsOf, type List, type Pager } from "../state/layers.ts";
import { layerRows, listWindow, pagerRows } from "../state/lists.ts";
import type { State } from "../state/state.ts";
import { Rows } from "./Rows.tsx";

export function ListView({ state, list }: { state: State; list: List }): ReactNode {
  const width = state.size.columns;
  const height = layerRows(state, list);
  const items = itemsOf(state, list);
  const at = Math.min(list.at, items.length - 1);
  const { preface, start, rows } = listWindow(state, list);
  const shown = items.slice(start, start + rows).map(({ label, remark = "" }, index) => {
    const end = remark && ` ${clip(remark, Math.floor(width * 0.7))}`;
    const name = fit(label, width - 2 - widthOf(end));
    return start + index === at ? both(bold, accent)("▌") + inverse(Bun.stripANSI(name)) + end : ` ${name}${end}`;
  });
  const empty = items.length === 0 ? [dim(` ${list.filter ? "Nothing matches." : list.empty(state)}`)] : [];
  const detail = pagerRows(state, items[at]?.detail?.() ?? [], 0, height).map((row) => ` ${row}`);
  const position = [list.filter && `/${safe(list.filter)}`, items.length > 0 && `${at + 1}/${items.length}`]
    .filter(Boolean)
    .join("  ");
  const top = [titleBar(list.title, dim(position), width, true), ...preface.map((row) => clip(` ${row}`, width))];
  const divider = detail.length > 0 && !list.docked ? [dim("─".repeat(width))] : [];
  return (
    <Rows
      rows={[...top, ...shown, ...empty.map((row) => clip(row, width)), ...divider, ...detail]}
      height={height + 1}
    />
  );
}

export function PagerView({ state, pager }: { state: State; pager: Pager }): ReactNode {
  const height = layerRows(state, pager);
  const lines = pager.lines(state);
  const rows = pagerRows(state, lines, pager.at, height + 1).map((row) => ` ${row}`);
  const position = pager.at > 0 || rows.length > height ? dim(`${pager.at + 1}/${lines.length}`) : "";
  return <Rows rows={[titleBar(pager.title, position, state.size.columns, true), ...rows]} height={height + 1} />;
}
