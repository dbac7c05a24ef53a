import { rulesOf } from "../../engine/events.ts";
import type { Catalog } from "../../profiles/catalog.ts";
import { choose } from "../../profiles/selection.ts";
import { builtInSamples } from "../../samples/built-in.ts";
import { checkSample, type SampleResult, squeeze } from "../../samples/check.ts";
import type { Sample } from "../../samples/sample.ts";
import { type SampleSet, storedSamples } from "../../samples/store.ts";
import { sampleKey } from "../sources.ts";
import type { Work } from "../state/state.ts";
import { catalogOf, type OwnProfiles } from "./rules.ts";

export interface CheckRequest {
  own: OwnProfiles;
  /** The profiles whose built-in samples are run too. */
  names: string[];
  pins: Work["pins"];
  /** Changes when files may have. */
  revision: number;
}

/** A sample's result, without the bulk that the drawing thread has no use for. */
export interface Check extends Omit<SampleResult, "events" | "sample"> {
  sample: Omit<Sample, "raw">;
  /** The raw line of the first broken pin or changed output, counted from 1. */
  line?: number;
  /** The rules that had a part in the output. */
  exercised: string[];
}

function firstChange({ sample, diff, events }: SampleResult): number | undefined {
  if (diff.length === 0) return undefined;
  const accepted = (sample.spec.accepted ?? []).map((line) => `${line}\n`).join("");
  let same = 0;
  // A line that has gone is found by its text, since no output stands for it.
  const gone = diff.find((line) => /^[-+]/.test(line))?.match(/^-(.+)/)?.[1];
  const lines = gone === undefined ? [] : new TextDecoder().decode(sample.raw).split("\n");
  const found = lines.findIndex((line) => squeeze(line).trim() === squeeze(gone ?? "").trim());
  if (found >= 0) return found + 1;
  for (const { from, text } of events) {
    if (!accepted.startsWith(text, same)) return from;
    same += text.length;
  }
  return events.at(-1)?.to;
}

let builtIn: Sample[] | undefined;

function isFor({ name, spec }: Sample, profiles: string[], catalog: Catalog): boolean {
  if (profiles.includes(spec.profile ?? name.split("/")[0] ?? "")) return true;
  return choose(catalog.entries, { command: spec.command, tool: spec.tool }).some(({ profile }) =>
    profiles.includes(profile.name),
  );
}

/** Every stored sample, and the built-in samples of these profiles unless a stored one has taken the name. */
function samplesFor(profiles: string[], catalog: Catalog): SampleSet {
  const { samples, problems } = storedSamples();
  builtIn ??= builtInSamples();
  const names = new Set(samples.map(({ name }) => name));
  return {
    samples: [...samples, ...builtIn.filter((sample) => !names.has(sample.name) && isFor(sample, profiles, catalog))],
    problems,
  };
}

export function* check({
  own,
  names,
  pins,
}: CheckRequest): Generator<{ results: Check[]; problems: string[] } | undefined> {
  const catalog = catalogOf(own);
  const { samples, problems } = samplesFor(names, catalog);
  const results: Check[] = [];
  for (const stored of samples) {
    yield;
    const checked = checkSample({ ...stored, spec: { ...stored.spec, ...pins[sampleKey(stored)] } }, catalog);
    const { events, sample, ...result } = checked;
    const exercised = new Set(events.flatMap(rulesOf));
    results.push({
      ...result,
      sample: { name: sample.name, file: sample.file, spec: stored.spec },
      line: result.failures[0]?.line ?? firstChange(checked),
      exercised: [...exercised],
    });
  }
  yield { results, problems };
}
