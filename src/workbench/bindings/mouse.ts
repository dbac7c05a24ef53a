import { type Action, reduce } from "../bench.ts";
import { isList, itemsOf, type List, topLayer, withTop } from "../state/layers.ts";
import { HEADER_ROWS, layoutOf } from "../state/layout.ts";
import { ledgerWindow, moveRuleCursor, selectRule } from "../state/ledger.ts";
import { listWindow, moveInLayer } from "../state/lists.ts";
import { moveCursor, selectRow, toggleRun } from "../state/moves.ts";
import { viewportOf } from "../state/rows.ts";
import { type Reducer, withView } from "../state/state.ts";
import type { MouseReport } from "../terminal/keys.ts";
import { openItem } from "./layers.ts";

const WHEEL_ROWS = 3;

/** `row` counts from the title of what was clicked. */
function clickLine(column: number, row: number): Reducer {
  return (state) => {
    const { rows, columns } = viewportOf(state);
    if (!rows[row - 1]) return state;
    const right = column > layoutOf(state).panesWidth - columns.output - 2;
    const side = columns.mode === "split" ? (right ? "filtered" : "raw") : state.view.side;
    const selected = selectRow(row - 1)(withView({ ...state, focus: "lines" }, { side }));
    return rows[row - 1]?.collapsed ? toggleRun(selected) : selected;
  };
}

function clickRule(row: number): Reducer {
  return (state) => {
    const { above, start, entries } = ledgerWindow(state);
    const entry = row >= above ? entries[start + row - above] : undefined;
    return entry ? selectRule(entry.name)({ ...state, focus: "rules" }) : state;
  };
}

/** A click selects an item, and a second opens it. */
function clickItem(list: List, row: number): Action {
  return (bench) => {
    const { preface, start, rows } = listWindow(bench.state, list);
    const at = start + row - 1 - preface.length;
    if (at < start || at >= start + rows || !itemsOf(bench.state, list)[at]) return;
    return at === list.at ? openItem(bench) : bench.update((state) => withTop(state, { ...list, at }));
  };
}

/** Acts on whatever is under the pointer. */
export function pointAt({ kind, column, row: screenRow }: MouseReport): Action {
  return (bench) => {
    const { state } = bench;
    const { panesWidth, paneRows, body } = layoutOf(state);
    const layer = topLayer(state);
    const row = screenRow - HEADER_ROWS;
    if (row < 0 || row >= body) return;
    const covered = layer !== undefined && layer.kind !== "form" && !layer.docked;
    const below = !covered && row > paneRows;
    const within = below ? row - paneRows - 1 : row;
    const by = kind === "wheel-up" ? -1 : 1;
    if (layer && (covered || below)) {
      if (kind !== "click") return bench.update(moveInLayer(isList(layer) ? by : by * WHEEL_ROWS));
      return isList(layer) ? clickItem(layer, within)(bench) : undefined;
    }
    if (below || column >= panesWidth)
      return layer
        ? undefined
        : reduce(kind === "click" ? clickRule(within) : (now) => moveRuleCursor(by)({ ...now, focus: "rules" }))(bench);
    bench.update(kind === "click" ? clickLine(column, row) : moveCursor(by * WHEEL_ROWS, true));
  };
}
