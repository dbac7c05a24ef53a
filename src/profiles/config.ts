import { presetTraits } from "../engine/patterns/pattern.ts";
import { DEFAULT_SETTINGS, type Settings } from "../engine/settings.ts";
import { RUNS } from "../history/original-format.ts";
import { fs, path } from "../platform/builtins.ts";
import { readText } from "../platform/files.ts";
import { configFolder, dataFolder } from "../platform/folders.ts";
import { messageOf } from "../platform/input-error.ts";
import { remembered } from "../platform/remembered.ts";
import type { CheckedConfig } from "./config-file.ts";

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
    const text = readText(file);
    const check = (): CheckedConfig =>
      (require("./config-file.ts") as typeof import("./config-file.ts")).checkedConfig(text, file);
    // A command that is never filtered must leave no trace, so nothing is kept until some run has been recorded.
    const mayWrite = !isSwitchedOff() && fs.existsSync(path.join(dataFolder(), RUNS));
    const { config, traits } = remembered(file, [text], check, mayWrite);
    presetTraits(traits);
    return config;
  } catch (error) {
    return { ...DEFAULT_CONFIG, settings: { ...DEFAULT_SETTINGS, lossless: true }, problem: messageOf(error) };
  }
}

/** Whether the user has turned filtering and recording off. */
export function isSwitchedOff(): boolean {
  return process.env.WINNOW?.toLowerCase() === "off";
}
