import { fs } from "../../platform/builtins.ts";
import type { Project } from "./project.ts";
import { type Read, readingPool } from "./reading-pool.ts";
import type { Store } from "./store.ts";

export type Progress = (done: number, total: number) => void | Promise<void>;

/** File systems round times, some to two seconds, so a second write so soon after the first may not show in them. */
const SETTLING_MS = 2000;
/** How long files are parsed between two writes. Other processes wait only for the writes. */
const BATCH_MS = 300;

/** The time of the last change to the inode cannot be set by a program, so restoring a file's date hides nothing. */
function stampOf(file: string): string {
  try {
    const { size, mtimeMs, ctimeMs, ino } = fs.statSync(file);
    return Date.now() - ctimeMs < SETTLING_MS ? "" : `${size} ${mtimeMs} ${ctimeMs} ${ino}`;
  } catch {
    return "";
  }
}

/** Reads a file now, and returns the write that brings its entry up to date, if one is needed. */
async function examine(store: Store, read: Read, root: string, path: string): Promise<(() => void) | undefined> {
  const file = `${root}/${path}`;
  const [stamp, stored] = [stampOf(file), store.file(path)];
  const { hash, problem, rows } = await read({ file, known: stored?.hash });
  if (rows) return () => store.put({ path, stamp, hash, problem }, rows);
  return stamp === stored?.stamp ? undefined : () => store.restamp({ path, stamp, hash, problem });
}

/** Makes the store match the files as they are now. Work that another process has just done is not repeated. */
export async function refresh(store: Store, { root, sources }: Project, progress?: Progress): Promise<void> {
  const stored = store.files();
  const stale = sources.filter((path) => (stored.get(path)?.stamp || undefined) !== stampOf(`${root}/${path}`));
  // A file without a stamp is most likely as it was.
  using pool = readingPool(stale.filter((path) => stored.get(path)?.stamp !== "").length);
  for (const path of sources) stored.delete(path);
  const writes = Array.from(stored.keys(), (gone) => () => store.remove(gone));
  const queue = stale.values();
  let [done, flushed, reported] = [0, performance.now(), false];
  await Promise.all(
    pool.readers.map(async (read) => {
      for (const path of queue) {
        const write = await examine(store, read, root, path);
        if (write) writes.push(write);
        if (++done === stale.length || performance.now() - flushed < BATCH_MS) continue;
        store.write(writes.splice(0));
        [flushed, reported] = [performance.now(), true];
        await progress?.(done, stale.length);
      }
    }),
  );
  store.write(writes);
  if (reported) await progress?.(done, stale.length);
}
