import type { TokenCounter } from "../tokens/counter.ts";
import type { Audit, AuditedLine, Saving } from "./report.ts";

/** Texts of more characters than this are counted from evenly spaced samples. */
const COUNTED_WHOLE = 1024 * 1024;
const SAMPLES = 64;
const SAMPLE = 2048;

function estimate(text: string, count: TokenCounter): number {
  if (text.length <= SAMPLES * SAMPLE) return count(text);
  const stride = Math.floor(text.length / SAMPLES);
  let sampled = 0;
  for (let at = 0; at < SAMPLES; at++) sampled += count(text.slice(at * stride, at * stride + SAMPLE));
  return Math.round((sampled * text.length) / (SAMPLES * SAMPLE));
}

/** What is gone of a lost or noisy line. */
function goneText({ text, at, missing }: AuditedLine, compressed: readonly string[]): string {
  if (at < 0) return `${text}\n`;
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
  const tokens = (text: string): number => (estimated ? estimate(text, count) : count(text));
  const measure = (bytes: Uint8Array, seen: () => readonly string[]): [whole: number, unseen: number] => {
    const text = new TextDecoder().decode(bytes);
    const whole = tokens(text);
    return [whole, /[\x1b\r\b]/.test(text) ? whole - tokens(`${seen().join("\n")}\n`) : 0];
  };
  const [raw, rawUnseen] = measure(rawBytes, () => lines.map(({ text }) => text));
  const [result, resultUnseen] = measure(resultBytes, () => compressed);
  const gone = { noise: "", signal: "", unmeasured: "" };
  for (const line of lines) {
    const { fate, cut = "counted" } = line;
    if (fate === "noise") gone.noise += `${line.text}\n`;
    else if (fate === "lost") gone[cut === "counted" ? "signal" : "unmeasured"] += goneText(line, compressed);
  }
  const noise = tokens(gone.noise) + Math.max(0, rawUnseen - resultUnseen);
  const [signal, unmeasured] = [tokens(gone.signal), tokens(gone.unmeasured)];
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
