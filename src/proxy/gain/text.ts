import { label, number, percent, table } from "../../platform/report-text.ts";
import type { Tally } from "./credit.ts";
import { type GainReport, type HistoryRow, localDate, type Row } from "./report.ts";

const CHART_DAYS = 14;
const BAR_WIDTH = 30;

const tokens = (tally: Tally, value: number): string => (tally.estimated > 0 ? "~" : "") + number(value);

const FIGURES = ["Raw", "Shown", "Saved", "%"];

function figures(row: Tally): string[] {
  return [tokens(row, row.raw), tokens(row, row.shown), tokens(row, row.saved), percent(row.saved, row.raw)];
}

function tallies(title: string, rows: readonly Row[]): string[] {
  return table(
    [title, "Runs", ...FIGURES],
    rows.map((row) => [label(row.name), number(row.runs), ...figures(row)]),
  );
}

function totals(all: Tally): string[] {
  const share = (count: number): string => `${number(count)} (${percent(count, all.runs)})`;
  return table(
    ["Runs", number(all.runs)],
    [
      ["Tokens without Winnow", tokens(all, all.raw)],
      ["Tokens shown", tokens(all, all.shown)],
      ["Tokens read again with show", tokens(all, all.reread)],
      ["Tokens saved", `${tokens(all, all.saved)} (${percent(all.saved, all.raw)})`],
      ["Runs that led to a show", share(all.shows)],
      ["Runs that led to a rerun", share(all.reruns)],
    ],
  ).slice(1);
}

/** The last two weeks of use, idle days included. */
function chart(days: readonly Row[]): string[] {
  const byName = new Map(days.map((day) => [day.name, day]));
  const shown: [string, Row | undefined][] = [];
  const date = new Date(`${days.at(-1)?.name}T12:00`);
  for (; shown.length < CHART_DAYS && localDate(date) >= (days[0]?.name ?? ""); date.setDate(date.getDate() - 1)) {
    shown.unshift([localDate(date), byName.get(localDate(date))]);
  }
  const most = Math.max(1, ...shown.map(([, day]) => day?.saved ?? 0));
  const bar = (saved: number): string => "█".repeat(Math.ceil((BAR_WIDTH * Math.max(0, saved)) / most));
  return table(
    ["Day", "", "Saved"],
    shown.map(([name, day]) => [name, bar(day?.saved ?? 0), day ? tokens(day, day.saved) : "0"]),
    2,
  );
}

function profiles(rows: readonly Row[]): string[] {
  const rate = (count: number, { runs }: Row): string => `${number(count)} (${percent(count, runs)})`;
  return table(
    ["Profile", "Runs", "Saved", "%", "Led to show", "Led to rerun"],
    rows.map((row) => [
      label(row.name),
      number(row.runs),
      ...figures(row).slice(2),
      rate(row.shows, row),
      rate(row.reruns, row),
    ]),
  );
}

function history(rows: readonly HistoryRow[]): string[] {
  const when = (date: Date): string => `${localDate(date)} ${date.toTimeString().slice(0, 5)}`;
  return table(
    ["When", "Run", "Command", "Exit", ...FIGURES],
    rows.map((row) => [
      when(new Date(row.time)),
      label(row.run ?? "expired"),
      label(row.name),
      String(row.exit ?? ""),
      ...figures(row),
    ]),
    3,
  );
}

export function formatGain(
  report: GainReport,
  { daily, weekly }: { daily?: boolean | undefined; weekly?: boolean | undefined } = {},
): string {
  const { estimated, runs } = report.totals;
  const damage =
    report.damaged > 0 ? [`${number(report.damaged)} damaged record(s) of the statistics were skipped.`] : [];
  if (runs === 0) return `${["No runs are recorded yet. Try: winnow run -- git status", ...damage].join("\n")}\n`;
  return `${[
    ...totals(report.totals),
    ...(daily ? tallies("Day", report.days) : []),
    ...(weekly ? tallies("Week of", report.weeks) : []),
    ...(daily || weekly ? [] : chart(report.days)),
    ...tallies("Command", report.commands),
    ...profiles(report.profiles),
    ...table(
      ["Rule", "Lines left out"],
      report.rules.map(({ name, lines }) => [label(name), number(lines)]),
    ),
    ...history(report.history),
    "",
    `Tokens are ${report.tokenizer} counts of as much of each text as a host passes on.`,
    ...(estimated > 0 ? [`~ marks an estimate: ${number(estimated)} run(s) have a count taken from a length.`] : []),
    ...damage,
  ].join("\n")}\n`;
}
