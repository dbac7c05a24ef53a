import { fs, path } from "../../platform/builtins.ts";
import { onFile, readBytes, readText, writeAtomically } from "../../platform/files.ts";
import { InputError } from "../../platform/input-error.ts";
import type { Edit } from "./edit.ts";
import { keepUndo, readUndo, type Undo, undone, undoOf } from "./undo.ts";

const BYTE_ORDER_MARK = "\uFEFF";

/** One file's text before and after; nothing stands for no file. */
export interface Change {
  file: string;
  before: string | undefined;
  after: string | undefined;
  undo?: Undo;
}

/** A file's text, if it exists. Refuses one that could not be written back as it was. */
export function currentText(file: string): string | undefined {
  if (!fs.existsSync(file)) return undefined;
  const text = readText(file);
  if (!process.getBuiltinModule("node:buffer").isUtf8(readBytes(file))) throw new InputError(`${file}: not UTF-8 text`);
  return text;
}

/** The file as it would be without Winnow. */
function withoutWinnow(edit: Edit, text: string | undefined): string | undefined {
  if (text === undefined) return undefined;
  const removed = edit.remove(text);
  if (removed === text) return text;
  const undo = readUndo(edit.file);
  const exact = undone(text, undo);
  // A link belongs to whoever made it, so its file is emptied but stays.
  const goes = (undo?.created ?? true) && !fs.lstatSync(edit.file).isSymbolicLink();
  const rest = exact ?? removed;
  if (rest === "" && goes) return undefined;
  return rest === "" && exact === undefined && edit.file.endsWith(".json") ? "{}\n" : rest;
}

export function installation(edit: Edit): Change {
  const { file } = edit;
  const before = currentText(file);
  if (before !== undefined && edit.isCurrent(before)) return { file, before, after: before };
  const base = withoutWinnow(edit, before);
  const after = edit.add(base ?? "");
  return { file, before, after, undo: undoOf(base ?? "", after, base === undefined) };
}

export function removal(edit: Edit): Change {
  const before = currentText(edit.file);
  return { file: edit.file, before, after: withoutWinnow(edit, before) };
}

/** Deletes a file and the folders that this leaves empty, short of `root`. */
function deleteFile(file: string, root: string): void {
  onFile(file, () => fs.rmSync(file));
  for (let folder = path.dirname(file); folder.startsWith(root + path.sep); folder = path.dirname(folder)) {
    if (fs.lstatSync(folder).isSymbolicLink() || fs.readdirSync(folder).length > 0) return;
    onFile(folder, () => fs.rmdirSync(folder));
  }
}

/** `root` is the home or project folder. */
export function applyChange({ file, before, after, undo }: Change, root: string): void {
  if (after === before) return;
  if (after === undefined) deleteFile(file, root);
  else {
    const marked = before !== undefined && Buffer.from(readBytes(file)).toString().startsWith(BYTE_ORDER_MARK);
    writeAtomically(file, marked ? BYTE_ORDER_MARK + after : after);
  }
  keepUndo(file, undo);
}
