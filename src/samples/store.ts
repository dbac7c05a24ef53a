import { path } from "../platform/builtins.ts";
import { checkDocument, formatJson, parseJson } from "../platform/documents.ts";
import { jsonFilesIn, readBytes, readText, writeAtomically } from "../platform/files.ts";
import { type Place, placeFolder } from "../platform/folders.ts";
import { InputError, messageOf } from "../platform/input-error.ts";
import { type Sample, type SampleSpec, sampleSchema } from "./sample.ts";

export interface SampleSet {
  samples: Sample[];
  /** One line for each sample that is broken, and so left out. */
  problems: string[];
}

export function samplesFolder(place: Place, cwd?: string): string {
  return path.join(placeFolder(place, cwd), "samples");
}

function rawFileOf(file: string): string {
  return file.replace(/\.json$/, ".raw");
}

export function readSample(file: string, name: string = path.basename(file, ".json")): Sample {
  const spec = checkDocument(sampleSchema, parseJson(readText(file), file), file);
  return { name, spec, raw: readBytes(rawFileOf(file)), file };
}

/** Every sample in a folder and below it. */
export function readSamples(folder: string): SampleSet {
  const found: SampleSet = { samples: [], problems: [] };
  for (const file of jsonFilesIn(folder, true)) {
    try {
      found.samples.push(readSample(path.join(folder, file), file.slice(0, -5).replaceAll(path.sep, "/")));
    } catch (error) {
      found.problems.push(messageOf(error));
    }
  }
  return found;
}

/** The project's samples, then the user's. */
export function storedSamples(cwd?: string): SampleSet {
  const sets = (["project", "user"] as const).map((place) => readSamples(samplesFolder(place, cwd)));
  return { samples: sets.flatMap((set) => set.samples), problems: sets.flatMap((set) => set.problems) };
}

/** The JSON file of the sample of this name. Refuses a name that would leave the folder. */
export function sampleFile(folder: string, name: string): string {
  if (name.length > 200 || name.split("/").some((part) => /^$|^\.|[\x00-\x1f\\:*?"<>|]/.test(part))) {
    throw new InputError(
      `"${name}" cannot name a sample: no part may be empty, start with a dot or hold \\ : * ? " < > |`,
    );
  }
  return path.join(folder, `${name}.json`);
}

export function writeSpec(file: string, spec: SampleSpec): void {
  writeAtomically(file, formatJson(checkDocument(sampleSchema, spec, file)));
}

/** Saves a sample as it is given, so redact it first. Returns it with its file. */
export function saveSample(folder: string, sample: Sample): Sample {
  const file = sampleFile(folder, sample.name);
  writeAtomically(rawFileOf(file), sample.raw);
  writeSpec(file, sample.spec);
  return { ...sample, file };
}
