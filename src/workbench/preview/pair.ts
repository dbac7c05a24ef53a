import { audit } from "../../audit/audit.ts";
import type { AuditedLine } from "../../audit/report.ts";
import type { JudgedEvent } from "./pages.ts";

/** The most lines that can stand beside their compressed form with both texts in order. */
function anchors(lines: readonly AuditedLine[]): Set<AuditedLine> {
  const tails: AuditedLine[] = [];
  const previous = new Map<AuditedLine, AuditedLine | undefined>();
  for (const line of lines.filter(({ at }) => at >= 0)) {
    let [low, high] = [0, tails.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((tails[middle] as AuditedLine).at < line.at) low = middle + 1;
      else high = middle;
    }
    if (tails[low]?.at === line.at) continue;
    previous.set(line, tails[low - 1]);
    tails[low] = line;
  }
  const chain = new Set<AuditedLine>();
  for (let line = tails.at(-1); line; line = previous.get(line)) chain.add(line);
  return chain;
}

function judgement(
  { fate, noise, severity, reason, at }: AuditedLine,
  beside: boolean,
): Omit<JudgedEvent, "from" | "to" | "text"> {
  if (fate === "noise") return { verdict: "dropped", rule: `noise/${noise}` };
  if (fate === "lost")
    return { verdict: "dropped", rule: `lost/${severity}`, lost: severity === "minor" ? "minor" : "major", reason };
  if (!beside)
    return {
      verdict: "folded",
      rule: "compressor/regrouped",
      reason: `it is in line ${at + 1} of the compressed text`,
    };
  return fate === "kept"
    ? { verdict: "kept", rule: "compressor/kept" }
    : { verdict: "rewritten", rule: "compressor/reworded" };
}

/** The audit of a raw text and its compressed form, as events that the panes can show. */
export function eventsOfPair(raw: Uint8Array, result: string, command?: string): JudgedEvent[] {
  const { lines, compressed } = audit(raw, Buffer.from(result), { command });
  const anchored = anchors(lines);
  const events: JudgedEvent[] = [];
  let next = 0;
  const addUpTo = (end: number, from: number): void => {
    for (; next < end; next++)
      events.push({
        from,
        to: from - 1,
        verdict: "rewritten",
        rule: "compressor/added",
        text: `${compressed[next]}\n`,
      });
  };
  for (const line of lines) {
    const beside = anchored.has(line);
    if (beside) addUpTo(line.at, line.n);
    events.push({
      from: line.n,
      to: line.n,
      text: beside ? `${compressed[next++]}\n` : "",
      ...judgement(line, beside),
    });
  }
  addUpTo(compressed.length, lines.length + 1);
  return events;
}
