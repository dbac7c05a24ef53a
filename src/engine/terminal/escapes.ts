/** Characters that are not plain text: controls other than tab and line feed, the byte order mark, line separators. */
export const CONTROL = /[\x00-\x08\x0b-\x1f\x7f\ufeff\u2028\u2029]/;

/** Escapes that change how text looks and not where it goes: colours, titles and links. */
export const DECORATION = /\x1b(?:\[[0-9;:]*m|[\]P_^X][^\x07\x1b\n]*(?:\x07|\x1b\\)|\([B0])/g;

/** One escape or control. A control sequence captures its parameters and final character, a short escape its letter. */
export const SEQUENCE = /\x1b\[([0-?]*)[ -/]*([@-~])|\x1b[ -/]*([0-~])|[\x00-\x08\x0b-\x1f\x7f]/g;

const UNPRINTABLE = /[\x00-\x06\x0e-\x1a\x1c-\x1f]/g;
const UNDECODED = /\ufffd/g;

/**
 * Whether a raw line is binary data. Text in another encoding has no controls, and a list that NULs separate has few.
 * Binary data has line feeds by chance, so right after a binary line any sign of it will do.
 */
export function isBinary(raw: string, afterBinary: boolean): boolean {
  if (!afterBinary && raw.search(UNPRINTABLE) < 0) return false;
  const controls = raw.match(UNPRINTABLE)?.length ?? 0;
  const junk = controls + (raw.match(UNDECODED)?.length ?? 0);
  return afterBinary
    ? junk * 8 > raw.length || raw.length < 4
    : controls >= 2 && raw.length >= 32 && junk * 4 > raw.length;
}

/** Binary data with all but its stretches of text blanked, so that the guard can find a message inside. */
export function stringsIn(raw: string): string {
  return raw.replace(/([ -~]{12,})|./gs, (_all, text?: string) => text ?? " ");
}

/** Whether binary data is really UTF-16 text that lacks a little-endian byte order mark. */
export function isUtf16(raw: string): boolean {
  return /(?:[ -~]\0){6}/.test(raw.slice(0, 64));
}
