import { UNCLAIMED } from "../../engine/events.ts";
import { type Cause, ESCAPES } from "../preview/pages.ts";
import { bad, bold, both, caution, dim, ruleStyle, type Style } from "./theme.ts";

/** The gutter's glyphs, which tell the verdicts apart without colour. */
export const GLYPHS = {
  unclaimed: ["·", "kept, because no rule claims it"],
  kept: ["+", "kept by a rule"],
  rewritten: ["~", "rewritten"],
  folded: ["≡", "folded into a count or a summary"],
  dropped: ["−", "dropped"],
  rescued: ["!", "kept by the guard against a rule"],
  lost: ["✗", "a signal line that is lost"],
  mustStay: ["●", "pinned: it must stay"],
  mustGo: ["○", "pinned: it must go"],
} as const;

export function glyphOf(cause: Cause): string {
  if (cause.lost) return GLYPHS.lost[0];
  if (cause.overruled !== undefined) return GLYPHS.rescued[0];
  return GLYPHS[cause.rule === UNCLAIMED ? "unclaimed" : cause.verdict][0];
}

export function styleOf(cause: Cause): Style {
  if (cause.lost) return both(bold, bad);
  if (cause.overruled !== undefined) return both(bold, caution);
  return cause.rule === UNCLAIMED || cause.rule === ESCAPES ? dim : ruleStyle(cause.rule);
}
