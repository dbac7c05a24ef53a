import { bytesOf, findRun, type Original, openRun } from "../history/originals.ts";
import { fs } from "../platform/builtins.ts";
import { readBytes } from "../platform/files.ts";
import { InputError } from "../platform/input-error.ts";
import { readUpTo } from "../platform/stdio.ts";
import { builtInSamples } from "../samples/built-in.ts";
import type { Sample } from "../samples/sample.ts";
import { readSample, storedSamples } from "../samples/store.ts";

/** The most output that is held in memory to write rules on. */
export const OUTPUT_LIMIT = 1024 * 1024 * 1024;

/** An output with what is known of where it came from. */
export interface NamedOutput {
  title: string;
  bytes: Uint8Array;
  command?: string;
  /** The MCP tool that returned it. */
  tool?: string;
  exit?: number;
  terminal?: boolean;
  /** A profile that applies whatever the command is. */
  profile?: string;
  sample?: Omit<Sample, "raw">;
}

export function outputOfSample({ raw, ...sample }: Sample): NamedOutput {
  const { command, tool, exit, terminal, profile } = sample.spec;
  return { title: sample.name, bytes: raw, command: command || undefined, tool, exit, terminal, profile, sample };
}

export function outputOfRun(run: Original): NamedOutput {
  const { id, name, command, tool, exit, terminal } = run;
  return {
    title: `run ${id ?? name}`,
    bytes: bytesOf(run, OUTPUT_LIMIT),
    command: command || undefined,
    tool,
    exit,
    terminal,
  };
}

/** For standard input, pipes and devices, whose size is not known beforehand. */
function readStream(file: string): Uint8Array {
  const bytes = readUpTo(file, OUTPUT_LIMIT);
  if (!bytes) throw new InputError(`${file}: larger than the limit of ${OUTPUT_LIMIT / 2 ** 20} MB`);
  return bytes;
}

function readFile(file: string): NamedOutput {
  const stem = /^(.*)\.(?:json|raw)$/s.exec(file)?.[1];
  if (stem !== undefined && [".json", ".raw"].every((ending) => fs.existsSync(stem + ending)))
    return outputOfSample(readSample(`${stem}.json`));
  return { title: file, bytes: fs.statSync(file).isFile() ? readBytes(file, OUTPUT_LIMIT) : readStream(file) };
}

/** What a user means by a name: standard input for `-`, else a file, a sample or a saved run, in that order. */
export function readOutput(name: string): NamedOutput {
  if (name === "-") return { title: "input", bytes: readStream(name) };
  const found = fs.existsSync(name) ? fs.statSync(name) : undefined;
  if (found && !found.isDirectory()) return readFile(name);
  const { samples, problems } = storedSamples();
  const isNamed = (sample: Sample): boolean => sample.name === name;
  const sample = samples.find(isNamed) ?? builtInSamples().find(isNamed);
  if (sample) return outputOfSample(sample);
  const run = findRun(name);
  if (run) return outputOfRun(openRun(run));
  const broken = problems.find((problem) => problem.includes(`${name}.json: `) || problem.includes(`${name}.raw: `));
  throw new InputError(
    broken ?? (found ? `${name}: is a folder, not a file` : `no file, sample or saved run is named "${name}"`),
  );
}
