import { fs, path } from "./builtins.ts";
import { InputError } from "./input-error.ts";

/** The largest profile, sample description, bundle or settings file that is read. */
export const DOCUMENT_LIMIT = 64 * 1024 * 1024;

const CAUSES: Record<string, string> = {
  ENOENT: "no such file",
  EISDIR: "is a folder, not a file",
  EACCES: "permission denied",
  ENOTDIR: "a part of the path is not a folder",
  ENOSPC: "the disk is full",
  EROFS: "the file system is read-only",
};

/** Runs a file operation, turning a system error into one that names the file and the cause. */
export function onFile<T>(file: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === undefined) throw error;
    throw new InputError(`${file}: ${CAUSES[code] ?? message}`);
  }
}

/** Reads a whole file, refusing one past `limit` bytes before reading any of it. */
export function readBytes(file: string, limit: number = DOCUMENT_LIMIT): Uint8Array {
  return onFile(file, () => {
    if (fs.statSync(file).size > limit) throw new InputError(`${file}: larger than the limit of ${limit / 2 ** 20} MB`);
    return fs.readFileSync(file);
  });
}

/** Reads a UTF-8 document, without its byte order mark. */
export function readText(file: string, limit?: number): string {
  const text = new TextDecoder().decode(readBytes(file, limit));
  if (text.includes("\0")) throw new InputError(`${file}: UTF-16 or binary data; save it as UTF-8`);
  return text;
}

/** Replaces a file in one step, so a reader or a crash finds the old content or the new. Keeps its mode and links. */
export function writeAtomically(file: string, content: string | Uint8Array, mode?: number): void {
  onFile(file, () => {
    const existing = fs.statSync(file, { throwIfNoEntry: false });
    // A device or a pipe, such as /dev/stdout, is written to and never replaced.
    if (existing && !existing.isFile()) return fs.writeFileSync(file, content);
    const target = existing ? fs.realpathSync(file) : file;
    const draft = `${target}.${process.pid}.tmp`;
    fs.mkdirSync(path.dirname(target), { recursive: true });
    try {
      fs.writeFileSync(draft, content, { mode: mode ?? existing?.mode, flush: true });
      fs.renameSync(draft, target);
    } catch (error) {
      fs.rmSync(draft, { force: true });
      throw error;
    }
  });
}

/** The `.json` files of a folder as sorted relative paths; none if it cannot be listed. */
export function jsonFilesIn(folder: string, recursive = false): string[] {
  if (!fs.existsSync(folder)) return [];
  try {
    const names = fs.readdirSync(folder, { recursive, encoding: "utf8" });
    return names.filter((name) => name.endsWith(".json") && !path.basename(name).startsWith(".")).sort();
  } catch {
    return [];
  }
}
