import { wrapped } from "../paint/cells.ts";
import { isList, isPager, itemsOf, type List, type Pager, topLayer, withTop } from "./layers.ts";
import { clamp, DOCKED_DETAIL, layoutOf, windowStart } from "./layout.ts";
import type { Reducer, State } from "./state.ts";

const LONGEST_ROW = 2000;

/** The rows of a list or pager below its title. */
export function layerRows(state: State, layer: List | Pager): number {
  const { body, dock } = layoutOf(state);
  return (layer.docked ? dock : body) - 1;
}

/** Which items are drawn. A list leaves the lower part to the details of the selected item, if items have any. */
export function listWindow(state: State, list: List): { preface: string[]; start: number; rows: number } {
  const items = itemsOf(state, list);
  const all = layerRows(state, list);
  const preface = (list.preface ?? []).slice(0, Math.floor(all / 2));
  const room = all - preface.length;
  const detail = !items.some((item) => item.detail) ? 0 : list.docked ? DOCKED_DETAIL : Math.floor(room / 2);
  const rows = Math.max(1, Math.min(items.length, room - detail));
  return { preface, rows, start: windowStart(Math.min(list.at, items.length - 1), items.length, rows) };
}

/** A pager's lines from `from` on, wrapped, until `rows` are full. */
export function pagerRows(state: State, lines: string[], from: number, rows: number): string[] {
  const shown: string[] = [];
  for (let at = from; at < lines.length && shown.length < rows; at++) {
    shown.push(...wrapped(Bun.sliceAnsi(lines[at] as string, 0, LONGEST_ROW, "…"), state.size.columns - 2));
  }
  return shown;
}

function lastPosition(state: State, layer: List | Pager): number {
  if (isList(layer)) return itemsOf(state, layer).length - 1;
  const lines = layer.lines(state);
  const rows = layerRows(state, layer);
  let top = Math.max(0, lines.length - rows);
  while (top < lines.length - 1 && pagerRows(state, lines, top, rows + 1).length > rows) top++;
  return top;
}

export function moveInLayer(by: number): Reducer {
  return (state) => {
    const layer = topLayer(state);
    if (!isList(layer) && !isPager(layer)) return state;
    const last = lastPosition(state, layer);
    return withTop(state, { ...layer, at: clamp(Math.min(layer.at, last) + by, 0, last) });
  };
}
