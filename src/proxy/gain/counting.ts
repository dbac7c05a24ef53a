import { bytesOf, openRun, type SavedRun } from "../../history/originals.ts";
import type { CountRecord, RunRecord } from "../../history/statistics.ts";
import type { TokenCounter } from "../../tokens/counter.ts";

/** What is left uncounted after this long is estimated, and counted by a later call. */
const BUDGET_MS = 3000;
const LONGEST_CHARACTER = 4;

function countRun(run: RunRecord, saved: SavedRun, count: TokenCounter): CountRecord | undefined {
  try {
    const original = openRun(saved);
    if (original.shown === undefined) return undefined;
    const start = bytesOf(original, run.limit * LONGEST_CHARACTER);
    const raw = count(new TextDecoder().decode(start).slice(0, run.limit));
    const unfiltered = original.shown === "" && run.shownBytes > 0;
    return { kind: "count", name: run.name, raw, shown: unfiltered ? raw : count(original.shown) };
  } catch {
    // A damaged original, or one that has just expired, leaves its run an estimate.
    return undefined;
  }
}

/** Counts the tokens of runs whose originals are still saved, oldest first, since those expire first. */
export async function countRuns(
  runs: readonly RunRecord[],
  saved: ReadonlyMap<string, SavedRun>,
  onProgress?: (text: string) => void,
): Promise<CountRecord[]> {
  const countable = runs.filter(({ name }) => saved.get(name)?.complete);
  if (countable.length === 0) return [];
  const count = await (await import("../../tokens/counter.ts")).loadCounter();
  const deadline = performance.now() + BUDGET_MS;
  const counts: CountRecord[] = [];
  for (const run of countable) {
    if (performance.now() > deadline) break;
    onProgress?.(`counting tokens: ${counts.length} of ${countable.length} runs`);
    const counted = countRun(run, saved.get(run.name) as SavedRun, count);
    if (counted) counts.push(counted);
  }
  return counts;
}
