import { historyFolders, OWNER_ONLY, writeHistory } from "../../history/places.ts";
import { fs, path } from "../../platform/builtins.ts";
import type { Host } from "./payload.ts";

const FOLDER = "hooks";

/** Touches an empty file, whose time tells `doctor` that the agent itself calls the hook. */
export function noteCall(host: Host): void {
  try {
    writeHistory(FOLDER, (folder) => fs.closeSync(fs.openSync(path.join(folder, host), "w", OWNER_ONLY)));
  } catch {
    // Filtering does not depend on it.
  }
}

export function lastCall(host: Host): Date | undefined {
  const files = historyFolders().map((folder) => path.join(folder, FOLDER, host));
  const times = files.filter((file) => fs.existsSync(file)).map((file) => fs.statSync(file).mtimeMs);
  return times.length > 0 ? new Date(Math.max(...times)) : undefined;
}
