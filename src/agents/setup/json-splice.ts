/**
 * Adds and removes one member of a JSON text with comments. jsonc-parser finds the places; its own `modify` is not
 * used because it reformats the neighbouring lines and drops comments beside a removed member.
 */
import { createScanner, type Node } from "jsonc-parser/lib/esm/main.js";
import { lineEndingOf } from "./edit.ts";

const endOf = (node: Node): number => node.offset + node.length;

/** Where the comma is, if one is the next token from `from`. */
function commaAfter(text: string, from: number): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(from);
  scanner.scan();
  const at = scanner.getTokenOffset();
  return text[at] === "," ? at : undefined;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
}

/** Appends a value to an array, or under `key` to an object, laid out as its neighbours are. */
export function appendMember(text: string, container: Node, key: string | undefined, value: unknown): string {
  const ending = lineEndingOf(text);
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const last = container.children?.at(-1);
  const close = endOf(container) - 1;
  const at = text.slice(0, close).trimEnd().length;
  const inline = last !== undefined && !text.slice(container.offset, close).includes("\n");
  const outer = indentAt(text, container.offset);
  const lead = inline ? " " : ending + outer + unit;
  const json = JSON.stringify(value, null, inline ? "" : unit).replaceAll("\n", lead);
  const member = lead + (key === undefined ? json : `${JSON.stringify(key)}: ${json}`);
  if (!last)
    return text.slice(0, at) + member + (text.slice(at, close).includes("\n") ? "" : ending + outer) + text.slice(at);
  if (commaAfter(text, endOf(last)) !== undefined) return `${text.slice(0, at)}${member},${text.slice(at)}`;
  return `${text.slice(0, endOf(last))},${text.slice(endOf(last), at)}${member}${text.slice(at)}`;
}

/** Removes an element or a property, with its comma and the space before it. Comments around it stay. */
export function removeMember(text: string, member: Node): string {
  const siblings = member.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const own = commaAfter(text, endOf(member));
  const before = text.slice(0, member.offset);
  const after = own === undefined ? text.slice(endOf(member)) : text.slice(endOf(member), own) + text.slice(own + 1);
  // A line comment before the member still needs its line ending.
  const kept =
    before.slice(before.trimEnd().length).includes("\n") && !/^\r?\n/.test(after) ? before : before.trimEnd();
  const comma = own === undefined && previous ? commaAfter(text, endOf(previous)) : undefined;
  return comma === undefined ? kept + after : kept.slice(0, comma) + kept.slice(comma + 1) + after;
}
