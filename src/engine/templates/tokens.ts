/** Letters only; mixed, as a path or an id is; or starting with a digit. */
export const WORD = 0;
export const NAME = 1;
export const NUMBER = 2;

/** A line with more tokens has no template. */
export const MOST_TOKENS = 160;

const LETTER = 0;
const DIGIT = 1;
const OTHER = 2;
const SPACE = 3;
const DELIMITER = 4;
const COLON = 58;

const CLASSES = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  if (/[a-z_-]/i.test(character)) return LETTER;
  if (/\d/.test(character)) return DIGIT;
  return /\s/.test(character) ? SPACE : "|,;=:\"'()[]{}<>".includes(character) ? DELIMITER : OTHER;
});

/** The tokens of one line at a time, in arrays that are reused. Delimiters and spaces separate tokens. */
export class Tokens {
  count = 0;
  /** A hash of the delimiters and of where tokens stand among them. */
  skeleton = 0;
  /** Each token's value as a hash. Digits count only in a token of up to five characters, such as a status code. */
  readonly values = new Int32Array(MOST_TOKENS);
  readonly kinds = new Uint8Array(MOST_TOKENS);
  /** The whole number that each `NUMBER` starts with. */
  readonly sizes = new Float64Array(MOST_TOKENS);
  readonly starts = new Int32Array(MOST_TOKENS);
  readonly ends = new Int32Array(MOST_TOKENS);

  /** Returns false if the line has too many tokens. */
  scan(text: string): boolean {
    let count = 0;
    let skeleton = 0;
    for (let at = 0; at < text.length; ) {
      const code = text.charCodeAt(at);
      const kind = code < 128 ? (CLASSES[code] as number) : LETTER;
      if (kind >= SPACE) {
        if (kind === DELIMITER) skeleton = Math.imul(skeleton ^ code, 0x01000193);
        at++;
      } else {
        if (count === MOST_TOKENS) return false;
        skeleton = Math.imul(skeleton ^ 1, 0x01000193) + 1;
        at = this.#scanToken(text, at, count++);
      }
    }
    this.count = count;
    this.skeleton = skeleton | 0;
    return true;
  }

  #scanToken(text: string, start: number, index: number): number {
    let exact = 0;
    let masked = 0;
    let size = 0;
    let seen = 0;
    let previous = LETTER;
    let at = start;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      let kind = code < 128 ? (CLASSES[code] as number) : LETTER;
      if (kind >= SPACE) {
        // The colons of a time of day do not split it.
        if (code !== COLON || previous !== DIGIT || CLASSES[text.charCodeAt(at + 1) & 127] !== DIGIT) break;
        kind = OTHER;
      }
      seen |= 1 << kind;
      exact = Math.imul(exact ^ code, 0x01000193);
      if (kind !== DIGIT) masked = Math.imul(masked ^ code, 0x01000193);
      else if (seen === 1 << DIGIT) size = size * 10 + code - 48;
      previous = kind;
    }
    const isNumber = CLASSES[text.charCodeAt(start) & 127] === DIGIT && text.charCodeAt(start) < 128;
    const isShort = at - start <= 5 && (!isNumber || seen === 1 << DIGIT);
    this.values[index] = isShort ? exact : masked;
    this.kinds[index] = isNumber ? NUMBER : seen === 1 << LETTER ? WORD : NAME;
    this.sizes[index] = size;
    this.starts[index] = start;
    this.ends[index] = at;
    return at;
  }
}
