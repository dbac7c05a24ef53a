import { fs } from "../platform/builtins.ts";
import { readBytes } from "../platform/files.ts";
import { InputError } from "../platform/input-error.ts";
import type { FileFacts } from "./facts.ts";
import type { Project } from "./project.ts";
import { SOURCE_LIMIT, sourceOf } from "./source.ts";
import type { FileRecord, Store } from "./store.ts";

export type Progress = (done: number, total: number) => void | Promise<void>;

/** File systems round times, some to two seconds, so a second write so soon after the first may not show in them. */
const SETTLING_MS = 2000;
/** How long files are parsed between two writes. Other processes wait only for the writes. */
const BATCH_MS = 250;

export function hashOf(bytes: Uint8Array): string {
  return Bun.hash(bytes).toString(36);
}

/** The time of the last change to the inode cannot be set by a program, so restoring a file's date hides nothing. */
function stampOf(file: string): string {
  try {
    const { size, mtimeMs, ctimeMs, ino } = fs.statSync(file);
    return Date.now() - ctimeMs < SETTLING_MS ? "" : `${size} ${mtimeMs} ${ctimeMs} ${ino}`;
  } catch {
    return "";
  }
}

/** Brings one file's entry up to date in two steps: the slow one now, and the write when its result is called. */
async function examine(store: Store, root: string, path: string): Promise<(() => void) | undefined> {
  const file = `${root}/${path}`;
  const record: FileRecord = { path, stamp: stampOf(file), hash: "", problem: null };
  const stored = store.file(path);
  let facts: FileFacts = { definitions: [], references: new Map() };
  try {
    const bytes = readBytes(file, SOURCE_LIMIT);
    record.hash = hashOf(bytes);
    if (record.hash === stored?.hash) return record.stamp === stored.stamp ? undefined : () => store.restamp(record);
    facts = await (await import("./extract.ts")).extractFacts(sourceOf(file, bytes));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    record.problem = error.message.slice(file.length + 2);
  }
  return () => store.put(record, facts);
}

/** Makes the store match the files as they are now. Work that another process has just done is not repeated. */
export async function refresh(store: Store, { root, sources }: Project, progress?: Progress): Promise<void> {
  const stored = store.files();
  const stale = sources.filter((path) => {
    const stamp = stored.get(path)?.stamp;
    stored.delete(path);
    return !stamp || stamp !== stampOf(`${root}/${path}`);
  });
  let writes = [...stored.keys()].map((gone) => () => store.remove(gone));
  const flush = (): void => {
    if (writes.length === 0) return;
    store.write(() => {
      for (const write of writes) write();
    });
    writes = [];
  };
  let flushed = performance.now();
  let reported = false;
  for (const [done, path] of stale.entries()) {
    const write = await examine(store, root, path);
    if (write) writes.push(write);
    if (performance.now() - flushed < BATCH_MS) continue;
    flush();
    await progress?.(done, stale.length);
    [flushed, reported] = [performance.now(), true];
  }
  flush();
  if (reported) await progress?.(stale.length, stale.length);
}
