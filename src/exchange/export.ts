import { fs, path } from "../platform/builtins.ts";
import { writeAtomically } from "../platform/files.ts";
import { InputError } from "../platform/input-error.ts";
import { builtInEntries } from "../profiles/built-in.ts";
import { type Catalog, entryOf, withEntries } from "../profiles/catalog.ts";
import type { Profile } from "../profiles/schema.ts";
import { builtInSamples } from "../samples/built-in.ts";
import { checkSample, type SampleResult } from "../samples/check.ts";
import type { Sample } from "../samples/sample.ts";
import { storedSamples } from "../samples/store.ts";
import { writeBundle } from "./bundle.ts";
import type { Exported, ExportedFile, ExportFormat, Unexpressed } from "./formats.ts";
import { writeSnip } from "./snip/export.ts";
import { writeTermclean } from "./termclean.ts";

export interface ExportOptions {
  /** Carried along in a JSON bundle. */
  samples?: readonly Sample[];
  /** The result must be one file. snip then gets only the first of the programs that a profile matches. */
  oneFile?: boolean;
}

export function exportProfiles(
  profiles: readonly Profile[],
  format: ExportFormat,
  { samples = [], oneFile = false }: ExportOptions = {},
): Exported {
  if (format === "termclean") return writeTermclean(profiles);
  if (format === "snip") return writeSnip(profiles, oneFile);
  const name = profiles.length === 1 ? profiles[0]?.name : "profiles";
  return { files: [{ name: `${name}.json`, text: writeBundle(profiles, samples) }], unexpressed: [] };
}

export interface ProfileSamples {
  /** The samples that any of the profiles applies to, checked. */
  results: SampleResult[];
  /** The user's other profiles that apply to them too; a bundle needs them to give the same output. */
  companions: Profile[];
}

export function samplesOf(profiles: readonly Profile[], catalog: Catalog, cwd?: string): ProfileSamples {
  const names = new Set(profiles.map(({ name }) => name));
  const unsaved = profiles.filter(
    (profile) => !catalog.entries.some((entry) => entry.name === profile.name && Bun.deepEquals(entry.load(), profile)),
  );
  const current = withEntries(
    catalog,
    unsaved.map((profile) => entryOf(profile, "user")),
  );
  const isShipped = (name: string): boolean =>
    current.entries.some((entry) => entry.name === name && entry.origin === "built-in");
  const shipped = builtInEntries().some(({ name }) => names.has(name) && isShipped(name)) ? builtInSamples() : [];
  const byName = new Map([...shipped, ...storedSamples(cwd).samples.reverse()].map((sample) => [sample.name, sample]));
  const results = [...byName.values()]
    .map((sample) => checkSample(sample, current))
    .filter((result) => result.profiles.some((name) => names.has(name)));
  const applied = new Set(results.flatMap((result) => result.profiles));
  const others = current.entries.filter(
    ({ name, origin }) => origin !== "built-in" && applied.has(name) && !names.has(name),
  );
  return { results, companions: others.map((entry) => entry.load()) };
}

/** The rules that the guard overrules on a sample. Another filter has no guard, so there they cut those lines. */
export function unguardedRules(profiles: readonly Profile[], results: readonly SampleResult[]): Unexpressed[] {
  const names = new Set(profiles.map(({ name }) => name));
  const found = new Map<string, Unexpressed>();
  for (const { sample, events } of results) {
    for (const { overruled = "", from } of events) {
      const [profile = "", rule = ""] = overruled.split("/");
      if (!names.has(profile) || found.has(overruled)) continue;
      const reason = `the target has no guard, so the rule may cut signal there, as on line ${from} of ${sample.name}`;
      found.set(overruled, { profile, rule, reason });
    }
  }
  return [...found.values()];
}

/** Whether `target` names a folder: one that exists, or any path that ends with a separator. */
export function isFolder(target: string): boolean {
  return /[/\\]$/.test(target) || (fs.existsSync(target) && fs.statSync(target).isDirectory());
}

/** Writes an export to a file or into a folder, each file atomically, and returns the paths. */
export function writeExport(files: readonly ExportedFile[], target: string): string[] {
  const intoFolder = isFolder(target) || (files.length > 1 && path.extname(target) === "");
  if (files.length > 1 && !intoFolder) throw severalFiles(files);
  return files.map(({ name, text }) => {
    const file = intoFolder ? path.join(target, name) : target;
    writeAtomically(file, text);
    return file;
  });
}

export function severalFiles(files: readonly ExportedFile[]): InputError {
  return new InputError(`snip reads one filter from a file, and this export has ${files.length}; write it to a folder`);
}
