import type { Clues } from "../engine/patterns/clues.ts";
import { presetPatterns, type Reviewed } from "../engine/patterns/pattern.ts";
import type { CatalogEntry } from "./catalog.ts";
import embedded from "./rules.embedded.ts";
import type { Profile } from "./schema.ts";

export type EmbeddedProfile = Pick<CatalogEntry, "match" | "load">;

/** The built-in profiles as the program holds them. Start-up reads only the index, and the rest by name. */
export interface EmbeddedRules {
  /** The name of each, its command's clues and its looks' clues, in turn. */
  index(): string[];
  profiles: Pick<Map<string, EmbeddedProfile>, "get">;
  /** Every pattern of theirs, by its source. */
  patterns: Pick<Map<string, Reviewed>, "get">;
}

const { index, profiles, patterns }: EmbeddedRules = embedded;

class BuiltInEntry implements CatalogEntry {
  readonly origin = "built-in";

  constructor(
    readonly name: string,
    readonly commandClues: Clues,
    readonly lookClues: Clues,
  ) {}

  get match(): Profile["match"] {
    return profiles.get(this.name)?.match;
  }

  load(): Profile {
    return (profiles.get(this.name) as EmbeddedProfile).load();
  }
}

export function builtInEntries(): CatalogEntry[] {
  presetPatterns(patterns);
  const fields = index();
  const entries: CatalogEntry[] = [];
  for (let at = 0; at < fields.length; at += 3)
    entries.push(new BuiltInEntry(fields[at] as string, fields[at + 1] as Clues, fields[at + 2] as Clues));
  return entries;
}
