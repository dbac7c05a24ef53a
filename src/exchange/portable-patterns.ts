import { type AST, parseRegExpLiteral } from "@eslint-community/regexpp";
import { splitFlags } from "../engine/patterns/syntax.ts";
import { type Dialect, groupsOf, RE2_SPACE, RUST_WORD } from "./foreign-patterns.ts";
import { Inexpressible } from "./formats.ts";

/** Writes Winnow's patterns and replacement texts as RE2 (Go) and Rust read them. */

const MOST_REPEATS = 1000;
const CONTROLS: Record<number, string> = { 9: "\\t", 10: "\\n", 12: "\\f", 13: "\\r" };

/** Classes that an import wrote out, and their short forms. */
const SHORT_FORMS: Record<Dialect, Record<string, string>> = {
  re2: { [`[${RE2_SPACE}]`]: "\\s", [`[^${RE2_SPACE}]`]: "\\S", "[^\\n]": ".", "[\\s\\S]": "(?s:.)" },
  rust: { [`[${RUST_WORD}]`]: "\\w", [`[^${RUST_WORD}]`]: "\\W" },
};

/** The escapes that mean something else there: RE2's `\s` is narrower, and Rust's `\w` wider. */
const LONG_FORMS: Record<Dialect, Record<string, string>> = {
  re2: { space: "\\s\\v\\p{Z}" },
  rust: { word: "0-9A-Za-z_" },
};

export function treeOf(pattern: string): { tree: AST.Pattern; ignoresCase: boolean } {
  const [source, flags] = splitFlags(pattern);
  return { tree: parseRegExpLiteral(new RegExp(source, flags)).pattern, ignoresCase: flags.includes("i") };
}

function character(code: number, inClass: boolean): string {
  if (code < 32 || (code >= 127 && code <= 160)) return CONTROLS[code] ?? `\\x${code.toString(16).padStart(2, "0")}`;
  if (code >= 0xd800 && code <= 0xdfff) throw new Inexpressible("its pattern has half of a surrogate pair");
  const text = String.fromCodePoint(code);
  return (inClass ? "\\]^[-&~" : "\\^$.*+?()[]{}|").includes(text) ? `\\${text}` : text;
}

function characterSet(node: AST.CharacterSet, dialect: Dialect, inClass: boolean): string {
  if (node.kind === "any") return ".";
  if (node.kind === "property") return `\\${node.negate ? "P" : "p"}{${node.value ?? node.key}}`;
  const long = LONG_FORMS[dialect][node.kind];
  if (long === undefined || (inClass && node.negate)) return node.raw;
  return inClass ? long : `[${node.negate ? "^" : ""}${long}]`;
}

function write(node: AST.Node, dialect: Dialect, captures: boolean): string {
  const all = (nodes: AST.Node[], separator = ""): string =>
    nodes.map((one) => write(one, dialect, captures)).join(separator);
  const inClass = node.parent?.type.startsWith("CharacterClass") ?? false;
  switch (node.type) {
    case "Pattern":
      return node.raw === "(?:)" ? "" : all(node.alternatives, "|");
    case "Alternative":
      return all(node.elements);
    case "Group":
      return `(?${node.modifiers?.raw ?? ""}:${all(node.alternatives, "|")})`;
    case "CapturingGroup":
      return `(${captures ? (node.name ? `?P<${node.name}>` : "") : "?:"}${all(node.alternatives, "|")})`;
    case "Quantifier":
      if (dialect === "re2" && Math.max(node.min, node.max === Infinity ? 0 : node.max) > MOST_REPEATS) {
        throw new Inexpressible(`its pattern repeats more than ${MOST_REPEATS} times`);
      }
      return all([node.element]) + node.raw.slice(node.element.raw.length);
    case "Character":
      return character(node.value, inClass);
    case "CharacterSet":
      return characterSet(node, dialect, inClass);
    case "CharacterClassRange":
      return all([node.min, node.max], "-");
    case "CharacterClass":
      if (node.elements.length === 0) return node.negate ? "(?s:.)" : "[^\\s\\S]";
      return (
        SHORT_FORMS[dialect][node.raw.replace("\\u{a}", "\\n")] ?? `[${node.negate ? "^" : ""}${all(node.elements)}]`
      );
    default:
      if (node.type === "Assertion" && !("alternatives" in node)) return node.raw;
      throw new Inexpressible(`its pattern has ${node.raw}, and the target has no lookarounds or backreferences`);
  }
}

/** Throws `Inexpressible`. Without `captures`, the result can be put inside another pattern. */
export function portablePattern(pattern: string, dialect: Dialect, captures = true): string {
  const { tree, ignoresCase } = treeOf(pattern);
  const body = write(tree, dialect, captures);
  return captures ? (ignoresCase ? "(?i)" : "") + body : `(?${ignoresCase ? "i" : ""}:${body})`;
}

export function portableReplacement(replacement: string, pattern: string): string {
  const groups = groupsOf(pattern);
  return replacement.replace(
    /\$(?:(\d\d?)|<([^>]*)>|([&`'])|\$?)/g,
    (whole, number?: string, name?: string, sign?: string) => {
      if (number === undefined && name === undefined && sign === undefined) return "$$";
      const group = name ?? (sign === "&" ? 0 : Number(number) || Number.NaN);
      if (typeof group === "string" ? groups.includes(group) : group < groups.length) return `\${${group}}`;
      throw new Inexpressible(`its text has ${whole}, which is no group of its pattern`);
    },
  );
}
