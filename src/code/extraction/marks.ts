import type { Node, QueryMatch } from "web-tree-sitter";
import { type Span, spanOf } from "../span.ts";
import { type ImportMark, importMarkOf } from "./imports.ts";

/** Everything that the patterns of a query say about one declared name. */
export interface Declared {
  name: string;
  at: number;
  row: number;
  /** A kind of definition, `parameter` for a name that is always local, or `outer` for one that is not. */
  kind?: string;
  /** The place of the pattern that gave the kind. The earliest wins. */
  rank: number;
  span?: Span;
  /** The offset from which a local name is visible; everywhere in its scope if absent. */
  after?: number;
  type?: string;
  value?: string;
  owner?: string;
  /** It holds the member of its own name, taken from `value`. */
  taken?: true;
}

/** The captures of a symbols query as plain values. Numbers are offsets in the text. */
export interface Marks {
  declared: Map<number, Declared>;
  scopes: Span[];
  ignored: Span[];
  /** Comments and attributes that have their lines to themselves. */
  preambles: Span[];
  imports: ImportMark[];
  /** Where names are used, with their rows. */
  references: Map<number, number>;
  /** The expression before each member. */
  receivers: Map<number, { text: string; at: number }>;
  /** Where the expressions end that are called. */
  calls: Set<number>;
  bases: { text: string; at: number }[];
  exported: Set<number>;
}

export type Captures = Record<string, Node | undefined>;

const DEFINITION = "definition.";

function declare(marks: Marks, match: QueryMatch, captures: Captures, textOf: (node: Node) => string): void {
  const node = captures.name ?? captures.parameter ?? captures.variable ?? captures.outer;
  if (!node) return;
  const declared = marks.declared.getOrInsertComputed(node.startIndex, (at) => ({
    name: textOf(node),
    at,
    row: node.startPosition.row,
    rank: Number.POSITIVE_INFINITY,
  }));
  const definition = match.captures.find(({ name }) => name.startsWith(DEFINITION));
  const kind =
    definition?.name.slice(DEFINITION.length) ?? ["parameter", "variable", "outer"].find((role) => captures[role]);
  const rank = match.setProperties && "preferred" in match.setProperties ? -1 : match.patternIndex;
  if (kind && rank < declared.rank)
    Object.assign(declared, { kind, rank, span: definition && spanOf(definition.node) });
  if (match.setProperties && "member" in match.setProperties) declared.taken = true;
  if (captures.after) declared.after = captures.after.endIndex;
  if (captures.type) declared.type = textOf(captures.type);
  if (captures.value) declared.value = textOf(captures.value);
  declared.owner ??= captures.owner ? textOf(captures.owner) : (match.setProperties?.owner ?? undefined);
}

function startsLine(node: Node, text: string): boolean {
  const { column } = node.startPosition;
  return column < 200 && text.slice(node.startIndex - column, node.startIndex).trim() === "";
}

export function marksOf(matches: QueryMatch[], text: string): Marks {
  const marks: Marks = {
    declared: new Map(),
    scopes: [],
    ignored: [],
    preambles: [],
    imports: [],
    references: new Map(),
    receivers: new Map(),
    calls: new Set(),
    bases: [],
    exported: new Set(),
  };
  const textOf = (node: Node): string => text.slice(node.startIndex, node.endIndex);
  for (const match of matches) {
    const first = match.captures[0];
    if (first?.name === "reference") {
      marks.references.set(first.node.startIndex, first.node.startPosition.row);
      continue;
    }
    const captures: Captures = {};
    for (const { name, node } of match.captures) captures[name] = node;
    const { member, receiver, call, scope, ignore, preamble, exported, extends: base } = captures;
    if (member && receiver) {
      marks.references.set(member.startIndex, member.startPosition.row);
      marks.receivers.set(member.startIndex, { text: textOf(receiver), at: receiver.startIndex });
    } else if (call) marks.calls.add(call.endIndex);
    else if (scope) marks.scopes.push(spanOf(scope));
    else if (base) marks.bases.push({ text: textOf(base), at: base.startIndex });
    else if (preamble) {
      if (startsLine(preamble, text)) marks.preambles.push(spanOf(preamble));
    } else {
      if (ignore) marks.ignored.push(spanOf(ignore));
      if (exported) marks.exported.add(exported.startIndex);
      const imported = importMarkOf(captures, match.setProperties ?? {}, textOf);
      if (imported) marks.imports.push(imported);
      declare(marks, match, captures, textOf);
    }
  }
  return marks;
}
