import { formatJson } from "../platform/documents.ts";
import type { Compressor } from "./known-cuts.ts";
import { outcomeOf, passes, type Report } from "./report.ts";

/** Every loss and cut, with nothing shortened. */
export function jsonReport(report: Report, strict: boolean): string {
  const { lines, losses, cuts, likely, saving, exits } = report;
  const outcome = outcomeOf(report);
  const fates = { kept: 0, reworded: 0, noise: 0, lost: 0 };
  const noise = { blank: 0, repeat: 0, progress: 0 };
  for (const line of lines) {
    fates[line.fate]++;
    if (line.noise) noise[line.noise]++;
  }
  return formatJson({
    version: 1,
    outcome,
    passed: passes(outcome, strict),
    tokens: saving,
    lines: { raw: lines.length, compressed: report.compressed.length, ...fates },
    noise,
    losses: losses.map(({ n, severity, reason, text, missing, cut, rule }) => ({
      line: n,
      severity,
      reason,
      text,
      missing,
      cut,
      rule,
    })),
    cuts,
    likely,
    exits,
  });
}

export function compressorJson({ cuts, ...compressor }: Compressor): string {
  return formatJson({
    ...compressor,
    cuts: cuts.map(({ where, amount, says, file }) => ({ where, amount, says, file })),
  });
}
