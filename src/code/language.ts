/** A file that gives the code in its folder an importable name. */
export interface Manifest {
  file: string;
  /** Its first group is the name. */
  name: RegExp;
  /** Where the code may lie, from the manifest's folder. */
  folders: string[];
}

/** How imports find files. */
export interface ModuleSystem {
  /**
   * `path`: an import is one string with slashes. `dotted`: names joined by dots or colons, the first of which is
   * any top-level folder or file. `crate`: the same, starting from the crate, a parent or a child.
   */
  style: "path" | "dotted" | "crate";
  /** Endings that turn a module's path into a file. Without any, a module is all the files of a folder. */
  suffixes: string[];
  /** The file that makes a folder a package, whose children are then not top-level. */
  packageMarker?: string;
  manifest?: Manifest;
  /** Files with `compilerOptions.paths`. A language that has them may have other aliases, which are unknown. */
  aliasFiles?: string[];
}

/** What the grammars of one family share: their files may refer to each other. */
export interface Family {
  name: string;
  modules: ModuleSystem;
  /** Words for the enclosing type or its instance. */
  self: string[];
  /** The word for its bases. */
  base?: string;
  /** Methods that run when their class is called. */
  constructors: string[];
  /** Where a member can be named without a receiver. */
  bareMembers?: "class body" | "everywhere";
  /** Modules are values, so any object might be one. */
  dynamic?: true;
  /** A type can satisfy an interface without saying so. */
  structural?: true;
  /** Predeclared names that projects often define as well. */
  builtins?: RegExp;
  /** Matches the paths of test files. */
  tests: RegExp;
}

/** A language is data: a grammar, two queries and its family's conventions. The manual lists the capture names. */
export interface Language {
  name: string;
  extensions: string[];
  /** The path of the grammar's WebAssembly file. */
  grammar: string;
  outline: string;
  symbols: string;
  family: Family;
}
