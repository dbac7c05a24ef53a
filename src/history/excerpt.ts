import { Pattern } from "../engine/patterns/pattern.ts";
import { patternFault } from "../engine/patterns/traits.ts";
import { InputError } from "../platform/input-error.ts";
import { describeGap, type Gap, type Original, requireRun } from "./originals.ts";
import { appendRecords } from "./statistics.ts";

/** A longer line is searched in pieces of about this size. */
const LONGEST_LINE = 4 * 1024 * 1024;
const LINE_FEED = Buffer.from("\n");

/** The part of an original to show. */
export interface Selection {
  /** `FROM-TO`, `FROM-`, or one line's number, counted from 1. */
  range?: string | undefined;
  /** Only the lines that match, each after its number. */
  grep?: string | undefined;
}

/** Whole lines, the first of which has the number `line`; or a notice in their place. */
type Stretch = { line: number; bytes: Uint8Array } | { notice: string };

function parseRange(range = "1-"): [from: number, to: number] {
  const [, first, dash, last] = /^(\d+)(-)?(\d*)$/.exec(range) ?? [];
  const [from, to] = [Number(first), dash ? Number(last || Number.POSITIVE_INFINITY) : Number(first)];
  if (from >= 1 && to >= from) return [from, to];
  throw new InputError(`"${range}" is not a range of lines such as 120-180`);
}

function* withinRange(pieces: Iterable<Uint8Array | Gap>, from: number, to: number): Generator<Stretch> {
  let line = 1;
  let midLine = false;
  for (const piece of pieces) {
    if (!(piece instanceof Uint8Array)) {
      if (midLine && line >= from) yield { line, bytes: LINE_FEED };
      if (line + piece.lines > from) yield { notice: describeGap(piece, line) };
      line += piece.lines;
    } else {
      let start = 0;
      let end = piece.length;
      let first = line;
      for (let at = piece.indexOf(10); at >= 0 && line <= to; at = piece.indexOf(10, at + 1)) {
        if (line < from) [start, first] = [at + 1, line + 1];
        if (line++ === to) end = at + 1;
      }
      if (line >= from && end > start) yield { line: first, bytes: piece.subarray(start, end) };
      midLine = piece.at(-1) !== 10;
    }
    if (line > to) return;
  }
  const last = midLine ? line : line - 1;
  if (from > Math.max(1, last)) throw new InputError(`the run has only ${last} lines`);
}

/** Colours do not hide a match, and a line is printed as it was saved. */
function* matching(stretches: Iterable<Stretch>, pattern: Pattern): Generator<Uint8Array> {
  const decoder = new TextDecoder();
  let rest = "";
  let number = 0;
  const hit = (text: string): string => {
    const plain = text.includes("\x1b") ? Bun.stripANSI(text) : text;
    return pattern.test(plain.endsWith("\r") ? plain.slice(0, -1) : plain) ? `${number}:${text}\n` : "";
  };
  for (const stretch of stretches) {
    if ("notice" in stretch) {
      yield Buffer.from(stretch.notice);
      continue;
    }
    const lines = decoder.decode(stretch.bytes, { stream: true }).split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() as string;
    number = stretch.line;
    let found = "";
    for (const text of lines) {
      found += hit(text);
      number++;
    }
    if (rest.length > LONGEST_LINE) [found, rest] = [found + hit(rest), rest.slice(-1024)];
    yield Buffer.from(found);
  }
  if (rest !== "") yield Buffer.from(hit(rest));
}

/** The selected bytes of an original. Each chunk is valid only until the next is read. */
export function* excerpt(original: Original, { range, grep }: Selection): Generator<Uint8Array> {
  // Counting lines would take longer than copying them.
  if (range === undefined && grep === undefined && !original.hasGap)
    return yield* original.pieces() as Generator<Uint8Array>;
  const stretches = withinRange(original.pieces(), ...parseRange(range));
  if (grep === undefined) {
    for (const stretch of stretches) yield "notice" in stretch ? Buffer.from(stretch.notice) : stretch.bytes;
    return;
  }
  const fault = patternFault(grep);
  if (fault) throw new InputError(`--grep: ${fault}`);
  yield* matching(stretches, Pattern.of(grep));
}

/** Counts a reading of an original against its run's saving. */
export function recordShow({ name }: Original, bytes: number): void {
  appendRecords([{ kind: "show", time: Date.now(), name, bytes }]);
}

/** What `winnow show` prints, as text. The call is recorded. */
export function showRun(reference: string, selection: Selection = {}): string {
  const original = requireRun(reference);
  const bytes = Buffer.concat(Array.from(excerpt(original, selection), (chunk) => Buffer.from(chunk)));
  recordShow(original, bytes.length);
  return bytes.toString();
}
