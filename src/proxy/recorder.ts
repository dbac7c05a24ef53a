import { isShown, type LineEvent, profileOf } from "../engine/events.ts";
import type { Limits } from "../history/limits.ts";
import { type Source, sourceKey } from "../history/original-format.ts";
import { OriginalWriter } from "../history/original-writer.ts";
import { appendRecords, type RunRecord } from "../history/statistics.ts";

/** Most hosts pass about this many characters of a command's output to the model. */
const USUAL_HOST_LIMIT = 30_000;
const LARGEST_HOST_LIMIT = 1_000_000;
const RULES_RECORDED = 8;

/** Saves one run's original and keeps the tallies for its line of statistics. */
export class Recorder {
  readonly original: OriginalWriter;
  readonly #source: Source;
  readonly #limit: number;
  readonly #leftOut = new Map<string, number>();
  #rawBytes = 0;
  #shownBytes = 0;
  #shown = "";

  constructor(source: Source, limits: Limits, hostLimit: number = USUAL_HOST_LIMIT) {
    this.original = new OriginalWriter(source, limits);
    this.#source = source;
    this.#limit = Math.min(hostLimit, LARGEST_HOST_LIMIT);
  }

  /** False if the bytes could not be saved. */
  save(bytes: Uint8Array): boolean {
    this.#rawBytes += bytes.length;
    return this.original.write(bytes);
  }

  tally(events: readonly LineEvent[]): void {
    for (const { from, to, verdict, rule } of events) {
      if (!isShown(verdict) && to >= from) this.#leftOut.set(rule, (this.#leftOut.get(rule) ?? 0) + to - from + 1);
    }
  }

  noteShown(text: string): void {
    this.#shownBytes += Buffer.byteLength(text);
    if (this.#shown.length < this.#limit) this.#shown += text.slice(0, this.#limit - this.#shown.length);
  }

  /** The reader got the raw output after all. */
  noteUnfiltered(): void {
    this.#shownBytes = this.#rawBytes;
    this.#shown = "";
    this.#leftOut.clear();
  }

  close(run: Pick<RunRecord, "via" | "program" | "exit">, profiles: readonly string[]): void {
    this.original.close(run.exit, this.#shown);
    const rules = [...this.#leftOut].sort((one, other) => other[1] - one[1]);
    const cutters = rules.map(([rule]) => profileOf(rule));
    appendRecords([
      {
        kind: "run",
        time: Date.now(),
        name: this.original.name,
        id: this.original.id,
        ...run,
        key: sourceKey(this.#source).slice(-4),
        place: sourceKey({ cwd: this.#source.cwd }).slice(-4),
        profile: cutters.find((name) => profiles.includes(name)) ?? profiles[0],
        rawBytes: this.#rawBytes,
        shownBytes: this.#shownBytes,
        limit: this.#limit,
        rules: Object.fromEntries(rules.slice(0, RULES_RECORDED)),
      },
    ]);
  }
}
