/**
 * What a text needs if any of some patterns is to match it: the leads they allow, and then, after a tab each, the
 * needles that it must hold one of. Start-up handles these for every profile, and a string costs least to make.
 */
export type Clues = string;

/** Needles hold no tab, and no text has one as its lead. */
export const CLUE_SEPARATOR = "\t";

/** Whether a text with this lead could match. Without clues, any text could. */
export function allowsLead(clues: Clues | undefined, lead: number): boolean {
  if (clues === undefined) return true;
  const at = clues.indexOf(String.fromCharCode(lead));
  return at >= 0 && at < clues.indexOf(CLUE_SEPARATOR);
}

export function needlesIn(clues: Clues | undefined): string[] {
  return clues?.split(CLUE_SEPARATOR).slice(1) ?? [""];
}

/** Whether a text with an allowed lead could match. */
export function hasNeedle(clues: Clues | undefined, text: string): boolean {
  return needlesIn(clues).some((needle) => text.includes(needle));
}
