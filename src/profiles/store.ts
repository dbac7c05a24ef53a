import { fs, path } from "../platform/builtins.ts";
import { formatJson } from "../platform/documents.ts";
import { readText, writeAtomically } from "../platform/files.ts";
import type { Place } from "../platform/folders.ts";
import { InputError } from "../platform/input-error.ts";
import { type Catalog, PROFILE_LIMIT, profileFiles, rulesFolder } from "./catalog.ts";
import { checkProfile, parseProfile } from "./parse.ts";
import type { Profile } from "./schema.ts";
import { trust } from "./trust.ts";

export function readProfile(file: string): Profile {
  return parseProfile(readText(file, PROFILE_LIMIT), file);
}

function nameIn(file: string): string | undefined {
  try {
    return (JSON.parse(readText(file, PROFILE_LIMIT)) as Partial<Profile>).name;
  } catch {
    return undefined;
  }
}

/** The file that holds the profile of this name, or the free one that a save would create. */
export function profileFile(name: string, place: Place, cwd?: string): string {
  const holder = profileFiles(place, cwd).findLast((file) => nameIn(file) === name);
  if (holder) return holder;
  // A file of that name may hold another profile, or a broken one that its author still wants.
  for (let copy = 1; ; copy++) {
    const file = path.join(rulesFolder(place, cwd), copy === 1 ? `${name}.json` : `${name}-${copy}.json`);
    if (!fs.existsSync(file)) return file;
  }
}

/** Checks and saves a profile, replacing the one of its name, and returns its file. What a user saves is trusted. */
export function saveProfile(profile: Profile, place: Place, cwd?: string): string {
  const text = formatJson(checkProfile(profile, `profile ${profile.name}`));
  const file = profileFile(profile.name, place, cwd);
  writeAtomically(file, text);
  if (place === "project") trust(file, text);
  return file;
}

/** The profile that a user named, by its name or its file. */
export function findProfile(catalog: Catalog, nameOrFile: string): Profile {
  const entry = catalog.entries.find(({ name }) => name === nameOrFile);
  const broken = catalog.problems.find((problem) => problem.includes(`${path.sep}${nameOrFile}.json: `));
  if (broken) throw new InputError(broken);
  if (entry) return entry.load();
  if (/[/\\]|\.json$/.test(nameOrFile) || fs.existsSync(nameOrFile)) return readProfile(nameOrFile);
  throw new InputError(`no profile or file is named "${nameOrFile}"`);
}
