import { signalOf } from "../signal.ts";

const METER = /^[ \d:.kMGT-]{40,}$/;
const MOVES_UP = /\x1b\[\d*[AF]/;

/** Where two streams share a pipe, one's meter of bare figures can return to the margin amid the other's line. */
function isUnderMeter(first: string, next: string): boolean {
  return METER.test(next) && /[^\s\d:.kMGT-]/.test(first);
}

/** A count such as `3 passed, 1 failed` is progress, which its next version replaces; a message is not. */
function isMessage(text: string): boolean {
  const kind = signalOf(text);
  return (
    kind !== undefined &&
    kind !== "total" &&
    kind !== "detail" &&
    !/\d+ ?\/ ?\d|\d ?%|\d+ (?:fail|error|warn)/.test(text)
  );
}

/** Gives a row of its own, by a vertical tab, to text that a carriage return would overwrite and that is no progress. */
export function spareFromOverwrite(text: string): string {
  if (text.indexOf("\r") === -1 || MOVES_UP.test(text)) return text;
  const parts = text.split("\r");
  for (let at = 0; at < parts.length - 1; at++) {
    const [part, next] = [parts[at] as string, parts[at + 1] as string];
    if (part !== next && ((at === 0 && isUnderMeter(part, next)) || isMessage(part))) parts[at] = `${part}\v`;
  }
  return parts.join("\r");
}
