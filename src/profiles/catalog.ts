import type { Clues } from "../engine/patterns/clues.ts";
import { presetTraits } from "../engine/patterns/pattern.ts";
import type { Candidate } from "../engine/plan.ts";
import { path } from "../platform/builtins.ts";
import { jsonFilesIn, readText } from "../platform/files.ts";
import { type Place, placeFolder } from "../platform/folders.ts";
import { messageOf } from "../platform/input-error.ts";
import { remembered } from "../platform/remembered.ts";
import { builtInEntries } from "./built-in.ts";
import type { CheckedProfile, SoundProfile } from "./checked.ts";
import { isSwitchedOff } from "./config.ts";
import type { Profile } from "./schema.ts";
import { isTrusted } from "./trust.ts";

export type Origin = "built-in" | Place;

export interface CatalogEntry extends Candidate {
  readonly origin: Origin;
  /** Absent for a built-in or unsaved profile. */
  readonly file?: string;
  /** Those of `match.command`, where they are known beforehand. */
  readonly commandClues?: Clues;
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

type StoredFile = [file: string, text: string];

/** A folder's files are checked once, and again when any of them changes. */
function checkAll(files: readonly StoredFile[]): CheckedProfile[] {
  const check = (): CheckedProfile[] => {
    const { checkedProfile } = require("./checked.ts") as typeof import("./checked.ts");
    return files.map(([file, text]) => checkedProfile(text, file));
  };
  const [first] = files;
  return first === undefined ? [] : remembered(path.dirname(first[0]), files.flat(), check, !isSwitchedOff());
}

function storedEntry(checked: SoundProfile, [file, text]: StoredFile, origin: Place): CatalogEntry {
  const { name, match, addsArguments, commandClues, lookClues, matchTraits, ruleTraits } = checked;
  presetTraits(matchTraits);
  let profile: Profile | undefined;
  const load = (): Profile => {
    if (!profile) presetTraits(JSON.parse(ruleTraits));
    profile ??= JSON.parse(text) as Profile;
    return profile;
  };
  return { name, match, origin, file, addsArguments, commandClues, lookClues, load };
}

export function loadCatalog({ cwd, obeyUntrusted = false }: CatalogOptions = {}): Catalog {
  const problems: string[] = [];
  const untrusted: string[] = [];
  const stored: CatalogEntry[] = [];
  for (const place of ["user", "project"] as const) {
    const obeyed: StoredFile[] = [];
    for (const file of profileFiles(place, cwd)) {
      try {
        const text = readText(file, PROFILE_LIMIT);
        const waits = place === "project" && !isTrusted(file, text);
        if (waits) untrusted.push(file);
        if (!waits || obeyUntrusted) obeyed.push([file, text]);
      } catch (error) {
        problems.push(messageOf(error));
      }
    }
    for (const [index, checked] of checkAll(obeyed).entries()) {
      if ("problem" in checked) problems.push(checked.problem);
      else stored.push(storedEntry(checked, obeyed[index] as StoredFile, place));
    }
  }
  return withEntries({ entries: builtInEntries(), problems, untrusted }, stored);
}

/** The catalog with `entries` in place of those of the same names. Rules run in its order: the project's first. */
export function withEntries(catalog: Catalog, entries: readonly CatalogEntry[]): Catalog {
  if (entries.length === 0) return catalog;
  const added = new Map<string, CatalogEntry>();
  for (const entry of entries) {
    const earlier = entry.addsArguments
      ? (added.get(entry.name) ?? catalog.entries.find(({ name }) => name === entry.name))
      : undefined;
    added.set(entry.name, earlier ? { ...entry, standIn: earlier.addsArguments ? earlier.standIn : earlier } : entry);
  }
  const rank = ({ origin }: CatalogEntry): number => ["project", "user", "built-in"].indexOf(origin);
  const all = [...added.values(), ...catalog.entries.filter(({ name }) => !added.has(name))];
  return { ...catalog, entries: all.sort((one, other) => rank(one) - rank(other)) };
}

/** The lines that tell a user which of their files are not being obeyed. */
export function catalogWarnings({ problems, untrusted }: Catalog): string[] {
  const waiting = `${untrusted.length} project profile(s) not applied until you review them and run: winnow trust`;
  return [...problems.map((problem) => `skipped ${problem}`), ...(untrusted.length > 0 ? [waiting] : [])];
}
