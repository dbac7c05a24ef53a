import { Language as Grammar, type Node, Parser, Query, type QueryMatch } from "web-tree-sitter";
import runtime from "web-tree-sitter/web-tree-sitter.wasm" with { type: "file" };
import { fs } from "../platform/builtins.ts";
import { InputError } from "../platform/input-error.ts";
import type { Language } from "./language.ts";
import type { Source } from "./source.ts";

/** Text that is not the language at all, or one expression thousands of calls long, can take quadratic time. */
const PARSE_SECONDS = 20;

type QueryName = "outline" | "symbols";

/** Parses a file and lends its tree and its query's matches to `read`. No node may outlive the call. */
export type Reader = <T>(source: Source, read: (matches: QueryMatch[], root: Node) => T) => T;

let started: Promise<void> | undefined;
const readers = new Map<string, Promise<Reader>>();

async function load(language: Language, name: QueryName): Promise<Reader> {
  started ??= Parser.init({ wasmBinary: fs.readFileSync(runtime) });
  await started;
  const grammar = await Grammar.load(fs.readFileSync(language.grammar));
  const parser = new Parser().setLanguage(grammar);
  const query = new Query(grammar, language[name]);
  return ({ file, text }, read) => {
    const deadline = performance.now() + PARSE_SECONDS * 1000;
    const isLate = (): boolean => performance.now() > deadline;
    const tree = parser.parse(text, null, { progressCallback: isLate });
    try {
      const matches = tree && query.matches(tree.rootNode, { progressCallback: isLate });
      if (tree && matches && !isLate()) return read(matches, tree.rootNode);
      parser.reset();
      throw new InputError(`${file}: could not be read as ${language.name} in ${PARSE_SECONDS} seconds`);
    } finally {
      tree?.delete();
    }
  };
}

/** Loads a grammar and compiles one of its queries, once for the process. */
export function readerFor(language: Language, name: QueryName): Promise<Reader> {
  return readers.getOrInsertComputed(`${language.name} ${name}`, () => load(language, name));
}
