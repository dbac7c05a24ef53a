import { fs, path } from "../platform/builtins.ts";
import { formatJson } from "../platform/documents.ts";
import { onFile, readText } from "../platform/files.ts";
import type { Place } from "../platform/folders.ts";
import { InputError } from "../platform/input-error.ts";
import { builtInEntries } from "../profiles/built-in.ts";
import { PROFILE_LIMIT } from "../profiles/catalog.ts";
import type { Profile } from "../profiles/schema.ts";
import { profileFile, readProfile, saveProfile } from "../profiles/store.ts";
import type { Sample } from "../samples/sample.ts";
import { readSample, sampleFile, samplesFolder, saveSample } from "../samples/store.ts";
import type { Parcel } from "./formats.ts";
import { readParcels } from "./read-parcels.ts";

export interface ImportOptions {
  /** Replace profiles and samples that exist under the same names and differ. */
  overwrite?: boolean;
  /** Turn on the arguments that profiles add to commands. */
  addArguments?: boolean;
  /** `user` by default. */
  place?: Place;
  cwd?: string;
  /** Told of each file before it is read. */
  onFile?(file: string): void;
}

export interface ImportedProfile {
  name: string;
  file: string;
  outcome: "added" | "replaced" | "unchanged";
  /** It applies to nothing until its added arguments are turned on. */
  inactive: boolean;
}

export interface ImportReport {
  profiles: ImportedProfile[];
  /** The names of the samples that came with them. */
  samples: string[];
  /** What exists and differs, and so was left as it is. Importing with `overwrite` replaces it. */
  conflicts: string[];
  /** One line for each file or filter that could not be imported. */
  problems: string[];
  notes: string[];
}

type Outcome = ImportedProfile["outcome"];

/** A file that exists but cannot be read counts as different, since its author may still want it. */
function outcomeFor(file: string, isSame: () => boolean): Outcome {
  if (!fs.existsSync(file)) return "added";
  try {
    return isSame() ? "unchanged" : "replaced";
  } catch {
    return "replaced";
  }
}

function withArguments(profile: Profile, enabled: boolean): Profile {
  return profile.arguments ? { ...profile, arguments: { ...profile.arguments, enabled } } : profile;
}

function sameProfile(stored: Profile, profile: Profile): boolean {
  return Bun.deepEquals(withArguments(stored, false), withArguments(profile, false));
}

function sameSample(stored: Sample, { spec, raw }: Sample): boolean {
  return Bun.deepEquals(stored.spec, spec) && Buffer.compare(stored.raw, raw) === 0;
}

function notesOn({ name, arguments: added }: Profile): string[] {
  if (added && !added.enabled) {
    const words = [...(added.add ?? []), ...Object.entries(added.defaults ?? {}).flat()].join(" ");
    const how = 'import it with --add-arguments, or set "enabled": true in its "arguments"';
    return [
      `${name} is inactive: its rules need the added arguments ${words}, which change the command; to allow that, ${how}`,
    ];
  }
  return builtInEntries().some((entry) => entry.name === name)
    ? [`${name} takes the place of the built-in profile`]
    : [];
}

/** Checks the whole parcel against what is stored before it writes any of it. */
function store(parcel: Parcel, source: string, options: ImportOptions, report: ImportReport): void {
  const { place = "user", cwd, overwrite, addArguments = false } = options;
  const folder = samplesFolder(place, cwd);
  const profiles = parcel.profiles.map((profile) => {
    if (Buffer.byteLength(formatJson(profile)) > PROFILE_LIMIT) {
      throw new InputError(
        `${source}: profile ${profile.name} is larger than the limit of ${PROFILE_LIMIT / 2 ** 20} MB`,
      );
    }
    const file = profileFile(profile.name, place, cwd);
    return {
      label: "profile",
      item: profile,
      file,
      outcome: outcomeFor(file, () => sameProfile(readProfile(file), profile)),
    };
  });
  const samples = parcel.samples.map((sample) => {
    const file = sampleFile(folder, sample.name);
    return {
      label: "sample",
      item: sample,
      file,
      outcome: outcomeFor(file, () => sameSample(readSample(file), sample)),
    };
  });
  const clashes = overwrite ? [] : [...profiles, ...samples].filter(({ outcome }) => outcome === "replaced");
  if (clashes.length > 0) {
    const names = clashes.map(({ label, item }) => `${label} ${item.name}`).join(", ");
    report.conflicts.push(`${source}: not imported, since a different ${names} already exists`);
    return;
  }
  for (const { item, outcome } of samples) {
    if (outcome !== "unchanged") saveSample(folder, item);
    report.samples.push(item.name);
  }
  for (const { item, file, outcome } of profiles) {
    const kept = outcome === "unchanged" && !(addArguments && item.arguments);
    const profile = kept ? readProfile(file) : withArguments(item, addArguments);
    if (!kept) saveProfile(profile, place, cwd);
    const inactive = profile.arguments !== undefined && !profile.arguments.enabled;
    report.profiles.push({ name: profile.name, file, outcome, inactive });
    report.notes.push(...notesOn(profile));
  }
  report.notes.push(...parcel.notes);
}

function attempt(report: ImportReport, source: string, step: () => void): void {
  try {
    step();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    report.problems.push(error.message.startsWith(source) ? error.message : `${source}: ${error.message}`);
  }
}

function filesOf(source: string): string[] {
  if (!onFile(source, () => fs.statSync(source)).isDirectory()) return [source];
  const names = onFile(source, () => fs.readdirSync(source)).filter((name) =>
    /^[^.].*\.(?:json|ya?ml|toml)$/i.test(name),
  );
  if (names.length === 0) throw new InputError(`${source}: the folder holds no .json, .yaml or .toml file`);
  return names.sort().map((name) => path.join(source, name));
}

/** Imports files, and folders of files, in any of the formats. Bad input is reported, never thrown. */
export function importFiles(sources: readonly string[], options: ImportOptions = {}): ImportReport {
  const report: ImportReport = { profiles: [], samples: [], conflicts: [], problems: [], notes: [] };
  const importFile = (file: string): void => {
    options.onFile?.(file);
    for (const read of readParcels(readText(file), file))
      attempt(report, file, () => store(read(), file, options, report));
  };
  for (const source of sources) {
    attempt(report, source, () => {
      for (const file of filesOf(source)) attempt(report, file, () => importFile(file));
    });
  }
  return report;
}
