/** Works out the `Clues` of patterns. */
import type { AST } from "@eslint-community/regexpp";
import { CLUE_SEPARATOR, type Clues } from "./clues.ts";
import { traitsOf, treeOf } from "./traits.ts";

const MOST_NEEDLES = 12;
/** A longer needle rules out little more. */
const LONG_ENOUGH = 8;
const ANYTHING = [""];

/** Every text that a part of a pattern can match, if those are few. */
function spellings(node: AST.Element): string[] | undefined {
  if (node.type === "Assertion") return ANYTHING;
  if (node.type === "Character") return node.value < 32 ? undefined : [String.fromCodePoint(node.value)];
  if (node.type === "Quantifier")
    return node.min === 0 && node.max === 1 ? spellings(node.element)?.concat("") : undefined;
  const ways = alternativesOf(node)?.map(({ elements }) => elements.map(spellings).reduce(joined, ANYTHING));
  return ways?.every((way) => way !== undefined) ? ways.flat() : undefined;
}

function alternativesOf(node: AST.Element): AST.Alternative[] | undefined {
  return node.type === "CapturingGroup" || (node.type === "Group" && !node.modifiers) ? node.alternatives : undefined;
}

function joined(starts: string[] | undefined, ends: string[] | undefined): string[] | undefined {
  if (!starts || !ends || starts.length * ends.length > MOST_NEEDLES) return undefined;
  return starts.flatMap((start) => ends.map((end) => start + end));
}

function worthOf(needles: string[]): number {
  return Math.min(LONG_ENOUGH, ...needles.map(({ length }) => length)) - needles.length / (4 * MOST_NEEDLES);
}

function needlesWithin(node: AST.Element): string[] {
  if (node.type === "Quantifier" && node.min > 0) return spellings(node.element) ?? needlesWithin(node.element);
  return alternativesOf(node)?.flatMap(needlesOf) ?? ANYTHING;
}

/** Texts of which every match holds one: those of the best stretch that is spelt out, or of the best group. */
function needlesOf({ elements }: AST.Alternative): string[] {
  let best = ANYTHING;
  let stretch = ANYTHING;
  for (const node of elements) {
    const own = spellings(node);
    stretch = joined(stretch, own) ?? own ?? ANYTHING;
    const found = own ? stretch : needlesWithin(node);
    if (worthOf(found) > worthOf(best)) best = found;
  }
  return best;
}

export function cluesOf(patterns: readonly string[]): Clues {
  const allowed = patterns.map((pattern) => traitsOf(pattern).leads);
  const leads = Array.from({ length: 128 }, (_, lead) =>
    allowed.some((bits) => bits[lead] === "1") ? String.fromCharCode(lead) : "",
  );
  const needles = patterns
    .map(treeOf)
    .flatMap(({ pattern, flags }) => (flags.ignoreCase ? ANYTHING : pattern.alternatives.flatMap(needlesOf)));
  return [leads.filter((lead) => lead !== CLUE_SEPARATOR).join(""), ...new Set(needles)].join(CLUE_SEPARATOR);
}
