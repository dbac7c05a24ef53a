import { fs, path } from "../platform/builtins.ts";
import { OWNER_ONLY, writeHistory } from "./places.ts";

export const STATISTICS_FILE = "history.jsonl";

/** The route by which output reached the engine. */
export type Via = "run" | "filter" | "hook" | "mcp";

/** One filtered output. It holds no argument, no path and no text of the output. */
export interface RunRecord {
  kind: "run";
  time: number;
  /** The name of the saved original. */
  name: string;
  id?: string | undefined;
  via: Via;
  /** The program's name, and its subcommand if that is a common one. */
  program: string;
  /** Tells a rerun from another command. Too short to test a guess at the arguments against. */
  key: string;
  /** Likewise for the folder. */
  place: string;
  exit?: number | undefined;
  /** The profile that left out most. */
  profile?: string | undefined;
  rawBytes: number;
  shownBytes: number;
  /** The most characters that the host passes on to its model. */
  limit: number;
  /** Lines left out, by rule. */
  rules: Record<string, number>;
}

/** A call of `show`, which gives back some of a run's saving. */
export interface ShowRecord {
  kind: "show";
  time: number;
  name: string;
  bytes: number;
}

/** The token counts of a run's two texts, as far as its host would read them. `gain` adds these. */
export interface CountRecord {
  kind: "count";
  name: string;
  raw: number;
  shown: number;
}

export type HistoryRecord = RunRecord | ShowRecord | CountRecord;

/** Appends in one write, which the system keeps whole among those of other processes. Never throws. */
export function appendRecords(records: readonly HistoryRecord[]): void {
  let lines = "";
  for (const record of records) lines += `${JSON.stringify({ version: 1, ...record })}\n`;
  try {
    writeHistory("", (folder) => fs.appendFileSync(path.join(folder, STATISTICS_FILE), lines, { mode: OWNER_ONLY }));
  } catch {
    // Statistics are not worth a word in the agent's context.
  }
}
