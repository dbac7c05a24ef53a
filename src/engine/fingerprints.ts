/** A 53-bit hash. Long-lived sets hold these, since a line's text keeps its whole chunk in memory. */
export function fingerprint(text: string): number {
  let low = 0x811c9dc5;
  let high = text.length;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ code, 0x5bd1e995) ^ (high >>> 15);
  }
  return (high & 0x1fffff) * 2 ** 32 + (low >>> 0);
}

const REMEMBERED = 50_000;

/** Texts met before. Past its limit it forgets them all, which only means that more is shown. */
export class SeenTexts {
  readonly #prints = new Set<number>();

  has(text: string): boolean {
    return this.#prints.has(fingerprint(text));
  }

  /** Returns whether the text is new. */
  add(text: string): boolean {
    if (this.#prints.size >= REMEMBERED) this.#prints.clear();
    return this.#prints.size !== this.#prints.add(fingerprint(text)).size;
  }
}
