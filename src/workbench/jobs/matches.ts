import { Pattern } from "../../engine/patterns/pattern.ts";
import { patternFault } from "../../engine/patterns/traits.ts";

export interface MatchRequest {
  pattern: string;
  /** The lines on screen, the cursor's first. */
  lines: string[];
}

export interface Matches {
  /** By the text of a line. */
  ranges: Map<string, [start: number, end: number][]>;
  /** Of the first line that matches: each as `$1` or `$<name>` with its text. */
  captures: [name: string, text: string][];
  /** If the cursor's line does not match: the start of the pattern that does, and the rest of the line. */
  miss?: { matched: string; rest: string };
}

const RANGES_A_LINE = 200;
const LONGEST_EXPLAINED = 300;

function capturesIn(pattern: Pattern, line: string): Matches["captures"] {
  const match = pattern.exec(line);
  const named = Object.entries(match?.groups ?? {});
  const numbered = match?.slice(1).map((text, at): [string, string | undefined] => [String(at + 1), text]) ?? [];
  return (named.length > 0 ? named : numbered).map(([name, text]) => [
    named.length > 0 ? `$<${name}>` : `$${name}`,
    text ?? "",
  ]);
}

function* missIn(source: string, line: string): Generator<undefined, Matches["miss"]> {
  for (let length = Math.min(source.length - 1, LONGEST_EXPLAINED); length > 0; length--) {
    const start = source.slice(0, length);
    const match = patternFault(start) ? undefined : Pattern.of(start).exec(line);
    if (match?.[0]) return { matched: start, rest: line.slice(match.index + match[0].length) };
    yield;
  }
  return undefined;
}

/** Even a few lines are matched here and not on the drawing thread, because the pattern is whatever was just typed. */
export function* matches({ pattern: source, lines }: MatchRequest): Generator<Matches | undefined> {
  const pattern = Pattern.of(source);
  const ranges: Matches["ranges"] = new Map();
  for (const line of lines) {
    const found = pattern.all(line).take(RANGES_A_LINE).toArray();
    if (found.length > 0)
      ranges.set(
        line,
        found.map((match) => [match.index, match.index + (match[0]?.length ?? 0)]),
      );
    yield;
  }
  const [example] = ranges.keys();
  const [cursor = ""] = lines;
  const miss = ranges.size === 0 ? yield* missIn(source, cursor) : undefined;
  yield { ranges, captures: example === undefined ? [] : capturesIn(pattern, example), miss };
}
