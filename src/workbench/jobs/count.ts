import type { Profile } from "../../profiles/schema.ts";
import { brokenPins, type PinFailure } from "../../samples/check.ts";
import { loadCounter, type TokenCounter } from "../../tokens/counter.ts";
import type { Tokenizer } from "../../tokens/tokenizers.ts";
import { PAGE_LINES, textOfPages } from "../preview/pages.ts";
import { lineCount, rawLine } from "../preview/raw-text.ts";
import type { Pins } from "../state/state.ts";
import { latest } from "./preview.ts";
import { shadowsIn } from "./shadows.ts";

export interface CountRequest {
  /** The source's key. */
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
    const afresh = this.#pending.endsWith("\n") && STARTS_AFRESH.test(text);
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

const LINES_A_STEP = 256;
const LINES_A_REPORT = 64 * LINES_A_STEP;

export async function* count({
  key,
  tokenizer,
  pins,
  profile,
}: CountRequest): AsyncGenerator<Counts | { share: number } | undefined> {
  const counter = await counterFor(tokenizer);
  const { text, pages, written } = latest;
  const identity = `${key} ${text.bytes.length} ${tokenizer}`;
  if (raw?.identity !== identity)
    raw = { identity, lines: new Uint32Array(lineCount(text)), done: 0, tally: new Tally(counter) };
  const side = raw;
  while (side.done < side.lines.length) {
    const line = rawLine(text, side.done);
    const tokens = counter(line);
    side.lines[side.done++] = tokens;
    side.tally.add(line, tokens);
    if (side.done % LINES_A_STEP === 0)
      yield side.done % LINES_A_REPORT === 0 ? { share: side.done / side.lines.length } : undefined;
  }
  const saved: Record<string, number> = {};
  const filtered = new Tally(counter);
  for (const [index, { causes, causeOf, outputs }] of pages.entries()) {
    outputs.forEach((output, at) => {
      const cause = causes[causeOf[at] as number];
      if (cause && cause.verdict !== "kept")
        saved[cause.rule] = (saved[cause.rule] ?? 0) + (side.lines[index * PAGE_LINES + at] ?? 0);
      if (output !== "") filtered.add(output);
    });
    yield;
  }
  for (const [rule, texts] of written) {
    for (let at = 0; at < texts.length; at += PAGE_LINES) {
      saved[rule] = (saved[rule] ?? 0) - counter(texts.slice(at, at + PAGE_LINES).join(""));
      yield;
    }
  }
  const pinned = pins.mustStay?.length || pins.mustGo?.length;
  const sample = { spec: { version: 1 as const, command: "", ...pins }, raw: text.bytes };
  const broken = pinned ? brokenPins(sample, { output: textOfPages(pages), events: [], profiles: [] }) : [];
  const shadows = yield* shadowsIn(profile);
  yield { tokenizer, raw: side.tally.total(), filtered: filtered.total(), saved, shadows, brokenPins: broken };
}
