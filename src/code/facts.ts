/** What the index knows about one file. Nothing here depends on another file, so each is indexed alone. */

/**
 * An expression reduced to names: where it starts, then the members taken from that. It starts at a definition of
 * the same file (its position there) or at a name that the file does not bind.
 */
export type Path = [start: number | string, ...steps: string[]];

/** The step from something to a value that it gives: a call's result or a variable's content. */
export const VALUE = "";
/** The step from a class to its bases. */
export const BASES = "^";
/** The name of an import that brings in everything. */
export const EVERYTHING = "*";
/** The scope of a file's top level. */
export const FILE_SCOPE = 0;
/** The scope of names that a file offers to others and cannot use itself. */
export const EXPORT_SCOPE = -1;

export interface Definition {
  name: string;
  /** From the query's capture, such as `function`, `method` or `class`; `import` for imports and re-exports. */
  kind: string;
  /** The line of its name. */
  line: number;
  /** Its lines, with the comments and attributes above it. */
  first: number;
  last: number;
  /** Definitions of one name in one scope are overloads or alternatives, and stand for each other. */
  scope: number;
  /** The definition around it. */
  parent?: number;
  /** The type or object that it is a member of, and that one's name. */
  owner?: Path;
  ownerName?: string;
  /** What it holds, returns or is another name for. */
  type?: Path;
  bases?: Path[];
  exported?: true;
  /** An import's module, as one path or as a list of names, and the name taken from it. */
  module?: string[];
  imported?: string;
}

export type ReferenceKind = "call" | "extends" | "import" | "export" | "use";

export interface Reference {
  kind: ReferenceKind;
  line: number;
  /** The definition that it stands in. */
  within?: number;
  /** Absent for a member of something whose type the file does not tell. */
  path?: Path;
}

export interface FileFacts {
  definitions: Definition[];
  /** By the name written at the place. */
  references: Map<string, Reference[]>;
}

const CALLABLE = new Set(["function", "method", "constructor", "test", "macro"]);

export function isCallable({ kind }: Definition): boolean {
  return CALLABLE.has(kind);
}

export function holdsValue({ kind }: Definition): boolean {
  return kind === "variable" || kind === "field";
}

/** Whether the definitions directly inside it are its members. */
export function isType(definition: Definition): boolean {
  return !isCallable(definition) && !holdsValue(definition) && definition.kind !== "module";
}

/** Whether it declares something of its own, as an import or a Rust `impl` block does not. */
export function isDeclaration({ kind }: Definition): boolean {
  return kind !== "import" && kind !== "impl";
}
