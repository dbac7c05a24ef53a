import type { LineEvent } from "../engine/events.ts";
import { commandsIn } from "../profiles/command-line.ts";
import { Alignment } from "./alignment.ts";
import { findCuts } from "./cuts.ts";
import { likelyCuts } from "./likely-cuts.ts";
import { type Audit, type AuditedLine, SEVERITIES } from "./report.ts";
import { seenLines } from "./seen-lines.ts";
import { Ranking } from "./severity.ts";
import { sweep } from "./sweeping.ts";

export interface AuditOptions {
  /** The shell line that printed the raw text. */
  command?: string;
  /** The compressor's name, if it is known. */
  compressor?: string;
  /** When Winnow is the compressor, its account of the raw lines. */
  events?: readonly LineEvent[];
  onProgress?(line: number, lines: number): void;
}

function rankLosses(alignment: Alignment, command: string): void {
  const { lines } = alignment;
  const raw = { length: lines.length, at: (at: number): string => (lines[at] as AuditedLine).text };
  const ranking = new Ranking(raw, () => alignment.rewordings, command);
  for (const line of lines) {
    sweep(line.n - 1, lines.length);
    if (line.fate !== "lost" || line.severity) continue;
    const { severity, reason } = ranking.rank(line.n - 1);
    line.severity = severity;
    line.reason = reason;
  }
}

/** Compares an output with what a compressor made of it, in time that is linear in the two. */
export function audit(
  raw: Uint8Array,
  result: Uint8Array,
  { command = "", compressor, events = [], onProgress }: AuditOptions = {},
): Audit {
  const compressed = seenLines(result).map((text) => text ?? "");
  const alignment = new Alignment(seenLines(raw), compressed, onProgress);
  const { lines, copied } = alignment;
  const subject = commandsIn(command)[0] ?? "";
  rankLosses(alignment, subject);
  const cuts = findCuts(lines, compressed, copied);
  for (const { from, to, rule } of events) {
    for (const line of lines.slice(from - 1, to)) if (line.fate === "lost") line.rule = rule;
  }
  const losses = SEVERITIES.flatMap((rank) => lines.filter(({ severity }) => severity === rank));
  const likely = losses.length + cuts.length > 0 ? likelyCuts(cuts, subject, compressor) : [];
  return { lines, compressed, losses, cuts, likely };
}
