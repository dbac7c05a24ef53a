import type { Node, QueryProperties } from "web-tree-sitter";
import { EVERYTHING } from "../facts.ts";
import type { ModuleSystem } from "../language.ts";
import type { Captures } from "./marks.ts";

/** One imported or exported name as written, or a prefix shared by those from `at` to `end`. */
export interface ImportMark {
  at: number;
  row: number;
  module?: string;
  name?: string;
  alias?: string;
  /** It offers the name to other files and binds nothing. */
  exports: boolean;
  prefixUntil?: number;
}

export interface Import extends Pick<ImportMark, "at" | "row" | "exports"> {
  /** The name that it binds or offers. */
  name: string;
  /** Absent when it exports a name of the same file. */
  module?: string[];
  imported?: string;
}

export function importMarkOf(
  captures: Captures,
  set: QueryProperties,
  textOf: (node: Node) => string,
): ImportMark | undefined {
  const { "import.list": list, "import.prefix": prefix, "import.all": all } = captures;
  const node = list ?? captures["import.name"] ?? captures["import.alias"] ?? captures["import.module"] ?? all;
  if (!node) return undefined;
  const part = (name: string): string | undefined => {
    const captured = captures[`import.${name}`];
    return captured ? textOf(captured).replace(/^["'`]|["'`]$/g, "") : (set[name] ?? undefined);
  };
  const place = { at: node.startIndex, row: node.startPosition.row, exports: "export" in set };
  if (list && prefix) return { ...place, module: part("prefix"), prefixUntil: list.endIndex };
  return { ...place, module: part("module"), name: part("name"), alias: all ? EVERYTHING : part("alias") };
}

/** A module is known by the last part of its path, less a version or a `go-` prefix. */
function usualName(module: string): string {
  return module.replace(/[/.]v\d+$/, "").replace(/^.*\/(?:go-)?/, "");
}

function pathImport({ module, name, alias, ...place }: ImportMark): Import {
  if (module === undefined) return { ...place, exports: true, name: alias ?? name ?? "", imported: name };
  return { ...place, name: alias ?? name ?? usualName(module), module: [module], imported: name };
}

function dottedImport({ module, name, alias, ...place }: ImportMark, prefixes: ImportMark[]): Import {
  const parts = [...prefixes.map((prefix) => prefix.module), module, name];
  const names = parts.flatMap((part) => part?.match(/^\.+|[^.:\s]+/g) ?? []);
  if (names.length > 1 && names.at(-1) === "self") names.pop();
  const last = names.at(-1) ?? "";
  if (alias === EVERYTHING || names.length === 1) return { ...place, name: alias ?? last, module: names };
  return { ...place, name: alias ?? last, module: names.slice(0, -1), imported: last };
}

export function importsOf(marks: ImportMark[], { style }: ModuleSystem): Import[] {
  const imports: Import[] = [];
  let prefixes: ImportMark[] = [];
  for (const mark of marks.sort((a, b) => a.at - b.at)) {
    prefixes = prefixes.filter(({ prefixUntil = 0 }) => mark.at < prefixUntil);
    if (mark.prefixUntil) prefixes.push(mark);
    else if (style === "path") imports.push(pathImport({ ...mark, module: mark.module ?? prefixes[0]?.module }));
    else imports.push(dottedImport(mark, prefixes));
  }
  return imports;
}
