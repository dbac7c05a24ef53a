/** Takes a line apart into the words, names and numbers that a rewording of it has to keep. */

/** How much a fact weighs. */
export const Weight = {
  /** A column, or the upper folders of an absolute path. */
  optional: 0,
  /** A plain word; a rewording may spend some. */
  word: 1,
  /** A number, an identifier, a part of a path or a quoted value. */
  exact: 2,
} as const;

/** A line's facts, as hashes. One instance is refilled for every line, since texts run to millions of them. */
export class Facts {
  readonly hashes: number[] = [];
  readonly weights: number[] = [];
  /** Where each begins and ends in the line. */
  readonly starts: number[] = [];
  readonly ends: number[] = [];
  size = 0;

  add(hash: number, weight: number, start: number, end: number): void {
    const at = this.size++;
    this.hashes[at] = hash;
    this.weights[at] = weight;
    this.starts[at] = start;
    this.ends[at] = end;
  }
}

const SEED = 0x811c9dc5 | 0;

function mix(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x01000193);
}

function hashOf(word: string): number {
  let hash = SEED;
  for (let at = 0; at < word.length; at++) hash = mix(hash, word.charCodeAt(at));
  return hash;
}

/** The facts that every way of saying "failed", "passed", "warning" or "skipped" comes down to. */
export const FAILED = hashOf("failed");
export const PASSED = hashOf("passed");
const VERDICTS = new Map(
  [
    "failed fail fails failing failure failures error errors err fatal ✗ ✘ ✕ ✖ × ❌",
    "passed pass passing ok success successful succeeded ✓ ✔ √ ✅",
    "warning warnings warn ⚠",
    "skipped skip ignored pending",
  ].flatMap((group) => group.split(" ").map((word, _, [first]) => [hashOf(word), hashOf(first as string)] as const)),
);

/** Grammar, and labels that tools abbreviate to a letter or move into a heading. */
const FILLER = new Set(
  "the an of in on at to is was be for and with by from line file col column finished took modified new renamed deleted"
    .split(" ")
    .map(hashOf),
);

function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}

function isLetter(code: number): boolean {
  if (code < 128) return (code | 32) >= 97 && (code | 32) <= 122;
  const isSymbol = code < 0xc0 || code === 0xd7 || (code >= 0x2000 && code < 0x3040) || code >> 4 === 0xfe0;
  return !isSymbol && (code < 0xd800 || code > 0xdfff);
}

function isWordPart(code: number): boolean {
  return isLetter(code) || isDigit(code) || code === 95;
}

function isQuote(code: number): boolean {
  return code === 34 || code === 39 || code === 96 || code === 0x2018 || code === 0x2019;
}

/** Whether the number from `start` to `end` is the column of `12:5` or `(12,5)`, or the progress of `[ 45%]`. */
function isIncidental(text: string, start: number, end: number): boolean {
  if (text.startsWith("%]", end)) return true;
  if (!isDigit(text.charCodeAt(start - 2))) return false;
  return text[start - 1] === ":" || (text[start - 1] === "," && text[end] === ")");
}

/** Whether a word is quoted, or joined to another as in a path or a qualified name. */
function isName(text: string, start: number, end: number): boolean {
  const before = text.charCodeAt(start - 1);
  const after = text.charCodeAt(end);
  if (before === 47 || after === 47 || (isQuote(before) && isQuote(after))) return true;
  if (after === 46) return isLetter(text.charCodeAt(end + 1));
  return (before === 46 && isWordPart(text.charCodeAt(start - 2))) || (before === 58 && text[start - 2] === ":");
}

/** A count of nothing among totals, as in `; 0 filtered out`. */
const NOTHING = /(?<=[;,] )0 [a-z]+(?: out)?/g;
/** Compressors shorten absolute paths, so only a file's name and its own folder count. */
const UPPER_FOLDERS = /(?<![\w./-])(?:\/[\w.@+-]+)+?(?=(?:\/[\w.@+-]+){2}(?![\w./@+-]))/g;

function spare(pattern: RegExp, text: string, facts: Facts): void {
  for (const { 0: found, index } of text.matchAll(pattern)) {
    for (let at = 0; at < facts.size; at++) {
      const start = facts.starts[at] as number;
      if (start >= index && start < index + found.length) facts.weights[at] = Weight.optional;
    }
  }
}

const COUNT_AFTER = /^ ?[:=(] *(\d{1,9}) *(?:[,;)|]|$|\S+ ?[:=(])/;
const COUNT_BEFORE = /(?:^|[\s(=,|])(\d{1,9}) (?:(?:test|spec|example|check)s? )?$/;

/** Ties the count of `2 failed` or `failed: 2` to its verdict, so that swapped totals differ. A zero is no fact. */
function bindCount(text: string, facts: Facts, at: number): void {
  const start = facts.starts[at] as number;
  const end = facts.ends[at] as number;
  const found =
    COUNT_AFTER.exec(text.slice(end, end + 40)) ?? COUNT_BEFORE.exec(text.slice(Math.max(0, start - 20), start));
  if (!found) return;
  const count = hashOf(found[1] as string);
  const bound = mix(facts.hashes[at] as number, count);
  for (let near = at - 2; near <= at + 1; near++)
    if (facts.hashes[near] === count) facts.weights[near] = Weight.optional;
  if (found[1] === "0") {
    facts.hashes[at] = bound;
    facts.weights[at] = Weight.optional;
  } else facts.add(bound, Weight.exact, start, end);
}

/** Makes each name such as `to-json.test.ts` a fact as a whole, so that its words in another name do not stand for it. */
function bindNames(text: string, facts: Facts): void {
  const { hashes, starts, ends, size } = facts;
  for (let first = 0, at = 0; first < size; first = ++at) {
    let hash = hashes[at] as number;
    let hasExtension = false;
    for (; at + 1 < size && starts[at + 1] === (ends[at] as number) + 1; at++) {
      const joint = text.charCodeAt(ends[at] as number);
      if (joint !== 46 && joint !== 45) break;
      hasExtension ||= joint === 46;
      hash = mix(mix(hash, joint), hashes[at + 1] as number);
    }
    if (hasExtension) facts.add(hash, Weight.exact, starts[first] as number, ends[at] as number);
  }
}

const LONGEST_PROSE = 2000;

/** Fills `facts` with those of `text`. Case is ignored, and `L12` is the number 12. */
export function readFacts(text: string, facts: Facts): Facts {
  facts.size = 0;
  let verdicts: number[] | undefined;
  let absolute = false;
  for (let at = 0; at < text.length;) {
    let code = text.charCodeAt(at);
    if (code === 95 || !isWordPart(code)) {
      const verdict = code > 127 ? VERDICTS.get(mix(SEED, code)) : undefined;
      if (verdict !== undefined) facts.add(verdict, Weight.word, at, at + 1);
      if (code === 47 && !isWordPart(text.charCodeAt(at - 1))) absolute = true;
      at++;
      continue;
    }
    if (code === 76 && isDigit(text.charCodeAt(at + 1))) code = text.charCodeAt(++at);
    const start = at;
    const numeric = isDigit(code);
    let hash = SEED;
    let identifier = false;
    let lower = false;
    while (isWordPart(code) || (code === 46 && numeric && isDigit(text.charCodeAt(at + 1)))) {
      const capital = code >= 65 && code <= 90;
      identifier ||= capital ? lower : code <= 95;
      lower = code >= 97;
      hash = mix(hash, capital ? code | 32 : code);
      code = text.charCodeAt(++at);
    }
    const verdict = identifier ? undefined : VERDICTS.get(hash);
    if (numeric && isIncidental(text, start, at)) facts.add(hash, Weight.optional, start, at);
    else if (identifier || isName(text, start, at)) facts.add(hash, Weight.exact, start, at);
    else if (verdict !== undefined) {
      verdicts ??= [];
      verdicts.push(facts.size);
      facts.add(verdict, Weight.word, start, at);
    } else facts.add(hash, FILLER.has(hash) ? Weight.optional : Weight.word, start, at);
  }
  bindNames(text, facts);
  if (text.length > LONGEST_PROSE) return facts;
  if (absolute) spare(UPPER_FOLDERS, text, facts);
  if (verdicts) spare(NOTHING, text, facts);
  for (const at of verdicts ?? []) bindCount(text, facts, at);
  return facts;
}
