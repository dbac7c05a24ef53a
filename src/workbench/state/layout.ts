import { widthOf } from "../paint/cells.ts";
import { isList, isPager, topLayer } from "./layers.ts";
import type { State } from "./state.ts";

export const HEADER_ROWS = 2;
const FOOTER_ROWS = 2;
/** Below this width there is one column. */
const TWO_PANES = 100;
/** From this width the rules stand beside the panes. */
const SIDEBAR = 180;
/** A form's title and its two rows of remarks. */
export const FORM_FRAME = 3;
/** The rows for the selected item's details in a list beneath the panes. */
export const DOCKED_DETAIL = 2;

/** `unified` shows raw lines with their rewrites beneath; `filtered` shows only what the agent reads. */
export type PaneMode = "split" | "unified" | "filtered";

export interface Layout {
  /** Rows between header and footer. */
  body: number;
  mode: PaneMode;
  panesWidth: number;
  /** Rows of output, below the panes' titles. */
  paneRows: number;
  /** The width of the rule list beside the panes; 0 when it is beneath them. */
  sidebar: number;
  /** Rows of the form or list beneath the panes, with its title. */
  dock: number;
}

function dockRows(state: State, body: number, sidebar: number): number {
  const layer = topLayer(state);
  const half = Math.ceil(body / 2);
  if (layer?.kind === "form") {
    return Math.min(Math.max(half, FORM_FRAME + 1), FORM_FRAME + layer.fields.length + (layer.remarks?.length ?? 0));
  }
  if (isList(layer) && layer.docked) return clamp(layer.items(state).length + 1 + DOCKED_DETAIL, 5, half);
  if (isPager(layer) && layer.docked) {
    const rows = layer.lines(state).reduce((sum, line) => sum + Math.ceil(widthOf(line) / (state.size.columns - 2)), 0);
    return Math.min(half, rows + 1);
  }
  if (sidebar > 0) return 0;
  return state.focus === "rules" ? half : Math.min(9, Math.floor(body / 4) + 1);
}

export function layoutOf(state: State): Layout {
  const { columns, rows } = state.size;
  // One row stays empty, because a frame of the terminal's full height is cleared each time on Windows.
  const body = rows - 1 - HEADER_ROWS - FOOTER_ROWS;
  const sidebar = columns >= SIDEBAR ? 46 : 0;
  const dock = dockRows(state, body, sidebar);
  const single = state.view.side === "filtered" ? "filtered" : "unified";
  const mode = columns < TWO_PANES || state.view.single ? single : "split";
  return { body, mode, panesWidth: columns - sidebar, paneRows: Math.max(1, body - dock - 1), sidebar, dock };
}

export function tooSmall({ size }: State): boolean {
  return size.columns < 40 || size.rows < 12;
}

/** The first item drawn when `rows` of `count` items fit, so that item `at` is near the middle. */
export function windowStart(at: number, count: number, rows: number): number {
  return clamp(at - Math.floor(rows / 2), 0, count - rows);
}

/** `low` wins if the range is empty. */
export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}
