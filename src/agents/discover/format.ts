import { printable } from "../../platform/printable.ts";
import { counted, label, number, percent, table } from "../../platform/report-text.ts";
import type { Discovery, Row } from "./report.ts";

const DEFAULT_TOP = 20;

function cellsOf(row: Row): string[] {
  // Of a long path, the end says more.
  const name = row.file === undefined ? row.label : row.label.replace(/^(\S+ ).{2,}(.{26})$/su, "$1…$2");
  const figures = [...[row.calls, row.tokens, row.removed].map(number), percent(row.removed, row.tokens)];
  return [label(name), row.advice ?? label(row.profiles.join(", ")), ...figures];
}

export function formatDiscovery(
  { places, transcripts, calls, tokens, removed, damaged, rows }: Discovery,
  top: number = DEFAULT_TOP,
): string {
  const skipped = damaged > 0 ? [`Skipped ${counted(damaged, "record")} that could not be read.`] : [];
  if (calls === 0) {
    const found = `No tool calls in ${counted(transcripts, "transcript")}; --days 0 reads older ones too. Looked in:`;
    return `${[found, ...places.map((place) => `  ${printable(place)}`), ...skipped].join("\n")}\n`;
  }
  const byKind = (["shell", "read", "search", "other"] as const).map((kind) => {
    const spent = rows.reduce((total, row) => total + (row.kind === kind ? row.tokens : 0), 0);
    return `${kind} ${percent(spent, tokens)}`;
  });
  const lines = [
    `${counted(calls, "tool call")} in ${counted(transcripts, "transcript")} cost ${counted(tokens, "token")}: ${byKind.join(", ")}.`,
    `Winnow would have removed ${number(removed)} (${percent(removed, tokens)}).`,
    ...table(["Tool call", "Profile or advice", "Calls", "Tokens", "Removed", "%"], rows.slice(0, top).map(cellsOf), 2),
    ...(rows.length > top ? [`${number(rows.length - top)} more; --top ${rows.length} shows all.`] : []),
    ...skipped,
  ];
  return `${lines.join("\n")}\n`;
}

/** The report without the outputs themselves, which may hold secrets. */
export function discoveryJson({ rows, places: _, ...totals }: Discovery, top: number = rows.length): object {
  return {
    version: 1,
    ...totals,
    rows: rows.slice(0, top).map(({ largest, ...row }) => ({ ...row, largestTokens: largest.tokens })),
  };
}
