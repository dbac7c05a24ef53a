/**
 * The tokens of the line last scanned; delimiters and spaces separate them. They are the module's and not an object's,
 * since only then does the compiler know the arrays' types and spare each access its checks.
 */

// Enums, because the compiler checks at each use of a `const` that it has been set.

/** Letters only; mixed, as a path or an id is; or starting with a digit, after a dollar sign or none. */
export enum Kind {
  Word,
  Name,
  Number,
}

/** A line with more tokens has no template. */
const MOST_TOKENS = 160;

/** Of characters, as bits. `Clock` is a colon between digits. */
enum Class {
  Letter = 1,
  Digit = 2,
  Other = 4,
  Space = 8,
  Delimiter = 16,
  Clock = 32,
}

enum Code {
  Space = 32,
  Dollar = 36,
  Slash = 47,
  Zero = 48,
  Nine = 57,
  Colon = 58,
  SmallA = 97,
  SmallZ = 122,
}

const CLASSES = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  if (/[a-z_-]/i.test(character)) return Class.Letter;
  if (/\d/.test(character)) return Class.Digit;
  return /\s/.test(character) ? Class.Space : "|,;=:\"'()[]{}<>".includes(character) ? Class.Delimiter : Class.Other;
});

function classOf(code: number): number {
  return CLASSES[code] ?? Class.Letter;
}

function isDigit(code: number): boolean {
  return code >= Code.Zero && code <= Code.Nine;
}

/** The colons of a time of day do not split it. */
function isBetweenDigits(text: string, at: number): boolean {
  return at > 0 && at + 1 < text.length && isDigit(text.charCodeAt(at - 1)) && isDigit(text.charCodeAt(at + 1));
}

/** Whether a number is a time of these decades, in seconds or a thousandth, millionth or billionth of one. */
function isEpoch(size: number): boolean {
  return size >= 1.5e9 && (size < 2.2e9 || (size >= 1.5e12 && size < 2.2e18 && isEpoch(size / 1000)));
}

/** `12/12` is another thing than `11/12`, whatever the numbers. */
function isWhole(text: string, start: number, slash: number, end: number): boolean {
  return end - slash - 1 === slash - start && text.startsWith(text.slice(start, slash), slash + 1);
}

export let count = 0;
/** How many of them are of `Kind.Word`. */
export let words = 0;
/** A hash of the delimiters and of where tokens stand among them. */
export let skeleton = 0;
/** Each token as a hash, without its digits. */
export const shapes = new Int32Array(MOST_TOKENS);
/** The same with its digits, unless it tells the time. */
export const values = new Int32Array(MOST_TOKENS);
export const kinds = new Uint8Array(MOST_TOKENS);
/** The whole number that each `Kind.Number` starts with; -1 for a time and for other kinds. */
export const sizes = new Float64Array(MOST_TOKENS);
export const starts = new Int32Array(MOST_TOKENS);
export const ends = new Int32Array(MOST_TOKENS);

/** Returns false if the line has too many tokens. */
export function scan(text: string): boolean {
  const { length } = text;
  let index = 0;
  let wordsSeen = 0;
  let hash = 0;
  for (let at = 0; at < length;) {
    let code = text.charCodeAt(at);
    let kind = classOf(code);
    if (kind >= Class.Space) {
      if (kind === Class.Delimiter) hash = Math.imul(hash ^ code, 0x01000193);
      at++;
      continue;
    }
    if (index === MOST_TOKENS) return false;
    hash = (Math.imul(hash ^ 1, 0x01000193) + 1) | 0;
    const start = at;
    if (code === Code.Dollar) at++;
    const first = at;
    let size = 0;
    for (; at < length; at++) {
      code = text.charCodeAt(at);
      if (code < Code.Zero || code > Code.Nine) break;
      size = size * 10 + (code - Code.Zero);
    }
    const digitsEnd = at;
    let digits = at > first ? (size + 1) | 0 : 0;
    let shape = 0;
    let seen = 0;
    for (; at < length; at++) {
      code = text.charCodeAt(at);
      // The usual characters are told without the table, which takes longer.
      if (code >= Code.SmallA && code <= Code.SmallZ) {
        shape = (Math.imul(shape, 33) + code) | 0;
        seen |= Class.Letter;
      } else if (code >= Code.Zero && code <= Code.Nine) {
        digits = (Math.imul(digits, 131) + code) | 0;
        seen |= Class.Digit;
      } else if (code === Code.Space) break;
      else {
        kind = classOf(code);
        if (kind < Class.Space) shape = (Math.imul(shape, 33) + code) | 0;
        else if (code === Code.Colon && isBetweenDigits(text, at)) seen |= Class.Clock;
        else break;
        seen |= kind;
      }
    }
    const isNumber = digitsEnd > first;
    if (isNumber && shape === Code.Slash && isWhole(text, start, digitsEnd, at)) shape++;
    const isTime = (seen & Class.Clock) !== 0 || (size >= 1.5e9 && isEpoch(size));
    shapes[index] = shape;
    values[index] = isTime ? shape : shape ^ Math.imul(digits, 0x9e3779b1);
    const isWord = !isNumber && seen === Class.Letter;
    if (isWord) wordsSeen++;
    kinds[index] = isNumber ? Kind.Number : isWord ? Kind.Word : Kind.Name;
    sizes[index] = isNumber && !isTime ? size : -1;
    starts[index] = start;
    ends[index++] = at;
    if (code === Code.Space) at++;
  }
  count = index;
  words = wordsSeen;
  skeleton = hash;
  return true;
}
