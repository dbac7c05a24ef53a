/** The build puts this module's value in its place, so the program neither validates nor analyses `rules/`. */
import { basename, join } from "node:path";
import { type Traits, traitsOf } from "../engine/patterns/traits.ts";
import { jsonFilesIn, readText } from "../platform/files.ts";
import type { EmbeddedBody, EmbeddedProfile } from "./built-in.ts";
import { parseProfile, patternsIn } from "./parse.ts";

const FOLDER = join(import.meta.dir, "../../rules");

function traitsFor(patterns: string[]): Record<string, Traits> {
  return Object.fromEntries(patterns.map((pattern) => [pattern, traitsOf(pattern)]));
}

function embed(file: string): EmbeddedProfile {
  const profile = parseProfile(readText(join(FOLDER, file)), `rules/${file}`);
  const { name, match = {}, rules } = profile;
  if (name !== basename(file, ".json")) throw new Error(`rules/${file}: name: must be the file's name`);
  const body: EmbeddedBody = { profile, traits: traitsFor(patternsIn(rules)) };
  return { name, match, traits: traitsFor(Object.values(match).flat()), body: JSON.stringify(body) };
}

export default jsonFilesIn(FOLDER).map(embed);
