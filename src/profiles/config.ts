import { DEFAULT_SETTINGS, type Settings } from "../engine/settings.ts";
import { fs, path } from "../platform/builtins.ts";
import { configFolder } from "../platform/folders.ts";
import { messageOf } from "../platform/input-error.ts";

/** What `config.toml` sets. */
export interface Config {
  readonly settings: Settings;
  readonly disabledProfiles: readonly string[];
  /** Patterns of commands whose output is neither filtered nor recorded. */
  readonly neverFilter: readonly string[];
  /** Limits on saved originals: their age, the size of one, and the size of all. */
  readonly originals: { readonly days: number; readonly runMegabytes: number; readonly totalMegabytes: number };
  /** Why the file could not be used. Filtering is then lossless, since the file may have asked for that. */
  readonly problem?: string;
}

export const DEFAULT_CONFIG: Config = {
  settings: DEFAULT_SETTINGS,
  disabledProfiles: [],
  neverFilter: [],
  originals: { days: 7, runMegabytes: 100, totalMegabytes: 1000 },
};

export function configFile(): string {
  return path.join(configFolder(), "config.toml");
}

/** Never throws: see `problem`. */
export function loadConfig(): Config {
  const file = configFile();
  if (!fs.existsSync(file)) return DEFAULT_CONFIG;
  try {
    return (require("./config-file.ts") as typeof import("./config-file.ts")).readConfig(file);
  } catch (error) {
    return { ...DEFAULT_CONFIG, settings: { ...DEFAULT_SETTINGS, lossless: true }, problem: messageOf(error) };
  }
}

/** Whether the user has turned filtering and recording off. */
export function isSwitchedOff(): boolean {
  return process.env.WINNOW?.toLowerCase() === "off";
}
