import { marked, wrapOffsets } from "../paint/cells.ts";
import { coveredLines, findFlag, resultAt, SPEAKS, STANDS } from "../preview/pages.ts";
import { lineCount, rawLine, seenLine } from "../preview/raw-text.ts";
import { topForm } from "./form.ts";
import { clamp, layoutOf, type PaneMode } from "./layout.ts";
import type { Position, State } from "./state.ts";

/** How much of one line is drawn. */
export const LINE_LIMIT = 16_384;
/** The lines of a removed run that stay in view when it is collapsed. */
const RUN_HEAD = 2;
const SHORTEST_COLLAPSED = RUN_HEAD + 3;

/** One row's share of a line. Offsets are into the line with its tabs expanded; without wrapping there is no `end`. */
export interface Piece {
  text: string;
  start: number;
  end?: number;
}

export interface Row extends Position {
  /** The raw lines that its block stands for. */
  span: number;
  /** It stands for a collapsed run of removed lines. */
  collapsed?: boolean;
  raw?: Piece;
  output?: Piece;
}

/** The cells of the panes' parts. */
export interface Columns {
  mode: PaneMode;
  digits: number;
  raw: number;
  output: number;
}

function columnsOf(state: State): Columns {
  const { mode, panesWidth } = layoutOf(state);
  const digits = Math.max(3, String(lineCount(state.source.text)).length);
  const text = panesWidth - digits - 4;
  if (mode !== "split") return { mode, digits, raw: text, output: text };
  const output = Math.floor((text - 3) / 2);
  return { mode, digits, raw: text - 3 - output, output };
}

/** The run of removed lines around `line`, if it is long enough to collapse. `end` is exclusive. */
export function removedRun({ pages }: State, line: number): { start: number; end: number } | undefined {
  if ((resultAt(pages, line)?.flags ?? STANDS) & STANDS) return undefined;
  const start = findFlag(pages, line, -1, STANDS) + 1;
  const next = findFlag(pages, line, 1, STANDS);
  const end = next < 0 ? coveredLines(pages) : next;
  return end - start >= SHORTEST_COLLAPSED ? { start, end } : undefined;
}

function collapsedAt(state: State, line: number): Row | undefined {
  // While a rule is tried out, the lines it takes are what the user wants to see.
  if (!state.view.collapse || topForm(state)?.trial) return undefined;
  const run = removedRun(state, line);
  if (!run || line < run.start + RUN_HEAD || state.view.expanded.some((at) => at >= run.start && at < run.end)) {
    return undefined;
  }
  return { line: run.start + RUN_HEAD, part: 0, span: run.end - run.start - RUN_HEAD, collapsed: true };
}

function piecesOf(text: string, width: number, wrap: boolean): Piece[] {
  const shown = text.slice(0, LINE_LIMIT);
  if (!wrap) return [{ text: shown, start: 0 }];
  const expanded = marked(shown).text;
  return wrapOffsets(expanded, width).map((start, at, all) => ({
    text: shown,
    start,
    end: all[at + 1] ?? expanded.length,
  }));
}

function outputPieces(state: State, line: number, width: number): Piece[] {
  const output = resultAt(state.pages, line)?.output;
  const lines = output ? output.replace(/\n$/, "").split("\n") : [];
  return lines.flatMap((text) => piecesOf(text, width, state.view.wrap));
}

/** In the filtered view, a line with output stands for the silent lines after it too. */
function spokenBlock(state: State, line: number, width: number): Row[] {
  const { pages } = state;
  const before = findFlag(pages, line, -1, SPEAKS);
  const speaker = before < 0 ? findFlag(pages, line, 1, SPEAKS) : before;
  if (speaker < 0) return [{ line: 0, part: 0, span: Math.max(1, lineCount(state.source.text)) }];
  const start = findFlag(pages, speaker - 1, -1, SPEAKS) < 0 ? 0 : speaker;
  const next = findFlag(pages, speaker + 1, 1, SPEAKS);
  const span = (next < 0 ? lineCount(state.source.text) : next) - start;
  return outputPieces(state, speaker, width).map((output, part) => ({ line: start, part, span, output }));
}

/** The rows of the block that holds `line`: one raw line with its output, or a collapsed run. Never empty. */
export function blockAt(state: State, line: number, { mode, ...width }: Columns): Row[] {
  if (mode === "filtered" && resultAt(state.pages, line)) return spokenBlock(state, line, width.output);
  const collapsed = collapsedAt(state, line);
  if (collapsed) return [collapsed];
  const { text } = state.source;
  const raw = state.view.escapes
    ? rawLine(text, line, LINE_LIMIT).replace(/\n$/, "")
    : seenLine(text, line, LINE_LIMIT);
  const left = piecesOf(raw, width.raw, state.view.wrap);
  const right = outputPieces(state, line, width.output);
  if (mode === "split") {
    const length = Math.max(left.length, right.length);
    return Array.from({ length }, (_, part) => ({ line, part, span: 1, raw: left[part], output: right[part] }));
  }
  const repeated = right[0]?.text === raw;
  const further = right.findIndex((piece, at) => at > 0 && piece.start === 0);
  const beneath = repeated ? right.slice(further < 0 ? right.length : further) : right;
  const sides = [...left.map((piece) => ({ raw: piece })), ...beneath.map((piece) => ({ output: piece }))];
  return sides.map((side, part) => ({ line, part, span: 1, ...side }));
}

/** Up to `count` rows on one side of `from`, nearest first. */
export function rowsBeyond(state: State, from: Row, step: 1 | -1, count: number, columns: Columns): Row[] {
  const total = lineCount(state.source.text);
  const own = blockAt(state, from.line, columns);
  let rows = step > 0 ? own.slice(from.part + 1) : own.slice(0, from.part).reverse();
  for (let edge = from; rows.length < count;) {
    const line = step > 0 ? edge.line + edge.span : edge.line - 1;
    if (line < 0 || line >= total) break;
    const block = blockAt(state, line, columns);
    edge = block[0] as Row;
    rows = rows.concat(step > 0 ? block : block.reverse());
  }
  return rows.slice(0, count);
}

export interface Viewport {
  rows: Row[];
  /** Which of them has the cursor. */
  at: number;
  columns: Columns;
}

/**
 * The rows on screen. They are laid out from the cursor, so it keeps its line and its place on the screen through
 * edits, toggles and resizes, and the work does not depend on the length of the output.
 */
export function viewportOf(state: State): Viewport {
  const columns = columnsOf(state);
  const { paneRows } = layoutOf(state);
  const block = blockAt(state, cursorLine(state), columns);
  const cursor = block[Math.min(state.view.cursor.part, block.length - 1)] as Row;
  const wanted = clamp(state.view.row, 0, paneRows - 1);
  let above = rowsBeyond(state, cursor, -1, wanted, columns);
  const below = rowsBeyond(state, cursor, 1, paneRows - 1 - above.length, columns);
  const spare = paneRows - 1 - below.length;
  if (spare > above.length && above.length === wanted) above = rowsBeyond(state, cursor, -1, spare, columns);
  return { rows: [...above.toReversed(), cursor, ...below], at: above.length, columns };
}

/** The raw line under the cursor, counted from 0. */
export function cursorLine({ view, source }: State): number {
  return clamp(view.cursor.line, 0, lineCount(source.text) - 1);
}
