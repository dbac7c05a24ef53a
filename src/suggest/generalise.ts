import { escapePattern } from "../engine/patterns/syntax.ts";
import * as tokens from "../engine/templates/tokens.ts";

/** Ready patterns for what varies from line to line. */
export const FRAGMENTS = {
  number: String.raw`\d+`,
  decimal: String.raw`\d[\d.]*`,
  duration: String.raw`\d[\d.]* ?(?:ns|µs|ms|s|m|h)`,
  size: String.raw`\d[\d.]* ?[kKMG]?i?B`,
  hash: "[0-9a-f]{7,}",
  uuid: "[0-9a-f-]{36}",
  time: String.raw`\d\d:\d\d:\d\d(?:\.\d+)?`,
  date: String.raw`\d{4}-\d\d-\d\d`,
  path: String.raw`\S+`,
  rest: ".*",
};

/** A line as the template miner splits it: `gaps` has the delimiters and spaces before, between and after its words. */
export interface Split {
  words: string[];
  gaps: string[];
}

export function split(line: string): Split | undefined {
  if (!tokens.scan(line)) return undefined;
  const words = Array.from({ length: tokens.count }, (_, at) => line.slice(tokens.starts[at], tokens.ends[at]));
  const gaps = [...words, ""].map((_, at) =>
    line.slice(tokens.ends[at - 1] ?? 0, at < tokens.count ? tokens.starts[at] : undefined),
  );
  return { words, gaps };
}

/** Any word that stands between these gaps. */
export function anyWord(after: string): string {
  const delimiter = after.charAt(0).trim();
  return delimiter === "" ? FRAGMENTS.path : `[^\\s${delimiter.replace(/[\]\\]/, "\\$&")}]+`;
}

const MONTH_OR_DAY = "[A-Z][a-z]{2}";

/** What varies within a word, each with the pattern that stands for it. The first that matches wins. */
const VARIABLE: [RegExp, string][] = [
  [/\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/, FRAGMENTS.uuid],
  [/(?<![a-z0-9])(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,}(?![a-z0-9])/, FRAGMENTS.hash],
  [/\d+(?:\.\d+)+/, FRAGMENTS.decimal],
  [/\d+/, FRAGMENTS.number],
  [/\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|Mon|Tue|Wed|Thu|Fri|Sat|Sun)\b/, MONTH_OR_DAY],
];
const PIECE = new RegExp(`${VARIABLE.map(([{ source }]) => `(${source})`).join("|")}|.`, "gs");

/** A word with its ids, hashes, numbers and dates generalised. */
export function shapeOf(word: string): string {
  return word.replace(PIECE, (text, ...groups) => VARIABLE.find((_, at) => groups[at])?.[1] ?? escapePattern(text));
}

/** Whether a word holds a hash, an id or the name of a month or a day. */
export function isFleeting(word: string): boolean {
  const shape = shapeOf(word);
  return [FRAGMENTS.uuid, FRAGMENTS.hash, MONTH_OR_DAY].some((fragment) => shape.includes(fragment));
}

function isPath(word: string): boolean {
  return /\p{L}/u.test(word) && (/[/\\]/.test(word) || /[\p{L}\d]\.[a-z][a-z\d]{0,5}$/u.test(word));
}

/** Matches all of these gaps, which differ only in their spaces. Padding may grow and shrink. */
function gapPattern(gaps: Iterable<string>, edge: boolean): string {
  const forms = [...new Set(gaps)];
  const [first = ""] = forms;
  if (forms.length === 1 && !/\s\s|[^\S ]/.test(first)) return escapePattern(first);
  const delimiters = [...first.replace(/\s/g, "")].map(escapePattern);
  if (delimiters.length === 0) return edge && forms.includes("") ? String.raw`\s*` : String.raw`\s+`;
  const spaced = (at: number): boolean => forms.some((form) => form.split(/\S/)[at] !== "");
  return [...delimiters, ""].map((delimiter, at) => (spaced(at) ? String.raw`\s*` : "") + delimiter).join("");
}

/** The pattern of a whole line, from that of each word and the lines whose gaps it must allow for. */
export function linePattern(words: readonly string[], lines: readonly Split[]): string {
  const gap = (at: number): string =>
    gapPattern(
      lines.map(({ gaps }) => gaps[at] ?? ""),
      at === 0 || at === words.length,
    );
  return `^${words.map((word, at) => gap(at) + word).join("")}${gap(words.length)}$`;
}

/** How many different words must stand in one place before it counts as a name rather than a verdict. */
const MANY_WORDS = 6;

function delimitersOf({ gaps }: Split): string {
  return gaps.join("\0").replace(/\s/g, "");
}

/**
 * A pattern for one line and its kin: numbers, paths and hashes are generalised, and so is a word in whose place
 * otherwise equal neighbours have many others.
 */
export function patternFromLine(line: string, neighbours: readonly string[] = []): string {
  const own = split(line);
  if (!own) return `^${shapeOf(line.slice(0, 80))}`;
  if (own.words.length === 0) return line.trim() === "" ? String.raw`^\s*$` : linePattern([], [own]);
  const shapes = ({ words, gaps }: Split): string[] =>
    words.map((word, at) => (isPath(word) ? anyWord(gaps[at + 1] ?? "") : shapeOf(word)));
  const wanted = shapes(own);
  const others = wanted.map(() => new Set<string>());
  const kin = [own];
  for (const other of neighbours.map(split)) {
    if (!other || delimitersOf(other) !== delimitersOf(own)) continue;
    const differing = shapes(other).flatMap((shape, at) => (shape === wanted[at] ? [] : [[at, shape] as const]));
    if (differing.length <= 1) kin.push(other);
    if (differing.length === 1) for (const [at, shape] of differing) others[at]?.add(shape);
  }
  const varies = (at: number): boolean => wanted.length > 1 && (others[at]?.size ?? 0) >= MANY_WORDS;
  return linePattern(
    wanted.map((shape, at) => (varies(at) ? anyWord(own.gaps[at + 1] ?? "") : shape)),
    kin,
  );
}
