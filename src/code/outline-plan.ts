import type { Node, QueryMatch } from "web-tree-sitter";
import { holdsAny, inSourceOrder, liesIn, outermost, type Span, spanOf } from "./span.ts";

export interface Cut extends Span {
  kind: "body" | "comment";
}

/** What an outline does to a file. Every list is in source order. */
export interface OutlinePlan {
  /** Left out. They do not overlap. */
  cuts: Cut[];
  /** Put on one line. */
  joins: Span[];
  /** Declarations, whose first line is labelled with their whole range. */
  extents: Span[];
  /** Not understood, and so kept as written. */
  errors: Span[];
}

/** A value on one line is left out only when longer than this. */
const SHORT_VALUE = 100;

function errorsIn(root: Node): Span[] {
  const errors: Span[] = [];
  for (const pending = [root]; pending.length > 0;) {
    const node = pending.pop() as Node;
    const faulty = node.isError ? [] : node.children.filter((child) => child.hasError);
    if (faulty.length === 0 && node.hasError) errors.push(spanOf(node));
    for (const child of faulty) pending.push(child);
  }
  return errors.sort(inSourceOrder);
}

/** Decides from the captures of an outline query. A syntax error may hide declarations, so what holds one stays. */
export function planOutline(matches: QueryMatch[], root: Node): OutlinePlan {
  const captured = Map.groupBy(
    matches.flatMap((match) => match.captures),
    (capture) => capture.name,
  );
  const nodes = (name: string): Node[] => (captured.get(name) ?? []).map((capture) => capture.node);
  const open = new Set(nodes("open").map((node) => node.id));
  const intact = (node: Node): boolean => !open.has(node.id) && !node.hasError;
  const bodies = outermost(nodes("body").filter(intact).map(spanOf));
  const visible = (name: string): Node[] => nodes(name).filter((node) => !liesIn(node.startIndex, bodies));

  const signatures = visible("signature").map(spanOf).sort(inSourceOrder);
  const opened = [...signatures, ...visible("open").map(spanOf)].sort(inSourceOrder);
  const plain = (name: string): Span[] =>
    visible(name)
      .filter(intact)
      .map(spanOf)
      .filter((span) => !holdsAny({ ...span, start: span.start + Number(name === "join") }, opened));
  const bulk = plain("bulk").filter(({ start, end, first, last }) => last > first || end - start > SHORT_VALUE);
  const errors = root.hasError ? errorsIn(root) : [];
  const comments = visible("comment").filter((node) => intact(node) && !liesIn(node.startIndex, errors));
  const cuts = [
    ...comments.map((node): Cut => ({ ...spanOf(node), kind: "comment" })),
    ...[...bodies, ...bulk].map((span): Cut => ({ ...span, kind: "body" })),
  ];
  const extents = [...signatures, ...visible("extent").map(spanOf)];
  return { cuts: outermost(cuts), joins: outermost(plain("join")), extents, errors };
}
