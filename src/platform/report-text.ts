/** Figures, names and tables as the text reports print them. */
import { printable } from "./printable.ts";

const NAME_WIDTH = 32;

export const number = (value: number): string => String(value).replace(/\B(?=(?:\d{3})+$)/g, ",");
export const counted = (count: number, noun: string): string => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const percent = (part: number, whole: number): string =>
  `${whole === 0 ? 0 : Math.round((100 * part) / whole)}%`;

/** Names come from commands, servers and profiles, so they may hold anything. */
export function label(name: string): string {
  return Bun.sliceAnsi(printable(name.replace(/[\t\n]/g, " ")), 0, NAME_WIDTH, { ellipsis: "…" });
}

/** The first `textColumns` are set to the left, the figures to the right. */
export function table(heading: string[], rows: string[][], textColumns = 1): string[] {
  if (rows.length === 0) return [];
  const widths = heading.map((title, column) =>
    rows.reduce((widest, row) => Math.max(widest, Bun.stringWidth(row[column] ?? "")), title.length),
  );
  const pad = (cell: string, column: number): string => {
    const space = " ".repeat((widths[column] ?? 0) - Bun.stringWidth(cell));
    return column < textColumns ? cell + space : space + cell;
  };
  return ["", ...[heading, ...rows].map((row) => row.map(pad).join("  ").trimEnd())];
}
