import type { KnownCut } from "./known-cuts.ts";

export const SEVERITIES = ["critical", "major", "minor"] as const;
export type Severity = (typeof SEVERITIES)[number];

/** The reason of a lost line whose failure the compressed text reports in other words. */
export const RESTATED = "failure that is reported elsewhere";

/** The only things that count as noise, besides escapes. */
export type Noise = "blank" | "repeat" | "progress";

/** What became of one raw line. */
export interface AuditedLine {
  /** Its number, from 1. */
  n: number;
  /** As a person would have seen it. */
  text: string;
  fate: "kept" | "reworded" | "noise" | "lost";
  /** The index of the compressed line that it survives in, whole or in part; -1 for none. */
  at: number;
  noise?: Noise;
  severity?: Severity;
  /** Why it has that severity. */
  reason?: string;
  /** The words that are gone from a line whose start survives. */
  missing?: string[];
  /** The kind of cut that took it, if it went by position and not by what it says. */
  cut?: CutKind;
  /** When Winnow is the compressor, the rule that lost it. */
  rule?: string;
}

/** A counted cut says how much is missing, an uncounted one only that something is, and a silent one nothing. */
export type CutKind = "counted" | "uncounted" | "silent";

export interface Cut {
  kind: CutKind;
  /** Whether whole lines are gone, or the ends of lines. */
  of: "lines" | "line ends";
  /** The marker, and the number of its line in the compressed text. */
  marker?: string;
  markerLine?: number;
  /** The number that the marker gives, in whatever unit it names. */
  stated?: number;
  /** The first and last raw line concerned, where they can be told. */
  from?: number;
  to?: number;
  /** How many lines of signal it took. */
  lost: number;
}

export interface LikelyCut extends Omit<KnownCut, "command" | "marker"> {
  compressor: string;
  version: string;
}

export interface Audit {
  /** One for each raw line. */
  lines: AuditedLine[];
  compressed: string[];
  /** The lost lines, the most severe first. */
  losses: AuditedLine[];
  cuts: Cut[];
  likely: LikelyCut[];
}

/** The tokens of the two texts, and where the difference went. The four parts add up to it. */
export interface Saving {
  raw: number;
  compressed: number;
  noise: number;
  signal: number;
  /** Lost in uncounted and silent cuts. */
  unmeasured: number;
  /** Saved on lines whose facts survive, less what the compressor added. */
  rewording: number;
  /** Long texts are counted from samples. */
  estimated: boolean;
}

export interface Report extends Audit {
  saving: Saving;
  /** The exit statuses of the plain run and of the one through the compressor. */
  exits?: { plain: number; compressed: number };
}

export function isMeasured({ kind }: Cut): boolean {
  return kind === "counted";
}

/** The command failed, and the compressor says that it did not. */
export function hidesFailure({ exits }: Pick<Report, "exits">): boolean {
  return exits !== undefined && exits.plain !== 0 && exits.compressed === 0;
}

export type Outcome = "clean" | "minor loss" | "unmeasurable cut" | "critical loss";

export function outcomeOf(report: Audit & Pick<Report, "exits">): Outcome {
  if (report.losses[0]?.severity === "critical" || hidesFailure(report)) return "critical loss";
  if (!report.cuts.every(isMeasured)) return "unmeasurable cut";
  return report.losses.length > 0 ? "minor loss" : "clean";
}

export function passes(outcome: Outcome, strict: boolean): boolean {
  return outcome === "clean" || (outcome === "minor loss" && !strict);
}
