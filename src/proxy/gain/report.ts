import { listRuns } from "../../history/originals.ts";
import { appendRecords } from "../../history/statistics.ts";
import { readStatistics } from "../../history/statistics-reader.ts";
import { isSwitchedOff } from "../../profiles/config.ts";
import { countRuns } from "./counting.ts";
import { addTo, type Credited, creditRuns, emptyTally, type Tally } from "./credit.ts";

export interface Row extends Tally {
  name: string;
  /** The id of its saved run that cost most tokens, which is the one to write a rule for. */
  run?: string | undefined;
}

export interface HistoryRow extends Row {
  time: string;
  exit?: number | undefined;
  profile?: string | undefined;
}

export interface GainReport {
  version: 1;
  tokenizer: "o200k_base";
  totals: Tally;
  /** Oldest first, by local date. A week is named by its Monday. */
  days: Row[];
  weeks: Row[];
  /** Largest raw output first. */
  commands: Row[];
  profiles: Row[];
  rules: { name: string; lines: number }[];
  /** Newest first. */
  history: HistoryRow[];
  /** Lines of the statistics that could not be read. */
  damaged: number;
}

export interface GainOptions {
  /** How many commands and rules to list, and how many of the latest runs. */
  top?: number | undefined;
  history?: number | undefined;
  onProgress?: ((text: string) => void) | undefined;
}

export function localDate(date: Date): string {
  const [month, day] = [date.getMonth() + 1, date.getDate()].map((part) => String(part).padStart(2, "0"));
  return `${date.getFullYear()}-${month}-${day}`;
}

function mondayOf(day: string): string {
  const date = new Date(`${day}T12:00`);
  date.setDate(date.getDate() - ((date.getDay() + 6) % 7));
  return localDate(date);
}

function rowsBy<Item extends Tally>(
  items: readonly Item[],
  nameOf: (item: Item) => string,
  runOf?: (group: Item[]) => string | undefined,
): Row[] {
  return Array.from(Map.groupBy(items, nameOf), ([name, group]) => {
    const row: Row = { name, ...emptyTally(), run: runOf?.(group) };
    for (const item of group) addTo(row, item);
    return row;
  });
}

function rulesOf(runs: readonly Credited[]): GainReport["rules"] {
  const lines = new Map<string, number>();
  for (const { record } of runs) {
    for (const name in record.rules) lines.set(name, (lines.get(name) ?? 0) + (record.rules[name] as number));
  }
  return Array.from(lines, ([name, count]) => ({ name, lines: count })).sort((one, other) => other.lines - one.lines);
}

/** Reads the statistics, counts the tokens of new runs, and stores those counts for the next call. */
export async function gainReport({ top = 10, history = 0, onProgress }: GainOptions = {}): Promise<GainReport> {
  const { records, damaged } = readStatistics();
  const saved = new Map(listRuns().map((run) => [run.name, run]));
  const counts = new Map(records.filter((record) => record.kind === "count").map((count) => [count.name, count]));
  const all = records.filter((record) => record.kind === "run").sort((one, other) => one.time - other.time);
  const fresh = await countRuns(
    all.filter(({ name }) => !counts.has(name)),
    saved,
    onProgress,
  );
  if (fresh.length > 0 && !isSwitchedOff()) appendRecords(fresh);
  for (const count of fresh) counts.set(count.name, count);

  const runs = creditRuns(
    all,
    counts,
    records.filter((record) => record.kind === "show"),
  );
  const costliest = (group: Credited[]): string | undefined =>
    group
      .filter(({ record }) => saved.has(record.name))
      .sort((one, other) => one.shown - other.shown)
      .at(-1)?.record.id;
  const ranked = (nameOf: (run: Credited) => string): Row[] =>
    rowsBy(runs, nameOf, costliest).sort((one, other) => other.raw - one.raw);
  const days = rowsBy(runs, ({ record }) => localDate(new Date(record.time)));
  const totals = emptyTally();
  for (const day of days) addTo(totals, day);
  return {
    version: 1,
    tokenizer: "o200k_base",
    totals,
    days,
    weeks: rowsBy(days, ({ name }) => mondayOf(name)),
    commands: ranked(({ record }) => record.program).slice(0, top),
    profiles: ranked(({ record }) => record.profile ?? "(none)"),
    rules: rulesOf(runs).slice(0, top),
    history: runs
      .slice(Math.max(0, runs.length - history))
      .reverse()
      .map(({ record, ...tally }) => {
        const { program, time, exit, profile, name, id } = record;
        return {
          name: program,
          time: new Date(time).toISOString(),
          exit,
          profile,
          ...tally,
          run: saved.has(name) ? id : undefined,
        };
      }),
    damaged,
  };
}
