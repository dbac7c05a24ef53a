/**
 * What `init` did to a file, so that `--uninstall` can give back the very bytes while the file is otherwise unchanged.
 * Only the replaced stretch is stored, never the file: settings hold secrets.
 */
import { OWNER_ONLY } from "../../history/places.ts";
import { fs, path } from "../../platform/builtins.ts";
import { readText, writeAtomically } from "../../platform/files.ts";
import { dataFolder } from "../../platform/folders.ts";

export interface Undo {
  version: 1;
  /** Of the text that `init` left. */
  sha256: string;
  /** That text from `start` to `end` stands where `was` stood. */
  start: number;
  end: number;
  was: string;
  /** The file did not exist before. */
  created: boolean;
}

const sha256 = (text: string): string => Bun.SHA256.hash(text, "hex");

function recordOf(file: string): string {
  return path.join(dataFolder(), "installed", `${sha256(file).slice(0, 32)}.json`);
}

export function undoOf(before: string, after: string, created: boolean): Undo {
  let start = 0;
  while (start < before.length && before[start] === after[start]) start++;
  let tail = 0;
  while (tail < Math.min(before.length, after.length) - start && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const was = before.slice(start, before.length - tail);
  return { version: 1, sha256: sha256(after), start, end: after.length - tail, was, created };
}

/** The text as it was before `init`, unless it has been edited since. */
export function undone(text: string, undo: Undo | undefined): string | undefined {
  return undo?.sha256 === sha256(text) ? text.slice(0, undo.start) + undo.was + text.slice(undo.end) : undefined;
}

export function readUndo(file: string): Undo | undefined {
  try {
    return JSON.parse(readText(recordOf(file))) as Undo;
  } catch {
    return undefined;
  }
}

/** Saves the record, or with none deletes it. */
export function keepUndo(file: string, undo: Undo | undefined): void {
  try {
    if (undo) writeAtomically(recordOf(file), JSON.stringify(undo), OWNER_ONLY);
    else fs.rmSync(recordOf(file), { force: true });
  } catch {
    // Without a record, Winnow's part is found by its content.
  }
}
