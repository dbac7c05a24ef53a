/** The engine as a library: pure, synchronous and free of file or process code, for Node or Bun. */
import type { Plan } from "./engine/plan.ts";
import { DEFAULT_SETTINGS, type Settings } from "./engine/settings.ts";
import { builtInEntries } from "./profiles/built-in.ts";
import { entryOf, withEntries } from "./profiles/catalog.ts";
import type { CommandLine } from "./profiles/command-line.ts";
import { DEFAULT_CONFIG } from "./profiles/config.ts";
import { checkProfile } from "./profiles/parse.ts";
import type { Profile } from "./profiles/schema.ts";
import { planFor } from "./profiles/selection.ts";

export { createEngine, type Engine, type Filtered, filterBytes } from "./engine/engine.ts";
export { type LineEvent, lineReports, type SignalKind, textOf, type Verdict } from "./engine/events.ts";
export type { Ending, Plan } from "./engine/plan.ts";
export type { Settings } from "./engine/settings.ts";
export type { Profile, Rule } from "./profiles/schema.ts";

export interface PlanOptions {
  /** The command that prints the output. */
  command?: CommandLine;
  /** Profiles beside the built-in ones, which they replace by name. An invalid one throws. */
  profiles?: readonly Profile[];
  settings?: Partial<Settings>;
}

/** What the engine should do with one command's output. It reads none of the user's files. */
export function createPlan({ command, profiles = [], settings }: PlanOptions = {}): Plan {
  const own = profiles.map((profile, index) => entryOf(checkProfile(profile, `profiles[${index}]`), "user"));
  const catalog = withEntries({ entries: builtInEntries(), problems: [], untrusted: [] }, own);
  return planFor(catalog, { ...DEFAULT_CONFIG, settings: { ...DEFAULT_SETTINGS, ...settings } }, { command });
}
