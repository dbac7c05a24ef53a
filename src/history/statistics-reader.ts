import * as v from "valibot";
import { fs, path } from "../platform/builtins.ts";
import { readChunks } from "../platform/stdio.ts";
import { historyFolders } from "./places.ts";
import { type HistoryRecord, STATISTICS_FILE } from "./statistics.ts";

const amount = v.pipe(v.number(), v.minValue(0));
const time = v.pipe(amount, v.maxValue(8e15));
const common = { version: v.literal(1), name: v.string() };

const recordSchema: v.GenericSchema<HistoryRecord> = v.variant("kind", [
  v.object({
    ...common,
    kind: v.literal("run"),
    time,
    id: v.optional(v.string()),
    via: v.picklist(["run", "filter", "hook", "mcp"]),
    program: v.string(),
    key: v.string(),
    place: v.string(),
    exit: v.optional(v.number()),
    profile: v.optional(v.string()),
    rawBytes: amount,
    shownBytes: amount,
    limit: amount,
    rules: v.record(v.string(), amount),
  }),
  v.object({ ...common, kind: v.literal("count"), raw: amount, shown: amount }),
  v.object({ ...common, kind: v.literal("show"), time, bytes: amount }),
]);

/** A write that was cut short leaves no line ending, so the next record shares its line. */
const RECORD_START = /(?=\{"version":\d+,"kind")/;
const LONGEST_RECORD = 1024 * 1024;

function* linesOf(file: string): Generator<string> {
  const decoder = new TextDecoder();
  let rest = "";
  for (const chunk of readChunks(file)) {
    const lines = (rest + decoder.decode(chunk, { stream: true })).split("\n");
    rest = (lines.pop() as string).slice(-LONGEST_RECORD);
    yield* lines;
  }
  yield rest;
}

function parseRecord(text: string): HistoryRecord | undefined {
  try {
    const record: unknown = JSON.parse(text);
    return v.is(recordSchema, record) ? record : undefined;
  } catch {
    return undefined;
  }
}

/** Every record that can be read, and the number of those that cannot. */
export function readStatistics(): { records: HistoryRecord[]; damaged: number } {
  const records: HistoryRecord[] = [];
  let damaged = 0;
  for (const file of historyFolders().map((folder) => path.join(folder, STATISTICS_FILE))) {
    if (!fs.existsSync(file) || !fs.statSync(file).isFile()) continue;
    for (const line of linesOf(file)) {
      if (line.trim() === "") continue;
      const whole = parseRecord(line);
      for (const record of whole ? [whole] : line.split(RECORD_START).map(parseRecord)) {
        if (record) records.push(record);
        else damaged++;
      }
    }
  }
  return { records, damaged };
}
