import type { TokenCounter } from "../tokens/counter.ts";
import type { Audit, AuditedLine, Saving } from "./report.ts";

/** Texts of more characters than this are counted from evenly spaced samples. */
const COUNTED_WHOLE = 1024 * 1024;
const SAMPLES = 64;
const SAMPLE = 2048;
const SAMPLED = SAMPLES * SAMPLE;
/** Lines are sampled in runs of this many, so that a pattern that repeats every few lines is met whole. */
const RUN = 61;
const [BACKSPACE, RETURN, ESCAPE] = [8, 13, 27];

/** The tokens of lines, from evenly spaced ones if they are many and `estimated`. */
function tokensOf<T>(
  items: readonly T[],
  textOf: (item: T) => string,
  count: TokenCounter,
  estimated: boolean,
): number {
  const size = estimated ? items.reduce((sum, item) => sum + textOf(item).length, 0) : 0;
  const stride = Math.max(1, Math.min(Math.floor(size / SAMPLED), Math.floor(items.length / (SAMPLES * 64))));
  const text = items
    .filter((_, at) => Math.floor(at / RUN) % stride === 0)
    .map(textOf)
    .join("");
  if (!estimated || text === "") return count(text);
  return Math.round((estimate(text.length, (from, to) => text.slice(from, to), count) * size) / text.length);
}

function estimate(length: number, slice: (from: number, to: number) => string, count: TokenCounter): number {
  if (length <= SAMPLED) return count(slice(0, length));
  const stride = Math.floor(length / SAMPLES);
  let sampled = 0;
  for (let at = 0; at < SAMPLES; at++) sampled += count(slice(at * stride, at * stride + SAMPLE));
  return Math.round((sampled * length) / SAMPLED);
}

/** What is gone of a lost or noisy line. */
function goneText({ text, at, missing, fate }: AuditedLine, compressed: readonly string[]): string {
  if (at < 0 || fate === "noise") return `${text}\n`;
  const shown = (compressed[at] as string).replace(/\.\.\.$|…$/, "");
  return text.startsWith(shown) ? text.slice(shown.length) : ` ${missing?.join(" ")}`;
}

/** Splits the tokens saved. Escapes and overwritten text are noise, as far as the compressor took them out. */
export function savingOf(
  { lines, compressed }: Audit,
  rawBytes: Uint8Array,
  resultBytes: Uint8Array,
  count: TokenCounter,
): Saving {
  const estimated = Math.max(rawBytes.length, resultBytes.length) > COUNTED_WHOLE;
  const measure = <T>(bytes: Uint8Array, seen: readonly T[], textOf: (line: T) => string): [number, number] => {
    const slice = (from: number, to: number): string => new TextDecoder().decode(bytes.subarray(from, to));
    const whole = estimated ? estimate(bytes.length, slice, count) : count(slice(0, bytes.length));
    const hasUnseen = [BACKSPACE, RETURN, ESCAPE].some((byte) => bytes.includes(byte));
    return [whole, hasUnseen ? whole - tokensOf(seen, (line) => `${textOf(line)}\n`, count, estimated) : 0];
  };
  const [raw, rawUnseen] = measure(rawBytes, lines, ({ text }) => text);
  const [result, resultUnseen] = measure(resultBytes, compressed, (text) => text);
  const gone = (chosen: (line: AuditedLine) => boolean): number =>
    tokensOf(lines.filter(chosen), (line) => goneText(line, compressed), count, estimated);
  const noise = gone(({ fate }) => fate === "noise") + Math.max(0, rawUnseen - resultUnseen);
  const signal = gone(({ fate, cut = "counted" }) => fate === "lost" && cut === "counted");
  const unmeasured = gone(({ fate, cut = "counted" }) => fate === "lost" && cut !== "counted");
  return {
    raw,
    compressed: result,
    noise,
    signal,
    unmeasured,
    rewording: raw - result - noise - signal - unmeasured,
    estimated,
  };
}
