import { findFlag, resultAt } from "../preview/pages.ts";
import { lineCount } from "../preview/raw-text.ts";
import { clamp, layoutOf } from "./layout.ts";
import { blockAt, cursorLine, type Row, removedRun, rowsBeyond, viewportOf } from "./rows.ts";
import { notify, type Reducer, type State, withView } from "./state.ts";

/** Rows kept between the cursor and the edge. */
const MARGIN = 2;
/** A line and part beyond any output: a cursor here follows a running command. */
export const THE_END = { line: Number.MAX_SAFE_INTEGER, part: Number.MAX_SAFE_INTEGER };

function placed(state: State, { line, part }: Row, row: number): State {
  return withView(state, { cursor: { line, part }, row });
}

/** Moves the cursor by rows. With `scroll` it keeps its place on the screen and the text moves. */
export function moveCursor(by: number, scroll = false): Reducer {
  return (state) => {
    const { rows, at, columns } = viewportOf(state);
    const passed = rowsBeyond(state, rows[at] as Row, by > 0 ? 1 : -1, Math.abs(by), columns);
    const target = passed.at(-1);
    if (!target) return state;
    const margin = Math.min(MARGIN, Math.floor((rows.length - 1) / 2));
    const row =
      by > 0
        ? Math.min(at + passed.length, Math.max(at, layoutOf(state).paneRows - 1 - margin))
        : Math.max(at - passed.length, Math.min(at, margin));
    return placed(state, target, scroll ? at : row);
  };
}

export function selectRow(index: number): Reducer {
  return (state) => {
    const row = viewportOf(state).rows[index];
    return row ? placed(state, row, index) : state;
  };
}

/** Puts the cursor on a line, opening its run if that is collapsed, and scrolls only if it is out of view. */
export function jumpTo(target: number): Reducer {
  return (state) => {
    const line = clamp(target, 0, lineCount(state.source.text) - 1);
    const { rows, columns } = viewportOf(state);
    const hidden = blockAt(state, line, columns)[0]?.collapsed;
    const visible = rows.findIndex((row) => row.line === line);
    return withView(state, {
      cursor: { line, part: 0 },
      row: visible < 0 ? Math.floor(layoutOf(state).paneRows / 3) : visible,
      expanded: hidden ? [...state.view.expanded, line] : state.view.expanded,
    });
  };
}

export function jumpToFlag(flag: number, step: 1 | -1, noun: string): Reducer {
  return (state) => {
    const line = findFlag(state.pages, cursorLine(state) + step, step, flag);
    return line < 0 ? notify(state, `No ${noun} ${step > 0 ? "below" : "above"}`) : jumpTo(line)(state);
  };
}

/** Goes to the next search hit, round the end if need be. A `step` of 0 accepts the cursor's own line. */
export function jumpToHit(step: 1 | 0 | -1): Reducer {
  return (state) => {
    const { hits, query } = state.search;
    if (!hits) return state;
    const from = cursorLine(state) + step;
    const hit =
      step < 0
        ? (hits.findLast((line) => line <= from) ?? hits.at(-1))
        : (hits.find((line) => line >= from) ?? hits[0]);
    return hit === undefined ? notify(state, `Not found: ${query}`, "bad") : jumpTo(hit)(state);
  };
}

export function shiftBy(cells: number): Reducer {
  return (state) => {
    const lengths = viewportOf(state).rows.map(({ raw, output }) =>
      Math.max(raw?.text.length ?? 0, output?.text.length ?? 0),
    );
    return withView(state, { shift: clamp(state.view.shift + cells, 0, Math.max(...lengths) - 8) });
  };
}

export const toggleRun: Reducer = (state) => {
  const line = cursorLine(state);
  const run =
    removedRun(state, line) ??
    (resultAt(state.pages, line)?.cause.verdict === "folded" ? removedRun(state, line + 1) : undefined);
  if (!run) return notify(state, "No run of removed lines here");
  const others = state.view.expanded.filter((at) => at < run.start || at >= run.end);
  const open = !state.view.collapse || others.length < state.view.expanded.length;
  return withView(state, { collapse: true, expanded: open ? others : [...others, run.start] });
};

/** Tab visits the raw pane, the filtered pane and the rules in turn. */
export function cycleFocus(step: 1 | -1): Reducer {
  return (state) => {
    const at = state.focus === "rules" ? 2 : Number(state.view.side === "filtered");
    const next = (at + step + 3) % 3;
    const side = next === 1 ? "filtered" : "raw";
    return withView({ ...state, focus: next === 2 ? "rules" : "lines" }, { side });
  };
}
