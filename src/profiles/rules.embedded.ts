/** The build puts this module's value in its place, so the program neither validates nor analyses `rules/`. */
import { basename, join } from "node:path";
import type { Reviewed } from "../engine/patterns/pattern.ts";
import { splitFlags } from "../engine/patterns/syntax.ts";
import { traitsOf } from "../engine/patterns/traits.ts";
import { jsonFilesIn, readText } from "../platform/files.ts";
import type { EmbeddedProfile, EmbeddedRules } from "./built-in.ts";
import { cluesFor } from "./checked.ts";
import { parseProfile, patternsIn } from "./parse.ts";

const FOLDER = join(import.meta.dir, "../../rules");

const index: string[] = [];
const profiles = new Map<string, EmbeddedProfile>();
const patterns = new Map<string, Reviewed>();

for (const file of jsonFilesIn(FOLDER)) {
  const profile = parseProfile(readText(join(FOLDER, file)), `rules/${file}`);
  const { name, match = {}, rules } = profile;
  if (name !== basename(file, ".json")) throw new Error(`rules/${file}: name: must be the file's name`);
  for (const source of [...Object.values(match).flat(), ...patternsIn(rules)]) {
    patterns.set(source, { traits: traitsOf(source), native: () => new RegExp(...splitFlags(source)) });
  }
  const { commandClues, lookClues } = cluesFor(match);
  index.push(name, commandClues, lookClues);
  profiles.set(name, { match, load: () => structuredClone(profile) });
}

export default { index: () => index, profiles, patterns } satisfies EmbeddedRules;
