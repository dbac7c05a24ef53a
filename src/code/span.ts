import type { Node } from "web-tree-sitter";

/** A stretch of source: offsets, and the rows (from 0) that it starts and ends on. */
export interface Span {
  start: number;
  end: number;
  first: number;
  last: number;
}

export function spanOf(node: Node): Span {
  const { row, column } = node.endPosition;
  const first = node.startPosition.row;
  return { start: node.startIndex, end: node.endIndex, first, last: column === 0 && row > first ? row - 1 : row };
}

/** Puts a span before those inside it. */
export function inSourceOrder(a: Span, b: Span): number {
  return a.start - b.start || b.end - a.end;
}

/** Those that lie in no other, in source order. */
export function outermost<T extends Span>(spans: T[]): T[] {
  let reached = 0;
  return spans.sort(inSourceOrder).filter(({ start, end }) => {
    if (start < reached) return false;
    reached = end;
    return true;
  });
}

/** The position of the first of some ordered spans that starts at or after `offset`. */
export function firstFrom(spans: readonly { start: number }[], offset: number): number {
  let low = 0;
  for (let high = spans.length; low < high;) {
    const middle = (low + high) >>> 1;
    if ((spans[middle] as Span).start < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Whether one of the ordered spans `inner` starts in `span`. */
export function holdsAny(span: Span, inner: Span[]): boolean {
  return (inner[firstFrom(inner, span.start)]?.start ?? span.end) < span.end;
}

/** Whether `offset` lies in one of some ordered spans that do not overlap. */
export function liesIn(offset: number, outer: Span[]): boolean {
  return offset < (outer[firstFrom(outer, offset + 1) - 1]?.end ?? 0);
}
