import { structuredPatch } from "diff";
import { type Filtered, filterBytes } from "../engine/engine.ts";
import type { Plan } from "../engine/plan.ts";
import { runIdOf } from "../history/run-id.ts";
import type { Catalog } from "../profiles/catalog.ts";
import { DEFAULT_CONFIG } from "../profiles/config.ts";
import { planFor } from "../profiles/selection.ts";
import { acceptedLines, type Sample } from "./sample.ts";

/** A pin that does not hold. */
export interface PinFailure {
  kind: "mustStay" | "mustGo";
  text: string;
  /** The raw line that has the text, and the rule that decided about it; absent if no single line has it. */
  line?: number;
  rule?: string;
}

export interface SampleResult extends Filtered {
  sample: Sample;
  failures: PinFailure[];
  /** A unified diff from the accepted output to this one; empty if they agree or none was accepted. */
  diff: string[];
  /** The profile that the sample names and the catalog lacks. */
  missingProfile?: string;
  passed: boolean;
}

const DIFF_TIMEOUT_MS = 2000;

/** Text as pins compare it: without escapes, and with any run of white space as one space. */
export function squeeze(text: string): string {
  return Bun.stripANSI(text).replace(/\s+/g, " ");
}

/** Samples are checked under the default settings, so that they pass or fail alike for everyone. */
export function planForSample({ spec }: Sample, catalog: Catalog): Plan {
  const profile = catalog.entries.find(({ name }) => name === spec.profile)?.load();
  return planFor(catalog, DEFAULT_CONFIG, { command: spec.command, tool: spec.tool, profile, bare: spec.bare });
}

/** The pins of a sample that an output of it breaks. */
export function brokenPins({ spec, raw }: Pick<Sample, "spec" | "raw">, { output, events }: Filtered): PinFailure[] {
  const shown = squeeze(output);
  const broken = (["mustStay", "mustGo"] as const).flatMap((kind) =>
    (spec[kind] ?? [])
      .filter((text) => shown.includes(squeeze(text)) === (kind === "mustGo"))
      .map((text) => ({ kind, text })),
  );
  const lines = broken.length > 0 ? new TextDecoder().decode(raw).split("\n").map(squeeze) : [];
  return broken.map((pin) => {
    const line = lines.findIndex((text) => text.includes(squeeze(pin.text))) + 1;
    return line === 0 ? pin : { ...pin, line, rule: events.find(({ from, to }) => from <= line && line <= to)?.rule };
  });
}

function diffOf(accepted: string[], current: string[]): string[] {
  const [before, after] = [accepted, current].map((lines) => lines.map((line) => `${line}\n`).join("")) as [
    string,
    string,
  ];
  if (before === after) return [];
  const patch = structuredPatch("", "", before, after, "", "", { context: 2, timeout: DIFF_TIMEOUT_MS });
  if (!patch) return [...accepted.map((line) => `-${line}`), ...current.map((line) => `+${line}`)];
  return patch.hunks.flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines,
  ]);
}

export function checkSample(sample: Sample, catalog: Catalog): SampleResult {
  const { spec, raw } = sample;
  const filtered = filterBytes(raw, planForSample(sample, catalog), { exit: spec.exit, run: runIdOf(raw) });
  const failures = brokenPins(sample, filtered);
  const diff = spec.accepted ? diffOf(spec.accepted, acceptedLines(filtered.output)) : [];
  const missingProfile = catalog.entries.some(({ name }) => name === spec.profile) ? undefined : spec.profile;
  const passed = failures.length === 0 && diff.length === 0 && missingProfile === undefined;
  return { ...filtered, sample, failures, diff, missingProfile, passed };
}
