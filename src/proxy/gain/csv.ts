import type { GainReport, HistoryRow } from "./report.ts";

const COLUMNS = [
  "name",
  "time",
  "run",
  "exit",
  "runs",
  "raw",
  "shown",
  "reread",
  "saved",
  "shows",
  "reruns",
  "estimated",
  "lines",
] as const;

type Fields = Partial<HistoryRow & { lines: number }>;

/** A spreadsheet runs a cell that starts like a formula, unless an apostrophe marks it as text. */
function cell(value: string | number | undefined): string {
  if (typeof value !== "string") return String(value ?? "");
  const text = /^[\s]*[=+\-@]|^[\t\r]/.test(value) ? `'${value}` : value;
  return /[",;\r\n\t]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** The whole report as one table, whose first column says what each row is. */
export function gainCsv(report: GainReport): string {
  const sections: Record<string, readonly Fields[]> = {
    total: [report.totals],
    day: report.days,
    week: report.weeks,
    command: report.commands,
    profile: report.profiles,
    rule: report.rules,
    run: report.history,
  };
  const rows = Object.entries(sections).flatMap(([kind, items]) =>
    items.map((item) => [kind, ...COLUMNS.map((column) => cell(item[column]))]),
  );
  return [["kind", ...COLUMNS], ...rows].map((row) => `${row.join(",")}\n`).join("");
}
