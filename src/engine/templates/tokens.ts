/** Letters only; mixed, as a path or an id is; or starting with a digit, after a dollar sign or none. */
export const WORD = 0;
export const NAME = 1;
export const NUMBER = 2;

/** A line with more tokens has no template. */
const MOST_TOKENS = 160;

const LETTER = 1;
const DIGIT = 2;
const OTHER = 4;
const SPACE = 8;
const DELIMITER = 16;
const CLOCK = 32;
const [DOLLAR, SLASH, ZERO, COLON] = [36, 47, 48, 58];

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

/** Whether a number is a time of these decades, in seconds or a thousandth, millionth or billionth of one. */
function isEpoch(size: number): boolean {
  return size >= 1.5e9 && (size < 2.2e9 || (size >= 1.5e12 && size < 2.2e18 && isEpoch(size / 1000)));
}

/** `12/12` is another thing than `11/12`, whatever the numbers. */
function isWhole(text: string, start: number, slash: number, end: number): boolean {
  return end - slash - 1 === slash - start && text.startsWith(text.slice(start, slash), slash + 1);
}

/** The tokens of one line at a time, in arrays that are reused. Delimiters and spaces separate tokens. */
export class Tokens {
  count = 0;
  /** A hash of the delimiters and of where tokens stand among them. */
  skeleton = 0;
  /** Each token as a hash, without its digits. */
  readonly shapes = new Int32Array(MOST_TOKENS);
  /** The same with its digits, unless it tells the time. */
  readonly values = new Int32Array(MOST_TOKENS);
  readonly kinds = new Uint8Array(MOST_TOKENS);
  /** The whole number that each `NUMBER` starts with; -1 for a time and for other kinds. */
  readonly sizes = new Float64Array(MOST_TOKENS);
  readonly starts = new Int32Array(MOST_TOKENS);
  readonly ends = new Int32Array(MOST_TOKENS);

  /** Returns false if the line has too many tokens. */
  scan(text: string): boolean {
    let count = 0;
    let skeleton = 0;
    for (let at = 0; at < text.length;) {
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
    let size = 0;
    const first = text.charCodeAt(start) === DOLLAR ? start + 1 : start;
    let at = first;
    for (; at < text.length && classOf(text.charCodeAt(at)) === DIGIT; at++)
      size = size * 10 + text.charCodeAt(at) - ZERO;
    const digitsEnd = at;
    let digits = at > first ? (size + 1) | 0 : 0;
    let shape = 0;
    let seen = 0;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      const kind = classOf(code);
      if (kind === DIGIT) digits = (Math.imul(digits, 131) + code) | 0;
      else if (kind < SPACE) shape = (Math.imul(shape, 33) + code) | 0;
      else if (code === COLON && isBetweenDigits(text, at)) seen |= CLOCK;
      else break;
      seen |= kind;
    }
    const isNumber = digitsEnd > first;
    if (isNumber && shape === SLASH && isWhole(text, start, digitsEnd, at)) shape++;
    const isTime = (seen & CLOCK) !== 0 || isEpoch(size);
    this.shapes[index] = shape;
    this.values[index] = isTime ? shape : shape ^ Math.imul(digits, 0x9e3779b1);
    this.kinds[index] = isNumber ? NUMBER : seen === LETTER ? WORD : NAME;
    this.sizes[index] = isNumber && !isTime ? size : -1;
    this.starts[index] = start;
    this.ends[index] = at;
    return at;
  }
}
