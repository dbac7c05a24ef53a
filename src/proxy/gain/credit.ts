import type { CountRecord, RunRecord, ShowRecord } from "../../history/statistics.ts";

/** Typical of terminal output under o200k_base. */
const BYTES_PER_TOKEN = 3.5;
/** After longer than this, running a command again is new work. */
const RERUN_WITHIN_MS = 10 * 60_000;

/** Token counts, each as far as the host would have passed the text on, and what speaks against the saving. */
export interface Tally {
  runs: number;
  raw: number;
  shown: number;
  /** Printed later by `show`. */
  reread: number;
  /** `raw` less `shown` and `reread`; nothing for a rerun that printed the same bytes again. */
  saved: number;
  /** Runs whose original was then read. */
  shows: number;
  /** Runs followed by the same command, with no other between. */
  reruns: number;
  /** Runs with a count that comes from a length instead of the tokenizer. */
  estimated: number;
}

export interface Credited extends Tally {
  record: RunRecord;
}

export function emptyTally(): Tally {
  return { runs: 0, raw: 0, shown: 0, reread: 0, saved: 0, shows: 0, reruns: 0, estimated: 0 };
}

export function addTo(sum: Tally, more: Tally): void {
  sum.runs += more.runs;
  sum.raw += more.raw;
  sum.shown += more.shown;
  sum.reread += more.reread;
  sum.saved += more.saved;
  sum.shows += more.shows;
  sum.reruns += more.reruns;
  sum.estimated += more.estimated;
}

function creditOf(record: RunRecord, count: CountRecord | undefined, shows: readonly ShowRecord[]): Credited {
  const passedOn = (bytes: number): number => Math.min(bytes, record.limit);
  const raw = count?.raw ?? Math.round(passedOn(record.rawBytes) / BYTES_PER_TOKEN);
  const shown = count?.shown ?? Math.round(passedOn(record.shownBytes) / BYTES_PER_TOKEN);
  // A part of the original is taken to be as dense in tokens as its start.
  const share = shows.reduce((sum, { bytes }) => sum + passedOn(bytes), 0) / Math.max(1, passedOn(record.rawBytes));
  const reread = Math.round(raw * share);
  const isExact = count !== undefined && shows.every(({ bytes }) => bytes === record.rawBytes || bytes === 0);
  const saved = raw - shown - reread;
  return {
    record,
    runs: 1,
    raw,
    shown,
    reread,
    saved,
    shows: Math.sign(shows.length),
    reruns: 0,
    estimated: isExact ? 0 : 1,
  };
}

/** What each run saved. `runs` are in order of time. */
export function creditRuns(
  runs: readonly RunRecord[],
  counts: ReadonlyMap<string, CountRecord>,
  shows: readonly ShowRecord[],
): Credited[] {
  const showsOf = Map.groupBy(shows, ({ name }) => name);
  const lastIn = new Map<string, Credited>();
  return runs.map((record) => {
    const credited = creditOf(record, counts.get(record.name), showsOf.get(record.name) ?? []);
    // `filter` runs nothing, and a tool's arguments are not known, so neither can be a rerun.
    if (record.via === "filter" || record.via === "mcp") return credited;
    const before = lastIn.get(record.place);
    lastIn.set(record.place, credited);
    if (before?.record.key === record.key && record.time - before.record.time <= RERUN_WITHIN_MS) {
      before.reruns = 1;
      if (record.id !== undefined && before.record.id === record.id) credited.saved = 0 - credited.reread;
    }
    return credited;
  });
}
