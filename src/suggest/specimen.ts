import { filterBytes } from "../engine/engine.ts";
import { isShown, type LineEvent, rulesOf } from "../engine/events.ts";
import type { Plan } from "../engine/plan.ts";
import { Terminal } from "../engine/terminal/terminal.ts";
import { passagesOf } from "../failures/passages.ts";
import { DOCUMENT_LIMIT } from "../platform/files.ts";
import { InputError } from "../platform/input-error.ts";
import { flattenRules, type Rule } from "../profiles/schema.ts";
import { squeeze } from "../samples/check.ts";
import { pointingLines } from "./places.ts";
import { beneathPrefixes } from "./prefixes.ts";

/** An output to draft rules from, as lines that rules would see. */
export interface Specimen {
  lines: { text: string; precious: boolean }[];
  /** The profiles that applied. */
  profiles: readonly string[];
  isContent: boolean;
}

/** A template with fewer lines is rare, and so is a place. */
export const FEWEST_LINES = 6;

/** A longer report is mostly the log of its test, or has run on into other output. */
const LONGEST_REPORT = 40;

/** Actions that tell a line's facts elsewhere when they leave it out. */
const RETELLING = new Set<Rule["action"] | undefined>(["group", "join", "preview", "json"]);

/** The rules of the profiles that applied, by `profile/id`. */
function rulesByName({ chosen, candidates }: Plan, applied: readonly string[]): Map<string, Rule> {
  const found = candidates.filter(({ name }) => applied.includes(name)).map((candidate) => candidate.load());
  return new Map(
    [...chosen, ...found].flatMap(({ name, rules }) => flattenRules(rules).map((rule) => [`${name}/${rule.id}`, rule])),
  );
}

/** The lines in the reports of failed tests, such as their source and arguments. */
function reportedLines(events: readonly LineEvent[]): Set<string> {
  if (!events.some(({ signal }) => signal === "failure")) return new Set();
  const reports = passagesOf(events).filter(
    ({ heading, lines }) => heading?.test && heading.role !== "runs" && lines.length <= LONGEST_REPORT,
  );
  return new Set(reports.flatMap(({ lines }) => lines.map((line) => line.trim())));
}

/**
 * The lines of an output that a new rule could take, without the noise that the plan's profiles already cut. Those
 * that it must not take are `precious`: signal, pins, content, places, the reports of failed tests, and whatever a profile shows or retells.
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
  const rules = rulesByName(plan, profiles);
  const isContent = plan.chosen.some(({ content }) => content);
  const reported = reportedLines(events);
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
    const touched = rulesOf(event).map((name) => rules.get(name));
    const isClaimed = touched.some((rule) => rule && rule.action !== "prefix");
    const isTold = isShown(event.verdict) ? isClaimed || isContent : RETELLING.has(rules.get(event.rule)?.action);
    const isPinned = pins.length > 0 && pins.some((pin) => squeeze(text).includes(pin));
    const precious = isTold || isPinned || reported.has(text.trim()) || event.signal !== undefined;
    if (precious || (open && !isClaimed)) lines.push({ text: beneathPrefixes(text, touched), precious });
  }
  const pointing = pointingLines(
    lines.map(({ text }) => text),
    FEWEST_LINES,
  );
  for (const [index, line] of lines.entries()) line.precious ||= pointing[index] === true;
  return { lines, profiles, isContent };
}
