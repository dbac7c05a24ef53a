/** Winnow's part of one file. Texts come without a byte order mark, and a missing file is "". */
export interface Edit {
  readonly file: string;
  /** The text with Winnow's part as this release writes it. `text` holds no such part. */
  add(text: string): string;
  /** The text without Winnow's part, whichever release wrote it; "" if nothing else is left of use. */
  remove(text: string): string;
  /** Whether the text has Winnow's part as this release writes it. */
  isCurrent(text: string): boolean;
  /** The program that Winnow's part calls, if it calls one. */
  programIn?(text: string): string | undefined;
}

/** New lines end as the file's own do. */
export function lineEndingOf(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}

export function withLineEndings(text: string, ending: string): string {
  return text.replace(/\r?\n/g, ending);
}
