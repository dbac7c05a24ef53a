import type { ReactNode } from "react";
import { isShown } from "../../engine/events.ts";
import { clip, fit, type Mark, marked, paintRange, reach, safe, spread, UNITS_A_CELL } from "../paint/cells.ts";
import { counted, number, titleBar } from "../paint/figures.ts";
import { changedWords, searchHits } from "../paint/highlights.ts";
import {
  accent,
  bad,
  bold,
  both,
  dim,
  good,
  inverse,
  italic,
  plain,
  removed,
  type Style,
  underline,
} from "../paint/theme.ts";
import { GLYPHS, glyphOf, styleOf } from "../paint/verdicts.ts";
import { type Cause, type LineResult, resultAt } from "../preview/pages.ts";
import { lineCount, seenLine } from "../preview/raw-text.ts";
import { topLayer } from "../state/layers.ts";
import type { Layout } from "../state/layout.ts";
import { pinOn, pinText } from "../state/pins.ts";
import { type Columns, LINE_LIMIT, type Piece, type Row, viewportOf } from "../state/rows.ts";
import type { State } from "../state/state.ts";
import { pinsOf } from "../state/work.ts";
import { Rows } from "./Rows.tsx";

const MATCH = both(inverse, accent);
/** Reverse video on line after whole line would be a wall of colour. */
const LONG_MATCH = 24;
const WIDE_MATCH = both(underline, accent);
const REMARK = both(dim, italic);

/** A piece in at most `width` cells. */
function paintPiece(piece: Piece, marks: Mark[], base: Style, width: number, shift: number): string {
  const line = marked(piece.text.slice(0, piece.end ?? UNITS_A_CELL * (shift + width)), marks);
  if (piece.end !== undefined) return paintRange(line, piece.start, piece.end, base);
  const start = shift > 0 ? reach(line.text, 0, shift) : 0;
  const end = reach(line.text, start, width);
  if (end === line.text.length && end >= piece.text.length) return paintRange(line, start, end, base);
  return paintRange(line, start, reach(line.text, start, width - 1), base) + dim("…");
}

interface Painting {
  state: State;
  row: Row;
  result: LineResult | undefined;
  seen: string;
  columns: Columns;
}

function wordsChanged({ result, seen }: Painting): ReturnType<typeof changedWords> & { line?: string } {
  if (result?.cause.verdict !== "rewritten") return { raw: [], output: [] };
  const line = result.output.split("\n", 1)[0] ?? "";
  return { ...changedWords(seen, line), line };
}

function rawCell(painting: Painting): string {
  const { state, row, result, seen, columns } = painting;
  if (row.collapsed) return clip(REMARK(`${counted(row.span, "more line")}`), columns.raw);
  if (!row.raw) return "";
  const matches = (state.matches?.ranges.get(seen) ?? []).map(([start, end]) => ({
    start,
    end,
    style: end - start > LONG_MATCH ? WIDE_MATCH : MATCH,
  }));
  const marks = [
    ...(row.raw.text === seen ? [...wordsChanged(painting).raw, ...matches] : []),
    ...searchHits(row.raw.text, state.search.query),
  ];
  const base =
    !result || isShown(result.cause.verdict) ? plain : result.cause.lost ? bad : removed(styleOf(result.cause));
  return paintPiece(row.raw, marks, base, columns.raw, state.view.shift);
}

function outputCell(painting: Painting): string {
  const { state, row, result, columns } = painting;
  if (!row.output) return "";
  const words = wordsChanged(painting);
  const marks = [
    ...(words.line === row.output.text ? words.output : []),
    ...searchHits(row.output.text, state.search.query),
  ];
  const summary = columns.mode !== "filtered" && result && !isShown(result.cause.verdict);
  return paintPiece(row.output, marks, summary ? styleOf(result.cause) : plain, columns.output, state.view.shift);
}

/** A removed line that merely holds a pinned text is not marked, as long as the output has that text elsewhere. */
function pinMark({ state, row, result, seen }: Painting): string {
  const pins = pinsOf(state);
  const kind = pinOn(pins, seen);
  if (!kind) return " ";
  const broken = state.counts?.brokenPins.filter((pin) => pin.kind === kind).map(({ text }) => text);
  if (pinOn({ [kind]: broken }, seen)) return bad(GLYPHS[kind][0]);
  const incidental =
    kind === "mustStay" && result && !isShown(result.cause.verdict) && !pins[kind]?.includes(pinText(state, row.line));
  return incidental ? " " : good(GLYPHS[kind][0]);
}

function gutter(painting: Painting, current: boolean): string {
  const { row, result, columns } = painting;
  const continued = (row.raw ?? row.output)?.start ? "↪" : columns.mode === "unified" && row.output ? "→" : " ";
  const digits = (row.part > 0 || row.collapsed ? "" : String(row.line + 1)).padStart(columns.digits);
  const glyph = row.collapsed ? "⋮" : row.part > 0 ? continued : result ? glyphOf(result.cause) : " ";
  const pinned = row.part > 0 || row.collapsed ? " " : pinMark(painting);
  return `${current ? both(bold, accent)(`▌${digits}`) : ` ${dim(digits)}`}${pinned}${(result ? styleOf(result.cause) : dim)(glyph)} `;
}

/** Names the rule where a run of its lines begins, if the row has room. */
function ruleTag({ row, result, seen }: Painting, above: Cause | undefined): string {
  const cause = result?.cause;
  if (
    !cause ||
    seen.trim() === "" ||
    row.part > 0 ||
    row.output ||
    row.collapsed ||
    isShown(cause.verdict) ||
    cause.rule === above?.rule
  )
    return "";
  return both(italic, styleOf(cause))(safe(cause.rule));
}

function paintRow(painting: Painting, current: boolean, above: Cause | undefined): string {
  const { state, row, columns } = painting;
  const active = current && state.focus === "lines" && !topLayer(state);
  const cell = (side: "raw" | "filtered", text: string, width: number): string =>
    active && (columns.mode !== "split" || side === state.view.side) ? cursorBar(fit(text, width)) : fit(text, width);
  const start = gutter(painting, current);
  if (columns.mode !== "split")
    return start + cell("raw", row.output ? outputCell(painting) : rawCell(painting), columns.raw);
  const right = row.output ? outputCell(painting) : spread("", `${ruleTag(painting, above)} `, columns.output);
  const divider = ` ${dim("│")}${row.output?.start ? dim("↪") : " "}`;
  return start + cell("raw", rawCell(painting), columns.raw) + divider + cell("filtered", right, columns.output);
}

/** Reverse video reads on any background. Inside it, what was highlighted is underlined. */
function cursorBar(styled: string): string {
  const pieces = styled.split(/\x1b\[2?7m/).map(Bun.stripANSI);
  return inverse(pieces.map((piece, at) => (at % 2 === 1 ? underline(piece) : piece)).join(""));
}

function titles(state: State, { panesWidth }: Layout, columns: Columns): string {
  const { source, view, counts, outcome, focus } = state;
  const size = (lines: number | undefined, tokens: number | undefined): string =>
    dim(
      [lines === undefined ? "" : counted(lines, "line"), tokens === undefined ? "" : `${number(tokens)} tokens`]
        .filter(Boolean)
        .join(" · "),
    );
  const focused = (side: string): boolean => focus === "lines" && (view.side === side || columns.mode !== "split");
  const [rawSize, outputSize] = [
    size(lineCount(source.text), counts?.raw),
    size(outcome?.outputLines, counts?.filtered),
  ];
  const [raw, output] = [view.escapes ? "Raw, with escapes" : "Raw", source.comparison?.title ?? "Filtered"];
  if (columns.mode === "unified") return titleBar(`${raw} → ${output}`, rawSize, panesWidth, focused("raw"));
  if (columns.mode === "filtered") return titleBar(output, outputSize, panesWidth, focused("filtered"));
  const left = panesWidth - columns.output - 2;
  return (
    titleBar(raw, rawSize, left, focused("raw")) +
    dim("┬") +
    titleBar(output, outputSize, columns.output + 1, focused("filtered"))
  );
}

export function Panes({ state, layout }: { state: State; layout: Layout }): ReactNode {
  const { rows, at, columns } = viewportOf(state);
  const { text, running } = state.source;
  const painted = rows.map((row, index) => {
    const painting = {
      state,
      row,
      columns,
      result: resultAt(state.pages, row.line),
      seen: seenLine(text, row.line, LINE_LIMIT),
    };
    return paintRow(painting, index === at, index > 0 ? resultAt(state.pages, row.line - 1)?.cause : undefined);
  });
  const rawWidth = layout.panesWidth - columns.output - 2;
  const beside = (left: string): string => (columns.mode === "split" ? fit(left, rawWidth) + dim("│") : left);
  const body = text.bytes.length > 0 ? painted : [beside(REMARK(running ? "  Waiting for output…" : "  No output."))];
  const blank = beside("");
  const filled = Array.from({ length: layout.paneRows }, (_, index) => body[index] ?? blank);
  return <Rows rows={[titles(state, layout, columns), ...filled]} width={layout.panesWidth} />;
}
