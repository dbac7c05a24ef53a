import { type Definition, type FileFacts, isDeclaration, type Reference } from "../facts.ts";

/** One file's facts in the form that the store keeps. Being mostly text, it passes cheaply between threads. */
export interface Rows {
  definitions: string;
  /** What other files may look for: names, each with that of its owner or "". */
  offers: [name: string, owner: string][];
  uses: [name: string, references: string][];
}

type PackedReference = [Reference["kind"], line: number, within?: number | null, path?: Reference["path"]];

/** A list without its absent last items. Reading the index is mostly reading these, so they carry no field names. */
function packed(fields: unknown[]): unknown[] {
  return fields.slice(0, fields.findLastIndex((field) => field !== undefined) + 1);
}

function packDefinition(one: Definition): unknown[] {
  const { name, kind, line, first, last, scope, parent, owner, ownerName, type, bases, exported, module, imported } =
    one;
  return packed([
    name,
    kind,
    line,
    first,
    last,
    scope,
    parent,
    owner,
    ownerName,
    type,
    bases,
    exported,
    module,
    imported,
  ]);
}

/** The definitions in a row, each pointing at `file`. */
export function unpackDefinitions<File>(text: string, file: File): (Definition & { file: File })[] {
  return (JSON.parse(text) as never[][]).map((fields) => ({
    name: fields[0] ?? "",
    kind: fields[1] ?? "",
    line: fields[2] ?? 0,
    first: fields[3] ?? 0,
    last: fields[4] ?? 0,
    scope: fields[5] ?? 0,
    parent: fields[6] ?? undefined,
    owner: fields[7] ?? undefined,
    ownerName: fields[8] ?? undefined,
    type: fields[9] ?? undefined,
    bases: fields[10] ?? undefined,
    exported: fields[11] ?? undefined,
    module: fields[12] ?? undefined,
    imported: fields[13] ?? undefined,
    file,
  }));
}

export const NO_ROWS: Rows = { definitions: "[]", offers: [], uses: [] };

export function rowsOf({ definitions, references }: FileFacts): Rows {
  const pack = (list: Reference[]): string =>
    JSON.stringify(list.map(({ kind, line, within, path }) => packed([kind, line, within, path])));
  return {
    definitions: JSON.stringify(definitions.map(packDefinition)),
    offers: definitions
      .filter((one) => isDeclaration(one) || one.bases)
      .map(({ name, ownerName = "" }) => [name, ownerName]),
    uses: Array.from(references, ([name, list]) => [name, pack(list)]),
  };
}

export function unpackReferences(text: string): Reference[] {
  return (JSON.parse(text) as PackedReference[]).map(([kind, line, within, path]) => ({
    kind,
    line,
    within: within ?? undefined,
    path,
  }));
}
