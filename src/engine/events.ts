export type Verdict = "kept" | "rewritten" | "folded" | "dropped";

/** What kind of fact a line carries. */
export type SignalKind = "failure" | "detail" | "warning" | "notice" | "total";

/**
 * What became of the raw lines `from` to `to`, counted from 1. Events come in raw order and cover each line once.
 * An event with `to < from` covers none: it is a marker, a summary or a later piece of an overlong line.
 */
export interface LineEvent {
  from: number;
  to: number;
  verdict: Verdict;
  /** `profile/id`. The engine's own layers are `terminal`, `repetition`, `templates`, `guard` and `winnow`. */
  rule: string;
  /** What the reader gets, line ending included; empty for lines left out. */
  text: string;
  /** Set on shown lines that carry a fact, and on lines cut by force whose fact was not shown before. */
  signal?: SignalKind;
  /** The rule that the guard overruled to keep this line. */
  overruled?: string;
  /** Rules that rewrote the line before `rule` had the last word. */
  touched?: string[];
}

/** The rule of a line that nothing claimed. */
export const UNCLAIMED = "winnow/unclaimed";
/** The rule of the closing line. */
export const CLOSING = "winnow/closing";

/** The profile, or the layer, of a rule named `profile/id`. */
export function profileOf(rule: string): string {
  return rule.slice(0, rule.indexOf("/"));
}

export function isShown(verdict: Verdict): boolean {
  return verdict === "kept" || verdict === "rewritten";
}

export function textOf(events: readonly LineEvent[]): string {
  let text = "";
  for (const event of events) text += event.text;
  return text;
}

/** Every rule that had a hand in an event. */
export function rulesOf({ rule, overruled, touched = [] }: LineEvent): string[] {
  return overruled === undefined ? [...touched, rule] : [...touched, overruled, rule];
}

export interface LineReport {
  n: number;
  verdict: Verdict;
  rule: string;
}

/** One entry for each raw line. */
export function lineReports(events: readonly LineEvent[]): LineReport[] {
  const reports: LineReport[] = [];
  for (const { from, to, verdict, rule } of events) for (let n = from; n <= to; n++) reports.push({ n, verdict, rule });
  return reports;
}
