import { init, Tiktoken } from "tiktoken/lite/init";
import wasmFile from "tiktoken/lite/tiktoken_bg.wasm" with { type: "file" };
import type { Tokenizer } from "./tokenizers.ts";

/** Counts a text's tokens. */
export type TokenCounter = (text: string) => number;

const RANKS = {
  o200k_base: () => import("tiktoken/encoders/o200k_base.json"),
  cl100k_base: () => import("tiktoken/encoders/cl100k_base.json"),
};

const REMEMBERED = 200_000;
const LONG_WORD = 64;
/** tiktoken takes quadratic time on one unbroken run, so a longer one is counted in parts, within a token each. */
const LONGEST_RUN = 16_384;

const isGraphic = (code: number): boolean => code > 32 && code < 127;
const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const isLetter = (code: number): boolean => (code | 32) >= 97 && (code | 32) <= 122;

/** Whether tiktoken's own pattern always starts a new piece between these two characters. */
function startsPiece(before: number, code: number, length: number): boolean {
  if (code === 32) return isGraphic(before);
  if (before === 10) return isGraphic(code) && code !== 47;
  if (isDigit(before)) return isGraphic(code) && !isDigit(code);
  return length > LONG_WORD && isLetter(before) && isGraphic(code) && !isLetter(code) && code !== 39;
}

/**
 * Loads a tokenizer, which takes about 200 ms. Its counts equal tiktoken's for the whole text: the text is cut only
 * where tiktoken cuts it too, so that the count of each recurring word can be remembered.
 */
export async function loadCounter(tokenizer: Tokenizer = "o200k_base"): Promise<TokenCounter> {
  await init(async (imports) => WebAssembly.instantiate(await Bun.file(String(wasmFile)).arrayBuffer(), imports));
  const { bpe_ranks, special_tokens, pat_str } = (await RANKS[tokenizer]()).default;
  const encoder = new Tiktoken(bpe_ranks, special_tokens, pat_str);
  const counts = new Map<string, number>();

  function countWord(word: string): number {
    let count = counts.get(word);
    if (count === undefined) {
      count = encoder.encode_ordinary(word).length;
      if (counts.size >= REMEMBERED) counts.clear();
      counts.set(word, count);
    }
    return count;
  }

  return (text) => {
    let total = 0;
    let start = 0;
    for (let at = 1; at < text.length; at++) {
      const length = at - start;
      if (length < LONGEST_RUN && !startsPiece(text.charCodeAt(at - 1), text.charCodeAt(at), length)) continue;
      total += countWord(text.slice(start, at));
      start = at;
    }
    return total + countWord(text.slice(start));
  };
}
