import { flattenRules } from "../../profiles/schema.ts";
import { builtInSamples } from "../../samples/built-in.ts";
import { acceptedLines, type Sample } from "../../samples/sample.ts";
import { readSample, samplesFolder, saveSample, writeSpec } from "../../samples/store.ts";
import { outputOfSample } from "../../suggest/outputs.ts";
import type { Action } from "../bench.ts";
import type { Check } from "../jobs/check.ts";
import { marked, safe } from "../paint/cells.ts";
import { counted } from "../paint/figures.ts";
import { accent, bad, bold, caution, dim, good, plain } from "../paint/theme.ts";
import { sampleKey, sourceOf } from "../sources.ts";
import { closeLayer, type Item, openLayer, type Pager, topLayer, withTop } from "../state/layers.ts";
import { jumpTo } from "../state/moves.ts";
import { PIN_NAMES } from "../state/pins.ts";
import { notify, type Reducer, type State } from "../state/state.ts";
import { currentProfile } from "../state/work.ts";
import { switchTo } from "../tasks/run.ts";

function load({ name, file }: Check["sample"]): Sample {
  return file ? readSample(file, name) : (builtInSamples().find((sample) => sample.name === name) as Sample);
}

function diffLines({ diff, sample, output }: Check): string[] {
  const lines = sample.spec.accepted ? diff : acceptedLines(output).map((line) => `+${line}`);
  return lines.map((line) => (({ "+": good, "-": bad, "@": accent })[line.charAt(0)] ?? plain)(marked(line).text));
}

/** Why a sample fails, in a line for each cause. */
export function faultsOf({ failures, missingProfile, diff }: Check): string[] {
  return [
    ...(missingProfile === undefined ? [] : [`there is no profile named ${missingProfile}`]),
    ...failures.map(
      ({ kind, text, line, rule }) =>
        `${line ? `line ${line} ` : ""}${PIN_NAMES[kind]}${rule ? ` (${rule})` : ""}: ${text}`,
    ),
    ...(diff.length > 0 ? ["the output has changed"] : []),
  ].map(safe);
}

function itemOf(check: Check): Item {
  const { sample, passed, line } = check;
  const unreviewed = passed && !sample.spec.accepted;
  return {
    label: `${passed ? good("✓") : bad("✗")} ${safe(sample.name)}  ${bad(faultsOf(check)[0] ?? "")}`,
    remark: dim(unreviewed ? "no output accepted yet" : sample.file ? "" : "built-in"),
    detail: () => [
      dim(`$ ${safe(sample.spec.command)}`),
      ...faultsOf(check).map(bad),
      ...(passed ? [] : diffLines(check)),
    ],
    open(bench): void {
      const { editing } = bench.state;
      switchTo(bench, sourceOf(outputOfSample(load(sample))));
      bench.update((state) => ({
        ...state,
        editing: editing && check.profiles.includes(editing) ? editing : undefined,
      }));
      if (!passed)
        bench.update((state) => notify(reveal((line ?? 1) - 1)(state), Bun.stripANSI(faultsOf(check)[0] ?? ""), "bad"));
    },
  };
}

/** The lines' verdicts are not in yet, so the run that may turn out to hide this one is opened beforehand. */
function reveal(line: number): Reducer {
  return (state) => jumpTo(line)({ ...state, view: { ...state.view, expanded: [line] } });
}

function unexercised(state: State): Item[] {
  const { name, rules } = currentProfile(state);
  const exercised = new Set(state.checks?.results.flatMap((check) => check.exercised));
  const idle = flattenRules(rules).filter(
    (rule) => !rule.disabled && !flattenRules([rule]).some(({ id }) => exercised.has(`${name}/${id}`)),
  );
  const ids = safe(idle.map(({ id }) => id).join(", "));
  return idle.length === 0 || exercised.size === 0
    ? []
    : [{ label: `${caution("?")} No sample exercises ${ids}`, detail: () => [ids] }];
}

export const showTests: Reducer = openLayer({
  kind: "tests",
  title: "Samples",
  at: 0,
  empty: ({ checks }) => (checks ? "No samples yet. Saving with s makes this output one." : "Running the samples…"),
  items: (state) => [
    ...(state.checks?.problems ?? []).map((problem) => ({
      label: `${bad("✗")} ${safe(problem)}`,
      detail: () => [safe(problem)],
    })),
    ...(state.checks?.results ?? []).toSorted((a, b) => Number(a.passed) - Number(b.passed)).map(itemOf),
    ...unexercised(state),
  ],
});

function identity({ sample, output }: Check): string {
  return `${sampleKey(sample)} ${Bun.hash(output)}`;
}

/** The samples whose output differs from the accepted one or was never accepted, less those dealt with. */
export function toReview(state: State): Check[] {
  const passedOver = [...state.rejected, ...((topLayer(state) as Pager | undefined)?.passedOver ?? [])];
  const changed = state.checks?.results.filter(
    ({ diff, sample }) => diff.length > 0 || (sample.file && !sample.spec.accepted),
  );
  return (changed ?? []).filter((check) => !passedOver.includes(identity(check)));
}

export const startReview: Reducer = openLayer({
  kind: "review",
  title: "Review changed output",
  at: 0,
  lines(state) {
    const [check, ...rest] = toReview(state);
    if (!check) return [dim("Nothing is left to review.")];
    const pins = faultsOf({ ...check, diff: [] }).map(bad);
    return [
      `${bold(safe(check.sample.name))}  ${dim(`${rest.length} more after this`)}`,
      ...pins,
      "",
      ...diffLines(check),
    ];
  },
});

function accept({ sample, output }: Check): void {
  const stored = load(sample);
  const spec = { ...stored.spec, accepted: acceptedLines(output) };
  if (sample.file) writeSpec(sample.file, spec);
  else saveSample(samplesFolder("project"), { ...stored, spec });
}

export function decide(decision: "Accepted" | "Rejected" | "Skipped", all: boolean): Action {
  return (bench) => {
    const checks = toReview(bench.state).slice(0, all ? undefined : 1);
    if (decision === "Accepted") checks.forEach(accept);
    bench.update((state) => {
      const review = topLayer(state) as Pager;
      const next = {
        ...withTop(state, { ...review, at: 0, passedOver: [...(review.passedOver ?? []), ...checks.map(identity)] }),
        revision: state.revision + 1,
        rejected: decision === "Rejected" ? [...state.rejected, ...checks.map(identity)] : state.rejected,
      };
      const outcome =
        decision === "Rejected" ? "; the accepted output stands, so it fails until the rules give that" : "";
      const what = checks.length === 1 ? checks[0]?.sample.name : counted(checks.length, "sample");
      return notify(toReview(next).length === 0 ? closeLayer(next) : next, `${decision} ${what}${outcome}`);
    });
  };
}
