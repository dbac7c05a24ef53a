import type { Profile } from "../../profiles/schema.ts";
import { brokenPins, type PinFailure } from "../../samples/check.ts";
import { loadCounter, type TokenCounter } from "../../tokens/counter.ts";
import type { Tokenizer } from "../../tokens/tokenizers.ts";
import { type Cause, PAGE_LINES, textOfPages } from "../preview/pages.ts";
import { lineCount, rawLine } from "../preview/raw-text.ts";
import type { Pins } from "../state/state.ts";
import { latest } from "./preview.ts";
import { shadowsIn } from "./shadows.ts";

export interface CountRequest {
  /** Names the raw text, whose count is remembered. */
  key: string;
  tokenizer: Tokenizer;
  pins: Pins;
  profile: Profile;
}

export interface Counts {
  tokenizer: Tokenizer;
  raw: number;
  filtered: number;
  /** By rule: the tokens of the lines it took, less those it wrote. */
  saved: Record<string, number>;
  /** By rule: the rule that takes its lines first. */
  shadows: Record<string, string>;
  brokenPins: PinFailure[];
}

/** No token spans the break before such a line, so the text may be counted in parts there. */
const STARTS_AFRESH = /^[ \t]*[^\s/]/;

/** The exact count of a text that comes a line at a time. */
class Tally {
  #total = 0;
  #pending = "";
  /** The count of `#pending`, if it is known. */
  #known: number | undefined;

  constructor(readonly counter: TokenCounter) {}

  add(text: string, count?: number): void {
    const afresh = this.#pending === "" || (this.#pending.endsWith("\n") && STARTS_AFRESH.test(text));
    if (afresh) this.#total = this.total();
    this.#pending = afresh ? text : this.#pending + text;
    this.#known = afresh ? count : undefined;
  }

  total(): number {
    return this.#total + (this.#known ?? this.counter(this.#pending));
  }
}

const counters = new Map<Tokenizer, Promise<TokenCounter>>();

export function counterFor(tokenizer: Tokenizer): Promise<TokenCounter> {
  return counters.getOrInsertComputed(tokenizer, loadCounter);
}

/** The raw side is counted once for each output, and a count that an edit interrupted carries on. */
let raw: { identity: string; lines: Uint32Array; done: number; tally: Tally } | undefined;

/** Characters counted between two looks for newer orders, and between two reports of progress. */
const STEP = 8 * 1024;
const REPORT = 64 * STEP;

type Steps<Result> = Generator<{ share: number } | undefined, Result>;

function* countRaw(identity: string, counter: TokenCounter): Steps<NonNullable<typeof raw>> {
  const { text } = latest;
  if (raw?.identity !== identity) {
    raw = { identity, lines: new Uint32Array(lineCount(text)), done: 0, tally: new Tally(counter) };
  }
  const side = raw;
  for (let read = 0; side.done < side.lines.length;) {
    const line = rawLine(text, side.done);
    const tokens = counter(line);
    side.lines[side.done++] = tokens;
    side.tally.add(line, tokens);
    const crosses = (every: number): boolean => (read % every) + line.length >= every;
    if (crosses(STEP)) yield crosses(REPORT) ? { share: side.done / side.lines.length } : undefined;
    read += line.length;
  }
  return side;
}

function* countFiltered(rawTokens: Uint32Array, counter: TokenCounter): Steps<Pick<Counts, "filtered" | "saved">> {
  const { text, pages, written } = latest;
  const saved: Record<string, number> = {};
  const filtered = new Tally(counter);
  for (const [index, { causes, causeOf, outputs }] of pages.entries()) {
    for (const [at, output] of outputs.entries()) {
      const line = index * PAGE_LINES + at;
      const { verdict, rule } = causes[causeOf[at] as number] as Cause;
      if (verdict !== "kept") saved[rule] = (saved[rule] ?? 0) + (rawTokens[line] ?? 0);
      if (output !== "")
        filtered.add(output, verdict === "kept" && output === rawLine(text, line) ? rawTokens[line] : undefined);
      if (at % 256 === 0 || output.length > STEP) yield;
    }
  }
  for (const [rule, texts] of written) {
    for (let at = 0; at < texts.length; at += 256) {
      saved[rule] = (saved[rule] ?? 0) - counter(texts.slice(at, at + 256).join(""));
      yield;
    }
  }
  return { filtered: filtered.total(), saved };
}

export async function* count({
  key,
  tokenizer,
  pins,
  profile,
}: CountRequest): AsyncGenerator<Counts | { share: number } | undefined> {
  const counter = await counterFor(tokenizer);
  const { text, pages } = latest;
  const { lines, tally } = yield* countRaw(`${key} ${text.bytes.length} ${tokenizer}`, counter);
  const { filtered, saved } = yield* countFiltered(lines, counter);
  const pinned = pins.mustStay?.length || pins.mustGo?.length;
  const sample = { spec: { version: 1 as const, command: "", ...pins }, raw: text.bytes };
  const broken = pinned ? brokenPins(sample, { output: textOfPages(pages), events: [], profiles: [] }) : [];
  yield { tokenizer, raw: tally.total(), filtered, saved, shadows: yield* shadowsIn(profile), brokenPins: broken };
}
