import type { AST } from "@eslint-community/regexpp";

/** A set of characters: one bit for each ASCII code, with bit 127 standing for everything beyond. */
export type CharacterSet = bigint;

export const ANY: CharacterSet = (1n << 128n) - 1n;
const BEYOND_ASCII: CharacterSet = 1n << 127n;
export const INDENT: CharacterSet = (1n << 32n) | (1n << 9n);

export type CharacterNode = AST.Character | AST.CharacterSet | AST.CharacterClass | AST.ExpressionCharacterClass;

const known = new Map<string, CharacterSet>();

/** The characters that a one-character element can match, or more. */
export function charactersOf(node: CharacterNode, flags: string): CharacterSet {
  if (node.type === "Character" && !flags.includes("i")) return 1n << BigInt(Math.min(node.value, 127));
  const key = `${flags}/${node.raw}`;
  let set = known.get(key);
  if (set === undefined) {
    const element = new RegExp(node.raw, flags);
    set = /^(?:\\[dw]|[ -[\]-~]|\[(?!\^)(?:[ -[\]-~]|\\[^pPsSDWux])*\])$/.test(node.raw) ? 0n : BEYOND_ASCII;
    for (let code = 0; code < 128; code++) if (element.test(String.fromCharCode(code))) set |= 1n << BigInt(code);
    known.set(key, set);
  }
  return set;
}

/** Whether the sets share a character. Two wide classes, such as `\s` and `\S`, are told apart by ASCII alone. */
export function overlap(one: CharacterSet, other: CharacterSet): boolean {
  const shared = one & other;
  return shared === BEYOND_ASCII ? !(isSpace(one) !== isSpace(other) && isWide(one | other)) : shared !== 0n;
}

const SPACES: CharacterSet = INDENT | (0b1111n << 10n) | BEYOND_ASCII;
const isSpace = (set: CharacterSet): boolean => set === SPACES;
const isWide = (set: CharacterSet): boolean => set === ANY;
