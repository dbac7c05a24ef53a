import { fs, path } from "../platform/builtins.ts";
import { dataFolder } from "../platform/folders.ts";

export const OWNER_ONLY = 0o600;
const OWNER_ONLY_FOLDER = 0o700;

/** Stands in for the data folder where a sandbox forbids home. Each user and data folder has its own. */
function spareFolder(): string {
  const temp = process.getBuiltinModule("node:os").tmpdir();
  return path.join(temp, `winnow-${process.getuid?.() ?? "user"}-${Bun.hash.crc32(dataFolder()).toString(16)}`);
}

/** Anyone can make a folder of that name in a shared temp folder, so only a private one of ours is used. */
function isOurs(folder: string): boolean {
  try {
    const stats = fs.lstatSync(folder);
    const user = process.getuid?.();
    return stats.isDirectory() && (user === undefined || (stats.uid === user && (stats.mode & 0o077) === 0));
  } catch {
    return false;
  }
}

/** Every folder that may hold history. */
export function historyFolders(): string[] {
  const spare = spareFolder();
  return isOurs(spare) ? [dataFolder(), spare] : [dataFolder()];
}

function writeIn<T>(folder: string, write: (folder: string) => T): T {
  try {
    return write(folder);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    fs.mkdirSync(folder, { recursive: true, mode: OWNER_ONLY_FOLDER });
    return write(folder);
  }
}

/** Calls `write` with a subfolder of the data folder, or of the spare one if that fails. Throws if both do. */
export function writeHistory<T>(subfolder: string, write: (folder: string) => T): T {
  try {
    return writeIn(path.join(dataFolder(), subfolder), write);
  } catch (error) {
    const spare = spareFolder();
    fs.mkdirSync(spare, { recursive: true, mode: OWNER_ONLY_FOLDER });
    if (!isOurs(spare)) throw error;
    return writeIn(path.join(spare, subfolder), write);
  }
}

/** The names in a folder; none if it cannot be listed. */
export function namesIn(folder: string): string[] {
  try {
    return fs.readdirSync(folder);
  } catch {
    return [];
  }
}
