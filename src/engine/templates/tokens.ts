/** Letters only; mixed, as a path or an id is; or starting with a digit. */
export const WORD = 0;
export const NAME = 1;
export const NUMBER = 2;

/** A line with more tokens has no template. */
export const MOST_TOKENS = 160;

const LETTER = 1;
const DIGIT = 2;
const OTHER = 4;
const SPACE = 8;
const DELIMITER = 16;
const COLON = 58;

const CLASSES = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  if (/[a-z_-]/i.test(character)) return LETTER;
  if (/\d/.test(character)) return DIGIT;
  return /\s/.test(character) ? SPACE : "|,;=:\"'()[]{}<>".includes(character) ? DELIMITER : OTHER;
});

function classOf(code: number): number {
  return code < 128 ? (CLASSES[code] as number) : LETTER;
}

/** The colons of a time of day do not split it. */
function isBetweenDigits(text: string, at: number): boolean {
  return (
    classOf(text.charCodeAt(at - 1)) === DIGIT && at + 1 < text.length && classOf(text.charCodeAt(at + 1)) === DIGIT
  );
}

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
      const kind = classOf(code);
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
    let value = 0;
    let seen = 0;
    let at = start;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      const kind = classOf(code);
      if (kind === DIGIT) seen |= DIGIT;
      else if (kind < SPACE || (code === COLON && isBetweenDigits(text, at))) {
        seen |= kind & (LETTER | OTHER);
        value = (Math.imul(value, 33) + code) | 0;
      } else break;
    }
    let size = 0;
    let digits = start;
    for (; seen & DIGIT && digits < at && classOf(text.charCodeAt(digits)) === DIGIT; digits++) {
      size = size * 10 + text.charCodeAt(digits) - 48;
    }
    if (seen & DIGIT && at - start <= 5 && (digits === start || digits === at)) {
      for (let again = start; again < at; again++) value = (Math.imul(value, 131) + text.charCodeAt(again)) | 0;
    }
    this.values[index] = value;
    this.kinds[index] = digits > start ? NUMBER : seen === LETTER ? WORD : NAME;
    this.sizes[index] = size;
    this.starts[index] = start;
    this.ends[index] = at;
    return at;
  }
}
