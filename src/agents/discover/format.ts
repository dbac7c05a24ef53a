import { printable } from "../../platform/printable.ts";
import type { Discovery, Row } from "./report.ts";

export const DEFAULT_TOP = 20;
const LABEL_WIDTH = 44;

const number = (value: number): string => value.toLocaleString("en-US");
const share = (part: number, whole: number): string => `${whole === 0 ? 0 : Math.floor((100 * part) / whole)}%`;
const counted = (count: number, noun: string): string => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** A transcript's text stays text. Of a long path, the end says more. */
function labelOf({ label }: Row): string {
  const characters = [...printable(label.replace(/[\t\n]/g, " "))];
  if (characters.length <= LABEL_WIDTH) return characters.join("");
  return `${characters.slice(0, 12).join("")}…${characters.slice(13 - LABEL_WIDTH).join("")}`;
}

function table(rows: readonly Row[]): string[] {
  const cells = [
    ["Tool call", "Calls", "Tokens", "Removed", "", "Profile or advice"],
    ...rows.map((row) => [
      labelOf(row),
      ...[row.calls, row.tokens, row.removed].map(number),
      share(row.removed, row.tokens),
      row.advice ?? row.profiles.slice(0, 3).join(", "),
    ]),
  ];
  const widths = (cells[0] as string[]).map((_, column) =>
    Math.max(...cells.map((line) => Bun.stringWidth(line[column] as string))),
  );
  const pad = (cell: string, column: number): string => {
    const gap = " ".repeat((widths[column] as number) - Bun.stringWidth(cell));
    return column === 0 || column === 5 ? cell + gap : gap + cell;
  };
  return cells.map((line) => line.map(pad).join("  ").trimEnd());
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
    return `${kind} ${share(spent, tokens)}`;
  });
  const lines = [
    `${counted(calls, "tool call")} in ${counted(transcripts, "transcript")} cost ${counted(tokens, "token")}: ${byKind.join(", ")}.`,
    `Winnow would have removed ${number(removed)} (${share(removed, tokens)}).`,
    "",
    ...table(rows.slice(0, top)),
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
