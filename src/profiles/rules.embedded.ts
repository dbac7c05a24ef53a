/** The build puts this module's value in its place, so the program neither validates nor analyses `rules/`. */
import { basename, join } from "node:path";
import type { Reviewed } from "../engine/patterns/pattern.ts";
import { splitFlags } from "../engine/patterns/syntax.ts";
import { traitsOf } from "../engine/patterns/traits.ts";
import { jsonFilesIn, readText } from "../platform/files.ts";
import type { EmbeddedProfile, EmbeddedRules } from "./built-in.ts";
import { parseProfile, patternsIn } from "./parse.ts";

const FOLDER = join(import.meta.dir, "../../rules");

const patterns = new Map<string, Reviewed>();

function embed(file: string): EmbeddedProfile {
  const profile = parseProfile(readText(join(FOLDER, file)), `rules/${file}`);
  const { name, match = {}, rules } = profile;
  if (name !== basename(file, ".json")) throw new Error(`rules/${file}: name: must be the file's name`);
  for (const source of [...Object.values(match).flat(), ...patternsIn(rules)]) {
    patterns.set(source, { traits: traitsOf(source), native: () => new RegExp(...splitFlags(source)) });
  }
  return { name, match, commandLeads: match.command && traitsOf(match.command).leads, body: JSON.stringify(profile) };
}

const profiles = jsonFilesIn(FOLDER).map(embed);

export default { profiles: () => profiles, patterns } satisfies EmbeddedRules;
