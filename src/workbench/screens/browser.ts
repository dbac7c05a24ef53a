import { bytesOf, listRuns, type Original, openRun } from "../../history/originals.ts";
import { builtInSamples } from "../../samples/built-in.ts";
import type { Sample } from "../../samples/sample.ts";
import { storedSamples } from "../../samples/store.ts";
import { outputOfRun, outputOfSample } from "../../suggest/outputs.ts";
import { type Action, reduce } from "../bench.ts";
import { fit, marked, safe } from "../paint/cells.ts";
import { counted } from "../paint/figures.ts";
import { accent, bad, dim } from "../paint/theme.ts";
import { appended, lineCount, NO_TEXT, type RawText, seenLine } from "../preview/raw-text.ts";
import { sourceOf } from "../sources.ts";
import { closeLayer, type Item, openLayer } from "../state/layers.ts";
import type { Reducer, Source, State } from "../state/state.ts";
import { blankProfile, catalogWith, profileNamed } from "../state/work.ts";
import { openFileForm } from "../tasks/open-file.ts";
import { switchTo } from "../tasks/run.ts";

const RECENT_RUNS = 100;
const GLIMPSE_BYTES = 8192;
const GLIMPSE_LINES = 30;

function glimpse(text: RawText): string[] {
  return Array.from(
    { length: Math.min(GLIMPSE_LINES, lineCount(text)) },
    (_, line) => marked(seenLine(text, line, 400)).text,
  );
}

function status(exit: number | undefined): string {
  return exit === undefined ? "" : (exit === 0 ? dim : bad)(`exit ${exit}`);
}

function item(kind: string, name: string, remark: string, head: () => Uint8Array, source: () => Source): Item {
  return {
    label: accent(fit(kind, 10)) + name,
    remark,
    detail: () => glimpse(appended(NO_TEXT, head().subarray(0, GLIMPSE_BYTES))),
    open: (bench) => switchTo(bench, source()),
  };
}

function age(time: number): string {
  const minutes = Math.max(0, Math.floor((Date.now() - time) / 60_000));
  return minutes < 60
    ? `${minutes} min ago`
    : minutes < 2880
      ? `${Math.floor(minutes / 60)} h ago`
      : `${Math.floor(minutes / 1440)} days ago`;
}

/** A run may expire or be damaged at any moment; it is then left out. */
function runItems(): Item[] {
  return listRuns()
    .slice(0, RECENT_RUNS)
    .flatMap((saved) => {
      try {
        const run: Original = openRun(saved);
        const head = bytesOf(run, GLIMPSE_BYTES);
        const remark = `${status(run.exit)} ${dim(`${run.id ?? ""} ${age(run.time)}`)}`;
        return [
          item(
            run.tool ? "MCP" : "run",
            safe(run.tool ?? run.command ?? ""),
            remark,
            () => head,
            () => sourceOf(outputOfRun(run)),
          ),
        ];
      } catch {
        return [];
      }
    });
}

function sampleItem(sample: Sample): Item {
  const name = `${safe(sample.name)}  ${dim(safe(sample.spec.command))}`;
  return item(
    sample.file ? "sample" : "built-in",
    name,
    status(sample.spec.exit),
    () => sample.raw,
    () => sourceOf(outputOfSample(sample)),
  );
}

/** Lists every output that can be opened. */
export const browse: Action = (bench) => {
  const earlier = bench.state.earlier.map((source) =>
    item(
      "earlier",
      safe(source.title),
      status(source.exit),
      () => source.text.bytes,
      () => source,
    ),
  );
  const file = {
    label: `${accent(fit("file", 10))}Open a file, a raw and compressed pair, or an outline…`,
    open: reduce(openFileForm),
  };
  const items = [
    ...earlier,
    ...storedSamples().samples.map(sampleItem),
    ...runItems(),
    file,
    ...builtInSamples().map(sampleItem),
  ];
  bench.update(openLayer({ kind: "list", title: "Outputs", at: 0, items: () => items, empty: () => "" }));
};

/** A profile that does not apply to this output by itself is made to. */
function pick(name: string | undefined): Reducer {
  return (state) => {
    const applies =
      name === undefined || (state.source.profile === undefined && state.outcome?.profiles.includes(name));
    return {
      ...closeLayer(state),
      editing: name,
      solo: undefined,
      rule: 0,
      source: { ...state.source, profile: applies ? undefined : name },
    };
  };
}

function profileItems(state: State): Item[] {
  const applied = (name: string): number => Number(state.outcome?.profiles.includes(name) ?? false);
  const entries = catalogWith(state.catalog, state.work.drafts).entries.toSorted(
    (a, b) => applied(b.name) - applied(a.name),
  );
  return [
    { label: "Let the command and the output choose", open: reduce(pick(undefined)) },
    {
      label: "A new profile for this output",
      open: reduce((now) => ({ ...pick(undefined)(now), editing: blankProfile(now).name })),
    },
    ...entries.map(({ name, origin }) => {
      const profile = profileNamed(state, name);
      return {
        label: `${fit(safe(name), 22)} ${dim(safe(profile?.description ?? ""))}`,
        remark: `${applied(name) ? accent("applies  ") : ""}${dim(`${counted(profile?.rules.length ?? 0, "rule")}, ${origin}`)}`,
        open: reduce(pick(name)),
      };
    }),
  ];
}

export const pickProfile: Reducer = (state) => {
  const items = profileItems(state);
  return openLayer({ kind: "list", title: "Profiles", at: 0, items: () => items, empty: () => "" })(state);
};
