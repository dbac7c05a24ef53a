/** One line of text, split at its cursor. */
export interface Typed {
  before: string;
  after: string;
}

export type Edit = (typed: Typed) => Typed;

export function typedAtEnd(text: string): Typed {
  return { before: text, after: "" };
}

let segmenter: Intl.Segmenter | undefined;

function graphemes(text: string): Intl.Segments {
  segmenter ??= new Intl.Segmenter();
  return segmenter.segment(text);
}

export function firstGrapheme(text: string): string {
  for (const { segment } of graphemes(text)) return segment;
  return "";
}

function lastGrapheme(text: string): string {
  return [...graphemes(text.slice(-32))].at(-1)?.segment ?? "";
}

function lastWord(text: string): string {
  return /(?:[\p{L}\p{N}_]+|[^\p{L}\p{N}_\s]+)?\s*$/u.exec(text.slice(-256))?.[0] ?? "";
}

function firstWord(text: string): string {
  return /^\s*(?:[\p{L}\p{N}_]+|[^\p{L}\p{N}_\s]+)?/u.exec(text)?.[0] ?? "";
}

const whole = (text: string): string => text;

function back(unit: (text: string) => string, erase = false): Edit {
  return ({ before, after }) => {
    const passed = unit(before);
    return { before: before.slice(0, before.length - passed.length), after: erase ? after : passed + after };
  };
}

function forward(unit: (text: string) => string, erase = false): Edit {
  return ({ before, after }) => {
    const passed = unit(after);
    return { before: erase ? before : before + passed, after: after.slice(passed.length) };
  };
}

export function insert(text: string): Edit {
  return ({ before, after }) => ({ before: before + text, after });
}

export const EDITS = {
  left: back(lastGrapheme),
  right: forward(firstGrapheme),
  wordLeft: back(lastWord),
  wordRight: forward(firstWord),
  start: back(whole),
  end: forward(whole),
  backspace: back(lastGrapheme, true),
  delete: forward(firstGrapheme, true),
  eraseWord: back(lastWord, true),
  eraseToStart: back(whole, true),
  eraseToEnd: forward(whole, true),
} satisfies Record<string, Edit>;
