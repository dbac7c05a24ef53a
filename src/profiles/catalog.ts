import { presetTraits } from "../engine/patterns/pattern.ts";
import type { Candidate } from "../engine/plan.ts";
import { path } from "../platform/builtins.ts";
import { jsonFilesIn, readText } from "../platform/files.ts";
import { type Place, placeFolder } from "../platform/folders.ts";
import { messageOf } from "../platform/input-error.ts";
import type { EmbeddedBody, EmbeddedProfile } from "./built-in.ts";
import embedded from "./rules.embedded.ts";
import type { Profile } from "./schema.ts";
import { isTrusted } from "./trust.ts";

export type Origin = "built-in" | Place;

export interface CatalogEntry extends Candidate {
  readonly origin: Origin;
  /** Absent for a built-in or unsaved profile. */
  readonly file?: string;
  /** Its rules fit only the output of a command with its added arguments, so nothing else chooses it. */
  readonly addsArguments?: boolean;
  /** For such a profile, the one of its name that it would replace, which goes on applying. */
  readonly standIn?: CatalogEntry;
}

/** The profiles that can apply in one folder. */
export interface Catalog {
  /** One for each name: the project's replaces the user's, which replaces the built-in one. */
  readonly entries: readonly CatalogEntry[];
  /** One line for each file that is broken, and so left out. */
  readonly problems: readonly string[];
  /** The project's files that `winnow trust` has not recorded as they now are. */
  readonly untrusted: readonly string[];
}

export interface CatalogOptions {
  cwd?: string;
  /** For a person who is looking at the rules, never for an agent's output. */
  obeyUntrusted?: boolean;
}

/** The largest profile file that is read. */
export const PROFILE_LIMIT = 1024 * 1024;

export function builtInEntries(): CatalogEntry[] {
  return (embedded as EmbeddedProfile[]).map(({ name, match, traits, body }) => {
    presetTraits(traits);
    return { name, match, origin: "built-in", load: () => unpack(body) };
  });
}

function unpack(body: string): Profile {
  const { profile, traits } = JSON.parse(body) as EmbeddedBody;
  presetTraits(traits);
  return profile;
}

export function entryOf(profile: Profile, origin: Origin, file?: string): CatalogEntry {
  return {
    name: profile.name,
    match: profile.match,
    origin,
    file,
    addsArguments: !!profile.arguments,
    load: () => profile,
  };
}

export function rulesFolder(place: Place, cwd?: string): string {
  return path.join(placeFolder(place, cwd), "rules");
}

export function profileFiles(place: Place, cwd?: string): string[] {
  const folder = rulesFolder(place, cwd);
  return jsonFilesIn(folder).map((name) => path.join(folder, name));
}

export function loadCatalog({ cwd, obeyUntrusted = false }: CatalogOptions = {}): Catalog {
  const problems: string[] = [];
  const untrusted: string[] = [];
  const stored: CatalogEntry[] = [];
  for (const place of ["user", "project"] as const) {
    const files = profileFiles(place, cwd);
    if (files.length === 0) continue;
    const { parseProfile } = require("./parse.ts") as typeof import("./parse.ts");
    for (const file of files) {
      try {
        const text = readText(file, PROFILE_LIMIT);
        if (place === "project" && !isTrusted(file, text)) {
          untrusted.push(file);
          if (!obeyUntrusted) continue;
        }
        stored.push(entryOf(parseProfile(text, file), place, file));
      } catch (error) {
        problems.push(messageOf(error));
      }
    }
  }
  return withEntries({ entries: builtInEntries(), problems, untrusted }, stored);
}

/** The catalog with `entries` in place of those of the same names. Later ones come first, so their rules run first. */
export function withEntries(catalog: Catalog, entries: readonly CatalogEntry[]): Catalog {
  if (entries.length === 0) return catalog;
  const added = new Map<string, CatalogEntry>();
  for (const entry of entries) {
    const earlier = entry.addsArguments
      ? (added.get(entry.name) ?? catalog.entries.find(({ name }) => name === entry.name))
      : undefined;
    added.set(entry.name, earlier ? { ...entry, standIn: earlier.addsArguments ? earlier.standIn : earlier } : entry);
  }
  return {
    ...catalog,
    entries: [...added.values()].reverse().concat(catalog.entries.filter(({ name }) => !added.has(name))),
  };
}

/** The lines that tell a user which of their files are not being obeyed. */
export function catalogWarnings({ problems, untrusted }: Catalog): string[] {
  const waiting = `${untrusted.length} project profile(s) not applied until you review them and run: winnow trust`;
  return [...problems.map((problem) => `skipped ${problem}`), ...(untrusted.length > 0 ? [waiting] : [])];
}
