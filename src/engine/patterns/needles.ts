/** Works out the `Clues` of patterns. */
import type { AST } from "@eslint-community/regexpp";
import { CLUE_SEPARATOR, type Clues } from "./clues.ts";
import { traitsOf, treeOf } from "./traits.ts";

const MOST_NEEDLES = 12;
/** Nested repeats would spell out texts of any length. */
const LONGEST = 100;
/** A longer needle rules out little more. */
const LONG_ENOUGH = 8;
const ANYTHING = [""];

/** Every text that a part of a pattern can match, if those are few. */
function spellings(node: AST.Node): string[] | undefined {
  switch (node.type) {
    case "Assertion":
      return ANYTHING;
    case "Character":
      return node.value < 32 ? undefined : [String.fromCodePoint(node.value)];
    case "CharacterClass":
      return node.negate ? undefined : eitherOf(node.elements);
    case "Quantifier":
      if (node.min === 0 && node.max === 1) return spellings(node.element)?.concat("");
      return node.min === node.max && node.min <= LONG_ENOUGH
        ? inTurn(Array(node.min).fill(spellings(node.element)))
        : undefined;
    case "Alternative":
      return inTurn(node.elements.map(spellings));
    default: {
      const alternatives = alternativesOf(node);
      return alternatives && eitherOf(alternatives);
    }
  }
}

function inTurn(parts: (string[] | undefined)[]): string[] | undefined {
  return parts.reduce(joined, ANYTHING);
}

function eitherOf(nodes: readonly AST.Node[]): string[] | undefined {
  const ways = nodes.map(spellings);
  return ways.every((way) => way !== undefined) ? ways.flat() : undefined;
}

function alternativesOf(node: AST.Node): AST.Alternative[] | undefined {
  return node.type === "CapturingGroup" || (node.type === "Group" && !node.modifiers) ? node.alternatives : undefined;
}

function joined(starts: string[] | undefined, ends: string[] | undefined): string[] | undefined {
  if (!starts || !ends || starts.length * ends.length > MOST_NEEDLES) return undefined;
  const texts = starts.flatMap((start) => ends.map((end) => start + end));
  return texts.every(({ length }) => length <= LONGEST) ? texts : undefined;
}

function worthOf(needles: string[]): number {
  return Math.min(LONG_ENOUGH, ...needles.map(({ length }) => length)) - needles.length / (4 * MOST_NEEDLES);
}

/** Texts of which every match holds one: those of the best stretch that is spelt out, or of the best group. */
function needlesOf({ elements }: AST.Alternative): string[] {
  let best = ANYTHING;
  let stretch = ANYTHING;
  for (const node of elements) {
    const whole = spellings(node);
    // The first round of a repeat ends one stretch, and its last round starts the next.
    const part = !whole && node.type === "Quantifier" && node.min > 0 ? node.element : node;
    const own = whole ?? spellings(part);
    const found = own ? (joined(stretch, own) ?? own) : (alternativesOf(part)?.flatMap(needlesOf) ?? ANYTHING);
    if (worthOf(found) > worthOf(best)) best = found;
    stretch = whole ? found : (own ?? ANYTHING);
  }
  return best;
}

export function cluesOf(patterns: readonly string[]): Clues {
  const allowed = patterns.map((pattern) => traitsOf(pattern).leads);
  const leads = Array.from({ length: 128 }, (_, lead) =>
    allowed.some((levels) => levels[lead] !== "0") ? String.fromCharCode(lead) : "",
  );
  const needles = patterns
    .map(treeOf)
    .flatMap(({ pattern, flags }) => (flags.ignoreCase ? ANYTHING : pattern.alternatives.flatMap(needlesOf)));
  return [leads.filter((lead) => lead !== CLUE_SEPARATOR).join(""), ...new Set(needles)].join(CLUE_SEPARATOR);
}
