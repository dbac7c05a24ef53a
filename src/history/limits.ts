import { fs, path } from "../platform/builtins.ts";
import { namesIn, OWNER_ONLY } from "./places.ts";

/** How long originals are kept, and how much room all of them and each of them may take. */
export interface Limits {
  days: number;
  totalMegabytes: number;
  runMegabytes: number;
}

export const MEGABYTE = 1024 * 1024;
const HOUR = 3_600_000;
/** Its time of change is the time of the last pruning. */
const MARKER = "pruned";

/** Deletes the originals in a folder that are too old, then the oldest until the rest fit. The newest always fits. */
function prune(folder: string, { days, totalMegabytes }: Limits): void {
  const now = Date.now();
  const originals = namesIn(folder).flatMap((name) => {
    const file = path.join(folder, name);
    const stats = /\.(?:run|part)$/.test(name) && fs.statSync(file, { throwIfNoEntry: false });
    return stats ? [{ file, size: stats.size, age: now - stats.mtimeMs }] : [];
  });
  let used = 0;
  for (const { file, size, age } of originals.sort((one, other) => one.age - other.age)) {
    const mayBeRunning = file.endsWith(".part") && age < HOUR;
    const fits = used === 0 || used + size <= totalMegabytes * MEGABYTE || mayBeRunning;
    used += size;
    if (age > days * 24 * HOUR || !fits) fs.rmSync(file, { force: true });
  }
  // Last, since a full disk has room for it only now.
  fs.writeFileSync(path.join(folder, MARKER), "\n", { mode: OWNER_ONLY });
}

/**
 * Listing every original would cost more than the rest of a short run, so it is done hourly, and otherwise with a
 * chance that grows with the bytes just `added`: on average once for each fiftieth of the size limit.
 */
export function pruneWhenDue(folder: string, limits: Limits, added: number): void {
  const last = Bun.file(path.join(folder, MARKER));
  const interval = Math.min(HOUR, limits.days * 24 * HOUR);
  const recent = Math.abs(Date.now() - last.lastModified) < interval;
  if (!recent || Math.random() * limits.totalMegabytes * MEGABYTE < added * 50) prune(folder, limits);
}
