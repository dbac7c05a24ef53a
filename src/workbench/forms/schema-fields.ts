import type * as v from "valibot";
import { choiceField, type Field, textField, textOf } from "../state/form.ts";

/** The parts of a valibot schema that decide how a value is edited. */
interface Shape {
  type: string;
  wrapped?: Shape;
  item?: Shape;
  entries?: Record<string, Shape>;
  options?: unknown[];
  pipe?: (Shape & { description?: string; metadata?: { format?: string } })[];
}

type Document = Record<string, unknown>;
type Path = (string | number)[];

/** Where a field's value belongs, and how its text is read. */
export interface Slot {
  path: Path;
  type: "string" | "number" | "boolean" | "json";
  /** Empty text leaves the value out. */
  optional: boolean;
}

export function descriptionOf(schema: unknown): string {
  const { pipe, wrapped } = schema as Shape;
  return pipe?.findLast((step) => step.description)?.description ?? (wrapped ? descriptionOf(wrapped) : "");
}

/** Such as `[{"name": …, "until": …}]`. */
function outlineOf({ item, entries, type }: Shape): string {
  if (item) return `[${outlineOf(item)}]`;
  const keys = entries ? Object.keys(entries) : type === "record" ? ["name"] : undefined;
  return keys ? `{${keys.map((key) => `"${key}": …`).join(", ")}}` : "…";
}

function fieldsAt(outer: Shape, value: unknown, path: Path): Field[] {
  const shape = outer.wrapped ?? outer;
  const help = descriptionOf(outer);
  if (shape.entries) {
    return Object.entries(shape.entries).flatMap(([key, entry]) =>
      fieldsAt(entry, (value as Document)?.[key], [...path, key]),
    );
  }
  if (shape.item?.type === "string") {
    const item = { type: "optional", wrapped: shape.item };
    const fields = [...((value as string[]) ?? []), undefined].flatMap((text, at) =>
      fieldsAt(item, text, [...path, at]),
    );
    return fields.map((field) => ({ ...field, help: field.help || help }));
  }
  const name = path
    .map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`))
    .join("")
    .slice(1);
  const optional = outer.wrapped !== undefined && value !== "";
  const slot = (type: Slot["type"]): Slot => ({ path, type, optional });
  if (shape.type === "boolean") {
    return [
      {
        ...choiceField(name, ["no", "yes"], value ? "yes" : "no", help),
        slot: { ...slot("boolean"), optional: optional && value !== false },
      },
    ];
  }
  if (shape.type === "picklist") {
    const choices = [...(optional ? [""] : []), ...(shape.options as string[])];
    return [{ ...choiceField(name, choices, (value as string) ?? choices[0], help), slot: slot("string") }];
  }
  const type = shape.type === "string" || shape.type === "number" ? shape.type : "json";
  const text = value === undefined ? "" : type === "json" ? JSON.stringify(value) : String(value);
  const pattern = shape.pipe?.some((step) => step.metadata?.format === "regex");
  return [
    {
      ...textField(name, text, type === "json" ? `${help}. JSON, as ${outlineOf(shape)}` : help),
      pattern,
      slot: slot(type),
    },
  ];
}

/** A field for every value that `schema` allows, so a new action or setting needs no form of its own. */
export function fieldsOf(schema: v.GenericSchema, document: object, without: string[]): Field[] {
  const entries = Object.entries((schema as unknown as Shape).entries ?? {}).filter(([key]) => !without.includes(key));
  return fieldsAt({ type: "object", entries: Object.fromEntries(entries) }, document, []);
}

/** Text that does not parse stays text, and the schema then says what it expected. */
function parsed(text: string, { type, optional }: Slot): unknown {
  if (type === "boolean") return text === "yes" || (optional ? undefined : false);
  if (text === "" && (optional || type !== "string")) return undefined;
  if (type === "string") return text;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function put(target: Document, [key = "", ...rest]: Path, value: unknown): void {
  if (rest.length === 0) target[key] = value;
  else if (typeof rest[0] === "number") target[key] = [...((target[key] as unknown[]) ?? []), value];
  else {
    target[key] ??= {};
    put(target[key] as Document, rest, value);
  }
}

/** The document that the fields spell out. */
export function documentOf(fields: readonly Field[]): Document {
  const document: Document = {};
  for (const field of fields) {
    const value = field.slot && parsed(textOf(field), field.slot);
    if (field.slot && value !== undefined) put(document, field.slot.path, value);
  }
  return document;
}
