import { signalOf } from "../engine/signal.ts";

const BAR = /[█▉▊▋▌▍▎▏░▒▓━╸╺■]{4,}|[[|][=#>. -]*[=#]{2}[=#>. -]*[\]|]|#{8,}/;
const SHARE = /\d ?%|\d ?\w{0,3} ?(?:\/|of) ?\d/;
/** A spinner's frame, or a test runner's dots with or without its percentage. */
const TICKING = /^[⠁-⣿] |^\.{5,}(?: \[ ?\d+%\]| \d+ \/ \d+ \( ?\d+%\))?$|^(?:\.+ )?\[ *\d+%\]$/;
const ONGOING = /ing\b|progress|%/i;
const LONGEST = 300;

/** A line without the numbers and bars that move; a number within a name, as in `file12.c`, stays. */
function standingPart(text: string): string {
  return text.replace(/(?<![\w.-])\d[\d.,]*(?: ?[kKMG]?i?B)?(?![\w-])|[█▉▊▋▌▍▎▏░▒▓━╸╺■=#> ]+/g, "");
}

/**
 * Whether a line says only how far something has come: a bar or spinner, or a share that its neighbour repeats with
 * other numbers. `[3/50] Building a.o` names a file of its own, so it is not. The lines have single spaces.
 */
export function isProgress(lines: readonly string[], at: number): boolean {
  const text = lines[at] as string;
  if (text.length > LONGEST) return false;
  if (!TICKING.test(text)) {
    if (!SHARE.test(text)) return false;
    const repeats = (other = ""): boolean => other.length <= LONGEST && standingPart(other) === standingPart(text);
    if (!BAR.test(text) && !(ONGOING.test(text) && (repeats(lines[at - 1]) || repeats(lines[at + 1])))) return false;
  }
  return signalOf(text) === undefined;
}
