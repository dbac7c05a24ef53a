import { type AST, parseRegExpLiteral, visitRegExpAST } from "@eslint-community/regexpp";
import { ANY, type CharacterSet, charactersOf, INDENT, overlap } from "./characters.ts";
import { splitFlags } from "./syntax.ts";

/** What can be proved about a pattern without running it. */
export interface Traits {
  /** For each lead (see `leadOf`), whether a line with it can match: `0` no, `1` if it is indented, `2` even if not. */
  leads: string;
  /** Backtracking takes about `factor` × length ^ `degree` steps at worst. */
  degree: number;
  factor: number;
  /** It has no lookaround or backreference, so a linear-time engine can run it. */
  regular: boolean;
  /** It can match only at the start of a text. */
  anchored: boolean;
}

/** A degree that stands for exponential time. */
const EXPONENTIAL = 64;
/** Repeats up to this count are treated as that many optional copies. */
const FEW = 3;
const LONGEST_PATTERN = 10_000;
const DEEPEST_PATTERN = 100;

/** The rest of a pattern, seen from some place in it. */
interface Rest {
  /** The characters it can start with. */
  first: CharacterSet;
  /** It matches whatever follows, so nothing before it is retried. */
  certain: boolean;
  degree: number;
  factor: number;
}

const MATCHED: Rest = { first: 0n, certain: true, degree: 0, factor: 1 };

function either(ways: Rest[]): Rest {
  let first = 0n;
  let overlapping = 0;
  for (const way of ways) {
    if (overlap(first, way.first)) overlapping++;
    first |= way.first;
  }
  const degree = Math.max(...ways.map((way) => way.degree));
  const factor = Math.max(...ways.map((way) => way.factor)) * (overlapping > 0 ? 2 : 1);
  return { first, certain: ways.some((way) => way.certain), degree, factor: Math.min(factor, 1e30) };
}

function choice(alternatives: AST.Alternative[], rest: Rest, flags: string): Rest {
  return either(
    alternatives.map(({ elements }) => elements.reduceRight((after, node) => cost(node, after, flags), rest)),
  );
}

/** Worked out afresh, these would double the time with each level of nested repeats. */
const firsts = new WeakMap<AST.Element, CharacterSet>();

function firstOf(node: AST.Element, flags: string): CharacterSet {
  const first = firsts.get(node) ?? cost(node, { ...MATCHED, certain: false }, flags).first;
  firsts.set(node, first);
  return first;
}

function repeat({ element, min, max }: AST.Quantifier, rest: Rest, flags: string): Rest {
  const single = element.type.startsWith("Character");
  if (max === 1 || (single && max - min <= FEW)) {
    const taken = cost(element, rest, flags);
    if (min === max) return taken;
    const both = either([taken, rest]);
    return min === 0 ? both : { ...both, first: taken.first, certain: false };
  }
  const first = firstOf(element, flags);
  const round = cost(element, { first: first | rest.first, certain: false, degree: 0, factor: 1 }, flags);
  // A round that can be split in several ways multiplies with every further round.
  const ambiguous = !single && (round.factor > 1 || round.degree > 1);
  let degree = rest.certain ? 0 : overlap(first, rest.first) ? rest.degree + 1 : Math.max(rest.degree, 1);
  if (ambiguous) degree = max <= FEW ? degree + max * round.degree : EXPONENTIAL;
  const retried = !rest.certain && overlap(first, rest.first);
  return {
    first: min === 0 ? first | rest.first : round.first,
    certain: rest.certain && min === 0,
    degree,
    factor: rest.factor * (retried ? 1.01 : 1),
  };
}

function cost(node: AST.Element, rest: Rest, flags: string): Rest {
  switch (node.type) {
    case "Group":
      return choice(node.alternatives, rest, node.modifiers ? `${flags.replace("i", "")}i` : flags);
    case "CapturingGroup":
      return choice(node.alternatives, rest, flags);
    case "Quantifier":
      return repeat(node, rest, flags);
    case "Backreference":
      return { ...rest, first: ANY, certain: false, degree: Math.max(rest.degree, 1) };
    case "Assertion": {
      const inner = "alternatives" in node ? choice(node.alternatives, { ...MATCHED, certain: false }, flags) : MATCHED;
      const first = node.kind === "end" ? 0n : rest.first;
      return { first, certain: false, degree: Math.max(rest.degree, inner.degree), factor: rest.factor * inner.factor };
    }
    default:
      return { ...rest, first: charactersOf(node, flags), certain: false };
  }
}

function isAnchored({ elements: [node] }: AST.Alternative): boolean {
  if (node?.type === "Assertion") return node.kind === "start";
  return (node?.type === "Group" || node?.type === "CapturingGroup") && node.alternatives.every(isAnchored);
}

/** The leads that an element allows, given those `after` it and the `indent` passed over. Bit 0 is a blank line. */
function leads(node: AST.Element, after: CharacterSet, flags: string, indent: CharacterSet): CharacterSet {
  switch (node.type) {
    case "Group":
    case "CapturingGroup":
      if (node.type === "Group" && node.modifiers) return ANY;
      return node.alternatives.reduce((set, alternative) => set | leadsOf(alternative, after, flags, indent), 0n);
    case "Quantifier":
      return leads(node.element, after, flags, indent) | (node.min === 0 ? after : 0n);
    case "Backreference":
      return ANY;
    case "Assertion":
      return node.kind === "end" ? 1n : after;
    default: {
      const set = charactersOf(node, flags);
      return set & indent ? set | after : set;
    }
  }
}

function leadsOf(
  { elements }: AST.Alternative,
  after: CharacterSet,
  flags: string,
  indent: CharacterSet,
): CharacterSet {
  return elements.reduceRight((set, node) => leads(node, set, flags, indent), after);
}

export function treeOf(pattern: string): AST.RegExpLiteral {
  return parseRegExpLiteral(new RegExp(...splitFlags(pattern)));
}

/** Throws a `SyntaxError` for an invalid pattern. */
export function traitsOf(pattern: string): Traits {
  const literal = treeOf(pattern);
  const tree = literal.pattern;
  const flags = literal.flags.raw;
  let regular = true;
  visitRegExpAST(tree, {
    onAssertionEnter: (node) => {
      regular &&= !("alternatives" in node);
    },
    onBackreferenceEnter: () => {
      regular = false;
    },
  });
  let ifIndented = 0n;
  let atMargin = 0n;
  let degree = 0;
  let factor = 1;
  for (const alternative of tree.alternatives) {
    const anchored = isAnchored(alternative);
    const worst = choice([alternative], MATCHED, flags);
    ifIndented |= anchored ? leadsOf(alternative, ANY, flags, INDENT) : ANY;
    atMargin |= anchored ? leadsOf(alternative, ANY, flags, 0n) : ANY;
    degree = Math.max(degree, worst.degree + (anchored ? 0 : 1));
    factor = Math.max(factor, Math.round(worst.factor));
  }
  const levelOf = (lead: bigint): bigint => ((ifIndented >> lead) & 1n) + ((atMargin >> lead) & 1n);
  const levels = Array.from({ length: 128 }, (_, lead) => levelOf(BigInt(lead))).join("");
  return { leads: levels, degree, factor, regular, anchored: tree.alternatives.every(isAnchored) };
}

function depthOf(pattern: string): number {
  let depth = -1;
  let deepest = 0;
  visitRegExpAST(treeOf(pattern), {
    onAlternativeEnter: () => {
      deepest = Math.max(deepest, ++depth);
    },
    onAlternativeLeave: () => {
      depth--;
    },
  });
  return deepest;
}

/** Why a pattern cannot be used, if it cannot. */
export function patternFault(pattern: string): string | undefined {
  if (pattern.length > LONGEST_PATTERN) return `a pattern may have ${LONGEST_PATTERN} characters at most`;
  try {
    if (depthOf(pattern) > DEEPEST_PATTERN) return `a pattern may nest its groups ${DEEPEST_PATTERN} deep at most`;
    const { degree, factor, regular } = traitsOf(pattern);
    if (regular || (degree < EXPONENTIAL && factor < 1e6)) return undefined;
    return "the pattern can backtrack without end; remove its nested repeat, or its lookaround or backreference";
  } catch (error) {
    return `invalid pattern: ${(error as Error).message.replace(/^Invalid regular expression: /, "")}`;
  }
}
