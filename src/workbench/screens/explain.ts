import { CLOSING, isShown, type LineEvent, rulesOf, type SignalKind, UNCLAIMED } from "../../engine/events.ts";
import { clip, fit, marked, safe, wrapped } from "../paint/cells.ts";
import { number } from "../paint/figures.ts";
import { bad, bold, caution, dim, ruleStyle } from "../paint/theme.ts";
import { glyphOf, styleOf } from "../paint/verdicts.ts";
import { type Cause, findFlag, resultAt, SPEAKS, STANDS } from "../preview/pages.ts";
import { rawLine, seenLine } from "../preview/raw-text.ts";
import { openLayer } from "../state/layers.ts";
import { memoised } from "../state/memoised.ts";
import { PIN_NAMES, pinOn } from "../state/pins.ts";
import { cursorLine, LINE_LIMIT } from "../state/rows.ts";
import type { Reducer, State } from "../state/state.ts";
import { pinsOf, ruleNamed } from "../state/work.ts";

const HEADING = 10;
const LONGEST = 2000;

const SIGNALS: Record<SignalKind, string> = {
  failure: "reports a failure",
  detail: "gives a failure's message, values or place",
  warning: "is a distinct warning",
  notice: "is a breaking-change, deprecation or security notice",
  total: "gives the tool's own totals",
};

const LAYERS: Record<string, string> = {
  terminal: "Resolves escapes and redraws to what a person would have seen",
  repetition: "Counts lines and blocks that repeat",
  templates: "Folds the common line shapes of long output that no profile knows",
  guard: "Keeps what a reader must not lose",
  [CLOSING]: "Says how much was left out and how to get it",
  "winnow/not-worth-it": "Undoes cuts that together save less than the closing line costs",
};

/** What a rule is for, in its own words or by its fields. */
export function ruleSummary(state: State, name: string): string {
  const rule = ruleNamed(state, name);
  if (!rule) return LAYERS[name] ?? LAYERS[name.split("/")[0] ?? ""] ?? "";
  const { id: _id, action, description, ...fields } = rule;
  const settings = Object.entries(fields).filter(([field]) => field !== "rules");
  const written = settings.map(
    ([field, value]) => `${field}=${typeof value === "string" ? value : JSON.stringify(value)}`,
  );
  return safe([description && `${description}:`, action, ...written].filter(Boolean).join(" "));
}

function named(rule: string): string {
  return ruleStyle(rule)(safe(rule));
}

function verdictOf({ verdict, rule, overruled, signal, lost, reason }: Cause): string {
  const fact = signal ? `it ${SIGNALS[signal]}` : "the command failed and nothing else shows why";
  if (overruled !== undefined) return `${caution("kept by the guard")} against ${named(overruled)}: ${fact}`;
  if (lost && !signal) return `${bad(safe(rule.replace("/", ", ")))}: ${safe(reason ?? "")}`;
  const by = rule === UNCLAIMED ? "kept: no rule claims it" : `${verdict} by ${named(rule)}`;
  if (lost) return `${bad("lost")}, ${by} with force, though ${fact}`;
  return reason
    ? `${by}: ${safe(reason)}`
    : signal && !isShown(verdict)
      ? `${by}; its facts are elsewhere in the output`
      : by;
}

/** The cursor's line in one row. */
export function lineSummary(state: State): string {
  const line = cursorLine(state);
  const cause = resultAt(state.pages, line)?.cause;
  if (!cause) return "";
  const earlier = cause.touched?.filter((rule) => rule !== cause.rule) ?? [];
  const after = earlier.length > 0 ? `, after ${earlier.map(named).join(", ")}` : "";
  return `${styleOf(cause)(glyphOf(cause))} ${dim(`Line ${number(line + 1)}`)} ${verdictOf(cause)}${after}`;
}

/** What the reader gets for a line. For a folded one, that is the summary beside the start of its run. */
function counterpart({ pages }: State, line: number): string[] {
  const result = resultAt(pages, line);
  const start = result?.cause.verdict === "folded" ? findFlag(pages, line, -1, SPEAKS | STANDS) : line;
  const beside = resultAt(pages, start);
  const output = start === line || beside?.cause.verdict === "folded" ? beside?.output : "";
  return output
    ? output
        .replace(/\n$/, "")
        .split("\n")
        .map((text) => marked(text).text)
    : [dim("nothing beside it")];
}

function explanation(state: State, line: number): string[] {
  const { text } = state.source;
  const cause = resultAt(state.pages, line)?.cause;
  const [seen, raw] = [seenLine(text, line, LINE_LIMIT), rawLine(text, line, LINE_LIMIT).replace(/\n$/, "")];
  const pin = pinOn(pinsOf(state), seen);
  const rules = new Set(cause ? rulesOf(cause as LineEvent) : []);
  rules.delete(UNCLAIMED);
  const sections: [string, string[]][] = [
    ["Verdict", cause ? [verdictOf(cause)] : [dim("not reached yet")]],
    ["Raw", [marked(seen).text]],
    ["As bytes", raw === seen ? [] : [safe(raw)]],
    ["Output", counterpart(state, line)],
    ["Rules", [...rules].map((rule) => `${named(rule)} ${dim(ruleSummary(state, rule))}`)],
    ["Signal", cause?.signal ? [`It ${SIGNALS[cause.signal]}, so only a rule with force may cut it.`] : []],
    ["Pin", pin ? [`It ${PIN_NAMES[pin]}.`] : []],
  ];
  const rowsOf = (lines: string[]): string[] =>
    lines.flatMap((text) => wrapped(clip(text, LONGEST), state.size.columns - HEADING - 2));
  return sections.flatMap(([heading, lines]) =>
    rowsOf(lines).map((row, at) => bold(fit(at === 0 ? heading : "", HEADING)) + row),
  );
}

export const explainLine: Reducer = (state) => {
  const line = cursorLine(state);
  const title = `Line ${number(line + 1)}`;
  const lines = memoised(
    (now: State) => explanation(now, line),
    ({ pages, size }) => [pages, size.columns],
  );
  return openLayer({ kind: "pager", title, docked: true, at: 0, lines })(state);
};
