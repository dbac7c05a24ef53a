import { filterBytes } from "../engine/engine.ts";
import { type LineEvent, rulesOf } from "../engine/events.ts";
import type { Plan } from "../engine/plan.ts";
import { Terminal } from "../engine/terminal/terminal.ts";
import { DOCUMENT_LIMIT } from "../platform/files.ts";
import { InputError } from "../platform/input-error.ts";
import { squeeze } from "../samples/check.ts";

/** An output to draft rules from, as lines that rules would see. */
export interface Specimen {
  lines: { text: string; precious: boolean }[];
  /** The profiles that applied. */
  profiles: readonly string[];
}

/**
 * The lines of an output that are still open to a new rule, because no profile of the plan has a hand in them.
 * Signal lines and pinned lines are always among them, as `precious`.
 */
export function specimenOf(
  bytes: Uint8Array,
  plan: Plan,
  { exit, mustStay = [] }: { exit?: number; mustStay?: string[] },
): Specimen {
  if (bytes.length > DOCUMENT_LIMIT)
    throw new InputError(`rules are suggested for outputs of up to ${DOCUMENT_LIMIT / 2 ** 20} MB`);
  // With the generic layers off, every line keeps its own event.
  const settings = { ...plan.settings, repeatWindow: 0, templatesAfter: 0, lossless: false };
  const { events, profiles } = filterBytes(bytes, { ...plan, settings, bare: false }, { exit });
  const isProfiles = (rule: string): boolean =>
    profiles.includes(rule.slice(0, rule.indexOf("/"))) && !rule.endsWith("/content");
  const pins = mustStay
    .flatMap((pin) => pin.split("\n"))
    .map((pin) => squeeze(pin).trim())
    .filter(Boolean);
  const terminal = new Terminal(false);
  const lines: Specimen["lines"] = [];
  let at = 0;
  for (const { from, seen: text, open } of terminal.write(bytes).concat(terminal.end())) {
    while (at < events.length - 1 && (events[at] as LineEvent).to < from) at++;
    const event = events[at] as LineEvent;
    const precious = event.signal !== undefined || (pins.length > 0 && pins.some((pin) => squeeze(text).includes(pin)));
    if (precious || (open && !rulesOf(event).some(isProfiles))) lines.push({ text, precious });
  }
  return { lines, profiles };
}
