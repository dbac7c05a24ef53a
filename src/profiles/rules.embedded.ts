/** The build puts this module's value in its place, so the program neither validates nor analyses `rules/`. */
import { basename, join } from "node:path";
import type { Reviewed } from "../engine/patterns/pattern.ts";
import { splitFlags } from "../engine/patterns/syntax.ts";
import { traitsOf } from "../engine/patterns/traits.ts";
import { jsonFilesIn, readText } from "../platform/files.ts";
import type { EmbeddedRules } from "./built-in.ts";
import { cluesFor } from "./checked.ts";
import { parseProfile, patternsIn } from "./parse.ts";
import type { Profile } from "./schema.ts";

const FOLDER = join(import.meta.dir, "../../rules");

/** The runtime has a second parser for wider text, and the first use of either is slow. */
function asciiJson(value: object): string {
  return JSON.stringify(value).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

const index: string[] = [];
const profiles = new Map<string, { match: Profile["match"]; body: string }>();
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
  profiles.set(name, { match, body: asciiJson(profile) });
}

export default { index: () => index, profiles, patterns } satisfies EmbeddedRules;
