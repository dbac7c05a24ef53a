import { basename, join } from "node:path";
import { type Traits, traitsOf } from "../engine/patterns/traits.ts";
import { jsonFilesIn, readText } from "../platform/files.ts";
import { parseProfile, patternsIn } from "./parse.ts";
import type { Profile } from "./schema.ts";

export interface BuiltIns {
  /** `body` is JSON text, parsed only if the profile applies. */
  profiles: { name: string; match?: Profile["match"]; body: string }[];
  matchTraits: Record<string, Traits>;
}

export interface BuiltInBody {
  profile: Profile;
  traits: Record<string, Traits>;
}

function traitsFor(patterns: string[]): Record<string, Traits> {
  return Object.fromEntries(patterns.map((pattern) => [pattern, traitsOf(pattern)]));
}

/** Runs at build time: validates `rules/` and analyses its patterns, so the program does neither when it starts. */
export function embedProfiles(): BuiltIns {
  const folder = join(import.meta.dir, "../../rules");
  const profiles = jsonFilesIn(folder).map((file) => {
    const profile = parseProfile(readText(join(folder, file)), `rules/${file}`);
    if (profile.name !== basename(file, ".json")) throw new Error(`rules/${file}: name: must be the file's name`);
    return profile;
  });
  return {
    profiles: profiles.map((profile) => ({
      name: profile.name,
      ...(profile.match && { match: profile.match }),
      body: JSON.stringify({ profile, traits: traitsFor(patternsIn(profile.rules)) } satisfies BuiltInBody),
    })),
    matchTraits: traitsFor(profiles.flatMap(({ match }) => Object.values(match ?? {}).flat())),
  };
}
