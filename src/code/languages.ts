import goGrammar from "tree-sitter-go/tree-sitter-go.wasm" with { type: "file" };
import javaGrammar from "tree-sitter-java/tree-sitter-java.wasm" with { type: "file" };
import javascriptGrammar from "tree-sitter-javascript/tree-sitter-javascript.wasm" with { type: "file" };
import pythonGrammar from "tree-sitter-python/tree-sitter-python.wasm" with { type: "file" };
import rustGrammar from "tree-sitter-rust/tree-sitter-rust.wasm" with { type: "file" };
import tsxGrammar from "tree-sitter-typescript/tree-sitter-tsx.wasm" with { type: "file" };
import typescriptGrammar from "tree-sitter-typescript/tree-sitter-typescript.wasm" with { type: "file" };
import { ecmascript, go, java, python, rust } from "./families.ts";
import type { Language } from "./language.ts";
import goOutline from "./queries/go/outline.scm" with { type: "text" };
import goSymbols from "./queries/go/symbols.scm" with { type: "text" };
import javaOutline from "./queries/java/outline.scm" with { type: "text" };
import javaSymbols from "./queries/java/symbols.scm" with { type: "text" };
import scriptOutline from "./queries/javascript/outline.scm" with { type: "text" };
import scriptSymbols from "./queries/javascript/symbols.scm" with { type: "text" };
import untypedSymbols from "./queries/javascript/untyped.scm" with { type: "text" };
import jsxOutline from "./queries/jsx/outline.scm" with { type: "text" };
import jsxSymbols from "./queries/jsx/symbols.scm" with { type: "text" };
import pythonOutline from "./queries/python/outline.scm" with { type: "text" };
import pythonSymbols from "./queries/python/symbols.scm" with { type: "text" };
import rustOutline from "./queries/rust/outline.scm" with { type: "text" };
import rustSymbols from "./queries/rust/symbols.scm" with { type: "text" };
import typedOutline from "./queries/typescript/outline.scm" with { type: "text" };
import typedSymbols from "./queries/typescript/symbols.scm" with { type: "text" };

export const LANGUAGES: readonly Language[] = [
  {
    name: "TypeScript",
    extensions: [".ts", ".mts", ".cts"],
    grammar: typescriptGrammar,
    outline: scriptOutline + typedOutline,
    symbols: scriptSymbols + typedSymbols,
    family: ecmascript,
  },
  {
    name: "TSX",
    extensions: [".tsx"],
    grammar: tsxGrammar,
    outline: scriptOutline + typedOutline + jsxOutline,
    symbols: scriptSymbols + typedSymbols + jsxSymbols,
    family: ecmascript,
  },
  {
    name: "JavaScript",
    extensions: [".js", ".jsx", ".mjs", ".cjs"],
    grammar: javascriptGrammar,
    outline: scriptOutline + jsxOutline,
    symbols: scriptSymbols + untypedSymbols + jsxSymbols,
    family: ecmascript,
  },
  {
    name: "Python",
    extensions: [".py", ".pyi"],
    grammar: pythonGrammar,
    outline: pythonOutline,
    symbols: pythonSymbols,
    family: python,
  },
  { name: "Go", extensions: [".go"], grammar: goGrammar, outline: goOutline, symbols: goSymbols, family: go },
  { name: "Rust", extensions: [".rs"], grammar: rustGrammar, outline: rustOutline, symbols: rustSymbols, family: rust },
  {
    name: "Java",
    extensions: [".java"],
    grammar: javaGrammar,
    outline: javaOutline,
    symbols: javaSymbols,
    family: java,
  },
];

const byExtension = new Map(LANGUAGES.flatMap((language) => language.extensions.map((ending) => [ending, language])));

export function languageOf(file: string): Language | undefined {
  return byExtension.get(file.slice(file.lastIndexOf(".")).toLowerCase());
}
