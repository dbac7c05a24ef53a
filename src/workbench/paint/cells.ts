import { printable } from "../../platform/printable.ts";
import { plain, type Style } from "./theme.ts";

/** A stretch of a text, in UTF-16 offsets, drawn in its own style. Where marks overlap the later wins. */
export interface Mark {
  start: number;
  end: number;
  style: Style;
}

/** Text that is safe to draw, with its marks. */
export interface Marked {
  text: string;
  marks: Mark[];
}

const ASCII = /^[ -~]*$/;
/** What `printable` lets through and a row cannot hold: tabs, line breaks, and the invisible characters that reorder text. */
const UNSAFE = /[\t\n\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;
const TAB_STOP = 8;
/** More UTF-16 units than any real text has for each cell it fills. */
export const UNITS_A_CELL = 8;

/** Replaces each control with a visible stand-in of the same length. All foreign text passes through here. */
export function safe(text: string): string {
  return printable(text).replace(UNSAFE, (found) => ({ "\t": "␉", "\n": "␊" })[found] ?? "\ufffd");
}

export const widthOf: (text: string) => number = Bun.stringWidth;

/** Makes a line safe and expands its tabs, moving the marks along. */
export function marked(text: string, marks: Mark[] = []): Marked {
  if (!text.includes("\t")) return { text: safe(text), marks };
  const [first = "", ...rest] = text.split("\t").map(safe);
  const shifts: [offset: number, added: number][] = [];
  let [expanded, offset, column] = [first, first.length, widthOf(first)];
  for (const piece of rest) {
    const spaces = TAB_STOP - (column % TAB_STOP);
    expanded += " ".repeat(spaces) + piece;
    shifts.push([offset, expanded.length - piece.length - offset - 1]);
    offset += piece.length + 1;
    column += spaces + widthOf(piece);
  }
  const moved = (at: number): number => at + (shifts.findLast(([tab]) => tab < at)?.[1] ?? 0);
  return { text: expanded, marks: marks.map((mark) => ({ ...mark, start: moved(mark.start), end: moved(mark.end) })) };
}

/** The offset at which `text`, read from `start`, has filled `width` cells without splitting a character. */
export function reach(text: string, start: number, width: number): number {
  if (ASCII.test(text.slice(start, start + width + 1))) return Math.min(text.length, start + width);
  const rest = text.slice(start, start + UNITS_A_CELL * (width + 1));
  const taken = Bun.sliceAnsi(rest, 0, width);
  return start + (widthOf(taken) > width ? Bun.sliceAnsi(rest, 0, width - 1) : taken).length;
}

/** Where each row begins when `text` is wrapped to `width` cells. */
export function wrapOffsets(text: string, width: number): number[] {
  const offsets = [0];
  for (let at = reach(text, 0, width); at < text.length; at = Math.max(at + 1, reach(text, at, width)))
    offsets.push(at);
  return offsets;
}

/** Draws `text` from `start` to `end`, giving `base` to what no mark covers. */
export function paintRange({ text, marks }: Marked, start: number, end: number, base: Style = plain): string {
  const inView = marks.filter((mark) => mark.end > start && mark.start < end);
  const edges = inView.flatMap((mark) => [Math.max(start, mark.start), Math.min(end, mark.end)]);
  let painted = "";
  let from = start;
  for (const to of [...edges.sort((a, b) => a - b), end]) {
    const style = inView.findLast((mark) => mark.start <= from && mark.end >= to)?.style ?? base;
    painted += style(text.slice(from, to));
    from = to;
  }
  return painted;
}

/** Cuts styled text to at most `width` cells, ending a cut with an ellipsis. */
export function clip(styled: string, width: number): string {
  if (width <= 0) return "";
  return widthOf(styled) <= width ? styled : `${Bun.sliceAnsi(styled, 0, width - 1)}…`;
}

/** Cuts or pads styled text to exactly `width` cells. */
export function fit(styled: string, width: number, filler = " "): string {
  const clipped = clip(styled, width);
  return clipped + filler.repeat(Math.max(0, width - widthOf(clipped)));
}

/** `left` and `right` at the two ends of a row; `left` gives way. */
export function spread(left: string, right: string, width: number): string {
  const end = clip(right, width);
  return end === "" ? fit(left, width) : fit(clip(left, width - widthOf(end) - 1), width - widthOf(end)) + end;
}

/** Breaks styled prose into rows. */
export function wrapped(styled: string, width: number): string[] {
  return Bun.wrapAnsi(styled, Math.max(1, width), { hard: true, trim: false }).split("\n");
}
