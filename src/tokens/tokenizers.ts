export const TOKENIZERS = ["o200k_base", "cl100k_base"] as const;
export type Tokenizer = (typeof TOKENIZERS)[number];

/** The share of `raw` tokens that is gone, as a percentage. */
export function percentRemoved(raw: number, filtered: number): number {
  return raw === 0 ? 0 : 100 - (100 * filtered) / raw;
}
