import { InputError } from "../platform/input-error.ts";
import { printable } from "../platform/printable.ts";
import { Progress } from "../platform/progress.ts";
import { print, warn } from "../platform/stdio.ts";
import { builtInEntries } from "../profiles/built-in.ts";
import { type Catalog, type CatalogEntry, loadCatalog } from "../profiles/catalog.ts";
import { checkSample, type SampleResult } from "../samples/check.ts";
import { acceptedLines, type Sample } from "../samples/sample.ts";
import { readSamples, type SampleSet, storedSamples, writeSpec } from "../samples/store.ts";
import { type Score, scoreOf, unexercisedRules } from "../samples/suite.ts";
import { percentRemoved } from "../tokens/tokenizers.ts";
import { defineCommand } from "./command.ts";

async function builtInSet(): Promise<SampleSet> {
  return { samples: (await import("../samples/built-in.ts")).builtInSamples(), problems: [] };
}

function named(samples: Sample[], names: string[]): Sample[] {
  const fits = (sample: Sample, name: string): boolean => sample.name === name || sample.name.startsWith(`${name}/`);
  const missing = names.find((name) => !samples.some((sample) => fits(sample, name)));
  if (missing !== undefined) throw new InputError(`no sample or folder of samples is named "${missing}"`);
  return names.length === 0 ? samples : samples.filter((sample) => names.some((name) => fits(sample, name)));
}

function checkAll(samples: Sample[], catalog: Catalog): SampleResult[] {
  const progress = new Progress();
  const results = samples.map((sample, index) => {
    progress.update(`checking sample ${index + 1} of ${samples.length}`);
    return checkSample(sample, catalog);
  });
  progress.clear();
  return results;
}

/** The profiles whose rules these samples should exercise: the user's that apply, and those that own a folder. */
function profilesUnderTest(results: SampleResult[], { entries }: Catalog, isEverything: boolean): Set<string> {
  const isTested = ({ name, origin }: CatalogEntry): boolean =>
    origin === "built-in"
      ? results.some(({ sample }) => sample.name.startsWith(`${name}/`))
      : isEverything || results.some(({ profiles }) => profiles.includes(name));
  return new Set(entries.filter(isTested).map(({ name }) => name));
}

/** Accepts a sample's output, unless that would accept a broken pin. */
function update(result: SampleResult): SampleResult {
  const { sample, failures, diff, missingProfile, output } = result;
  if (!sample.file || failures.length > 0 || missingProfile || (sample.spec.accepted && diff.length === 0))
    return result;
  writeSpec(sample.file, { ...sample.spec, accepted: acceptedLines(output) });
  return { ...result, diff: [], passed: true };
}

function failureReport({ sample, failures, diff, missingProfile }: SampleResult): string[] {
  return [
    `FAIL ${sample.name}`,
    ...(missingProfile === undefined ? [] : [`  no profile is named "${missingProfile}"`]),
    ...failures.map(({ kind, text, line, rule }) => {
      const where = line === undefined ? "" : ` (line ${line}, ${rule})`;
      return `  ${kind === "mustStay" ? "must stay, but is gone" : "must go, but is shown"}: ${text}${where}`;
    }),
    ...(diff.length > 0 ? ["  differs from the accepted output (winnow test --update accepts it):"] : []),
    ...diff.map((line) => `    ${line}`),
  ];
}

function textReport(results: SampleResult[], unexercised: string[], { tokens, facts }: Score): string {
  const failed = results.filter(({ passed }) => !passed);
  const removed = percentRemoved(tokens.raw, tokens.filtered).toFixed(1);
  const lines = [
    ...failed.flatMap(failureReport),
    ...(unexercised.length > 0 ? ["Rules that no sample exercises:", ...unexercised.map((rule) => `  ${rule}`)] : []),
    `${removed}% of tokens removed (${tokens.raw} to ${tokens.filtered}, o200k_base), ${facts.kept}/${facts.pinned} pinned facts kept`,
    `${results.length - failed.length} passed, ${failed.length} failed`,
  ];
  return `${printable(lines.join("\n"))}\n`;
}

function jsonReport(results: SampleResult[], unexercised: string[], score: Score): string {
  const samples = results.map(({ sample: { name }, passed, profiles, failures, diff, missingProfile }) => ({
    name,
    passed,
    profiles,
    failures,
    diff,
    missingProfile,
  }));
  const passed = samples.filter((sample) => sample.passed).length;
  return `${JSON.stringify({ passed, failed: samples.length - passed, ...score, unexercised, samples })}\n`;
}

export default defineCommand({
  summary: "Check profiles against samples",
  usage: ["[SAMPLE...] [--update] [--json] [--built-in | --samples FOLDER]"],
  options: {
    update: { help: "Accept each sample's output as it now is, if its pins hold" },
    json: { help: "Print the results as JSON" },
    "built-in": { help: "Check the built-in samples, as happens when you have none of your own" },
    samples: { value: "FOLDER", help: "Check the samples in this folder" },
  },
  examples: ["winnow test", "winnow test --built-in pytest", "winnow test --update my-build"],
  async run({ options, operands }) {
    const own = options.samples === undefined ? storedSamples() : readSamples(options.samples);
    const isEmpty = own.samples.length + own.problems.length === 0;
    if (isEmpty && options.samples !== undefined) throw new InputError(`${options.samples}: no samples`);
    const isBuiltIn = options["built-in"] || isEmpty;
    const { samples, problems } = isBuiltIn ? await builtInSet() : own;
    const stored = loadCatalog({ obeyUntrusted: true });
    // Asked for by name, the built-in samples try the user's profiles too; as a default they speak only of their own.
    const catalog: Catalog = isEmpty && !options["built-in"] ? { ...stored, entries: builtInEntries() } : stored;
    for (const problem of [...catalog.problems, ...problems]) warn(problem);

    const checked = checkAll(named(samples, operands), catalog);
    const results = options.update ? checked.map(update) : checked;
    const unexercised = unexercisedRules(results, stored, profilesUnderTest(results, stored, operands.length === 0));
    const score = scoreOf(results, await (await import("../tokens/counter.ts")).loadCounter());
    print((options.json ? jsonReport : textReport)(results, unexercised, score));
    return catalog.problems.length + problems.length > 0 ? 2 : results.every(({ passed }) => passed) ? 0 : 1;
  },
});
