import type { RuleOf } from "../../profile.ts";
import type { Stage } from "../../stage.ts";
import type { ActionContext } from "../context.ts";
import { atEnd, FailureWatch, joined, leaveOut, notes } from "./held-output.ts";
import { compileTemplate } from "./template-syntax.ts";
import { display, isRecord } from "./template-values.ts";

/** Undefined for text that is not JSON. */
export function parsedJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Replaces output that is one JSON document with the lines that `describe` gives, if it gives any. */
function replaceDocument({ claim, run }: ActionContext, describe: (document: unknown) => string[] | undefined): Stage {
  return atEnd((own, held) => {
    const document = parsedJson(joined(own));
    const lines = document === undefined ? undefined : describe(document);
    if (!lines || !new FailureWatch(run).allows(lines.join("\n"))) return held;
    leaveOut(own, claim);
    return held.concat(notes(lines, claim));
  });
}

export function extract({ fields, text }: RuleOf<"extract">, context: ActionContext): Stage {
  return replaceDocument(context, (document) => {
    if (!isRecord(document)) return undefined;
    const found = fields.filter((field) => Object.hasOwn(document, field)).map((field) => [field, document[field]]);
    if (text === undefined) return found.map(([field, value]) => `${field}: ${display(value)}`);
    return compileTemplate(text)(Object.fromEntries(found)).split("\n");
  });
}

/** An array is described by its first item. */
function outline(value: unknown, level: number, depth: number): string {
  if (level >= depth) return "...";
  if (Array.isArray(value)) return `[${value.length > 0 ? outline(value[0], level, depth) : ""}]`;
  if (!isRecord(value)) return value === null ? "null" : typeof value === "boolean" ? "bool" : typeof value;
  const indent = "  ".repeat(level);
  const members = Object.entries(value).map(
    ([key, member]) => `${indent}  ${key}: ${outline(member, level + 1, depth)}`,
  );
  return members.length === 0 ? "{}" : `{\n${members.sort().join("\n")}\n${indent}}`;
}

export function shape({ depth = 3 }: RuleOf<"shape">, context: ActionContext): Stage {
  return replaceDocument(context, (document) => outline(document, 0, depth).split("\n"));
}
