import { compileTemplate } from "../../engine/actions/whole/template-syntax.ts";
import { Pattern } from "../../engine/patterns/pattern.ts";
import type { Rule, RuleOf } from "../../profiles/schema.ts";
import { STRIP_COLOURS } from "../drafting.ts";
import { requireOwnLine } from "../expressible.ts";
import { groupsOf } from "../foreign-patterns.ts";
import { Inexpressible } from "../formats.ts";
import { portablePattern, portableReplacement } from "../portable-patterns.ts";
import { EVENTS_TEXT, HEAD_MARKER, TAIL_MARKER } from "./import-actions.ts";

export type Step = { action: string } & Record<string, unknown>;

/** Marks lines between two steps. */
const MARK = "<winnow:mark>";

function refuse(reason: string): never {
  throw new Inexpressible(reason);
}

/** snip rejects an empty pattern. */
function re2(pattern: string): string {
  return portablePattern(pattern, "re2") || "^";
}

function optionalRe2(pattern: string | undefined): string | undefined {
  return pattern === undefined ? undefined : re2(pattern);
}

/**
 * RE2 cannot say "this but not that", but it prefers the first branch that matches. So one `replace` marks the spared
 * lines and empties the others, and two more steps remove the emptied lines and the marks.
 */
function dropSteps({ pattern, unless }: RuleOf<"drop">, kept: readonly string[]): Step[] {
  const spared = unless === undefined ? kept : [...kept, unless];
  if (spared.length === 0) return [{ action: "remove_lines", pattern: re2(pattern) }];
  const either = spared.map((one) => portablePattern(one, "re2", false)).join("|");
  if (pattern === "") return [{ action: "keep_lines", pattern: spared.length === 1 ? re2(spared.join("")) : either }];
  const sparesBlank = spared.some((one) => Pattern.of(one).test(""));
  if (sparesBlank) refuse("snip cannot spare an empty line from a rule");
  const lines = `^(?:(.*?(?:${either}).*)|.*?${portablePattern(pattern, "re2", false)}.*)$`;
  return [
    { action: "replace", pattern: lines, replacement: `\${1}${MARK}` },
    { action: "remove_lines", pattern: `^${MARK}$` },
    { action: "replace", pattern: `${MARK}$`, replacement: "" },
  ];
}

/** snip's own marker has a count, and a filter's is literal text. */
function overflowMessage(marker: string | undefined, own: string): string | undefined {
  if (marker === undefined || marker === own) return undefined;
  const [one, two] = [1, 2].map((count) => compileTemplate(marker)({ count }));
  return one === two && one
    ? one
    : refuse("snip cannot put a count in a marker of the filter's own, or leave the marker out");
}

function limitStep({ head, tail, bytes, marker }: RuleOf<"limit">): Step {
  if (bytes !== undefined) return { action: "truncate_bytes", max: bytes, overflow_msg: overflowMessage(marker, "") };
  if (head !== undefined && tail !== undefined) refuse("snip keeps a head or a tail, never both");
  if (tail !== undefined) return { action: "tail", n: tail, overflow_msg: overflowMessage(marker, TAIL_MARKER) };
  return { action: "head", n: head, overflow_msg: overflowMessage(marker, HEAD_MARKER) };
}

function tallyStep({ pattern, field, ignore, top, order = "count", text, append }: RuleOf<"tally">): Step {
  const capitalised = (tag: string): string =>
    tag.replace(/(?<![\w)])\.(key|count|events)\b/g, (name) => `.${name.slice(1, 2).toUpperCase()}${name.slice(2)}`);
  const format = text?.replace(/\{\{.*?\}\}/gs, capitalised);
  if (text !== format && /\b(?:range|with)\b/.test(text ?? ""))
    refuse("snip spells its fields .Key, .Count and .Events");
  if (field !== undefined && order === "seen" && !(ignore || top || append || pattern)) {
    return {
      action: "ndjson_stream",
      group_by: field,
      format: text === EVENTS_TEXT ? undefined : (format ?? "{{.Key}}: {{.Count}}"),
    };
  }
  if (field === undefined && order === "count") {
    if (pattern === undefined && !(text || append)) return { action: "dedup", normalize: ignore?.map(re2), top };
    if (pattern && !ignore && groupsOf(pattern).length > 1)
      return { action: "group_by", pattern: re2(pattern), format, top, append };
  }
  return refuse("none of snip's dedup, group_by and ndjson_stream takes this mix of fields");
}

function statesStep({ states }: RuleOf<"states">): Step {
  const first = states[0]?.name;
  const nameOf = (name: string): string => (name === first ? "start" : name === "start" ? (first as string) : name);
  const table = states.map(({ name, keep, until, next }) => [
    nameOf(name),
    { keep: optionalRe2(keep), until: optionalRe2(until), next: next && nameOf(next) },
  ]);
  return { action: "state_machine", states: Object.fromEntries(table) };
}

function messageStep({ when, unless, text, final }: RuleOf<"message">): Step {
  if (final) refuse("snip cannot stop its pipeline after a message");
  if (text === "") refuse("snip cannot print an empty message");
  if (when === undefined) return { action: "on_empty", message: text };
  return { action: "match_output", pattern: re2(when), unless: optionalRe2(unless), message: text };
}

function otherStep(rule: Rule): Step {
  switch (rule.action) {
    case "replace":
      requireOwnLine(rule);
      if (rule.unless !== undefined) refuse('snip\'s replace has no "unless"');
      return {
        action: "replace",
        pattern: re2(rule.pattern),
        replacement: portableReplacement(rule.with, rule.pattern),
      };
    case "limit":
      return limitStep(rule);
    case "clip":
      if (rule.ellipsis === "") refuse("snip cannot shorten a line without an ellipsis");
      return { action: "truncate_lines", max: rule.width, ellipsis: rule.ellipsis };
    case "tally":
      return tallyStep(rule);
    case "count": {
      const patterns = Object.fromEntries(Object.entries(rule.counters).map(([name, pattern]) => [name, re2(pattern)]));
      return { action: "aggregate", patterns, format: rule.text, append: rule.append };
    }
    case "template":
      return { action: "format_template", template: rule.text };
    case "message":
      return messageStep(rule);
    case "states":
      return statesStep(rule);
    case "extract":
      return { action: "json_extract", fields: rule.fields, format: rule.text };
    case "shape":
      return { action: "json_schema", max_depth: rule.depth };
    case "fold":
      return refuse("snip cannot fold lines into a count where they stand, so they are shown");
    default:
      return refuse(`snip has no action like ${rule.action}`);
  }
}

/** The steps for one rule. `kept` gathers the patterns of `keep` rules, which snip lacks and each later step spares. */
export function exportRule(rule: Rule, kept: string[]): Step[] {
  if (rule.action === "keep") {
    requireOwnLine(rule);
    if (rule.unless !== undefined) refuse('snip cannot keep lines with an "unless"');
    re2(rule.pattern);
    kept.push(rule.pattern);
    return [];
  }
  if (rule.action === "drop") {
    requireOwnLine(rule);
    return dropSteps(rule, kept);
  }
  if (rule.action === "replace" && rule.pattern === STRIP_COLOURS.pattern && rule.with === "") return [];
  const step = otherStep(rule);
  if (kept.length > 0 && step.action !== "on_empty") refuse("snip cannot spare the lines of keep rules from it");
  return [step];
}
