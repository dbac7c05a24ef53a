import { fs, path } from "../../platform/builtins.ts";
import type { Place } from "../../platform/folders.ts";
import { loadCatalog } from "../../profiles/catalog.ts";
import { saveProfile } from "../../profiles/store.ts";
import type { Replacement } from "../../samples/redact.ts";
import type { Sample } from "../../samples/sample.ts";
import { readSample, saveSample, writeSpec } from "../../samples/store.ts";
import { outputOfSample } from "../../suggest/outputs.ts";
import type { Action, Bench } from "../bench.ts";
import { ownProfilesOf } from "../jobs/rules.ts";
import { sourceOf } from "../sources.ts";
import { notify, type Reducer, type State } from "../state/state.ts";
import { currentProfile, entryNamed, pinsOf, withCatalog } from "../state/work.ts";

function shownPath(file: string): string {
  const relative = path.relative(process.cwd(), file);
  return relative.startsWith("..") ? file : relative;
}

export const reloadCatalog = (): Reducer => withCatalog(loadCatalog({ obeyUntrusted: true }));

function withoutPins(state: State, key: string): State {
  const { [key]: _, ...pins } = state.work.pins;
  return { ...state, work: { ...state.work, pins } };
}

/** Saves every draft, and the pins of samples that are on disk. A profile that has a file stays in its place. */
export function saveWork(bench: Bench, place: Place): string[] {
  const { state } = bench;
  const files: string[] = [];
  try {
    for (const draft of state.work.drafts) {
      const origin = entryNamed(state, draft.name)?.origin;
      files.push(saveProfile(draft, origin === undefined || origin === "built-in" ? place : origin));
    }
    for (const [key, pins] of Object.entries(state.work.pins)) {
      const file = key.match(/^sample:(.*\.json)$/s)?.[1];
      if (file === undefined || !fs.existsSync(file)) continue;
      const { accepted, ...rest } = readSample(file).spec;
      const spec = { ...rest, mustStay: pins.mustStay, mustGo: pins.mustGo, accepted };
      writeSpec(file, spec);
      files.push(file);
      bench.update((now) => {
        const { source } = now;
        return withoutPins(
          source.sample && source.key === key
            ? { ...now, source: { ...source, sample: { ...source.sample, spec } } }
            : now,
          key,
        );
      });
    }
  } finally {
    bench.update(reloadCatalog());
  }
  return files;
}

export function sampleOf(state: State, name: string): Sample {
  const { text, command = "", exit, terminal, profile, tool, sample } = state.source;
  const spec = {
    version: 1 as const,
    command,
    tool,
    exit,
    terminal: terminal || undefined,
    profile,
    bare: sample?.spec.bare,
    ...pinsOf(state),
  };
  return { name, spec, raw: text.bytes };
}

export function replacements(replaced: Replacement[]): string {
  return replaced.map(({ what, with: mask, count }) => `${what} → ${mask} (${count})`).join(", ");
}

export function announce(files: string[], replaced: Replacement[]): Reducer {
  const redacted = replaced.length > 0 ? `; replaced ${replacements(replaced)}` : "";
  return (state) =>
    files.length === 0
      ? notify(state, "Nothing to save")
      : notify(state, `Saved ${files.map(shownPath).join(" and ")}${redacted}`, "good");
}

/**
 * Saves the source as this sample, with its present output accepted, and puts the sample in the source's place.
 * `files` are those that were saved just before, to be announced with it.
 */
export function saveAsSample(
  bench: Bench,
  given: Sample,
  folder: string,
  redacting: boolean,
  files: string[],
): Promise<void> {
  const { source, catalog, outcome } = bench.state;
  const { name } = currentProfile(bench.state);
  const request = {
    sample: given,
    redacting,
    own: ownProfilesOf(catalog),
    profile: outcome?.profiles.includes(name) ? name : undefined,
  };
  const saving = bench.jobs.ask("prepareSample", request).then(({ sample, replaced }) => {
    const saved = saveSample(folder, sample);
    bench.update((state) => {
      const shown =
        state.source.key === source.key
          ? { ...sourceOf(outputOfSample(saved)), launched: source.launched }
          : state.source;
      const next = withoutPins({ ...state, source: shown, revision: state.revision + 1 }, source.key);
      return announce([...new Set([...files, saved.file as string])], replaced)(next);
    });
  });
  bench.saving = Promise.allSettled([saving]).then(() => {
    bench.saving = undefined;
  });
  return saving;
}

/** Announces a save. A stored sample on the bench that has no accepted output yet gets the one on screen. */
export function finishSaving(bench: Bench, files: string[]): ReturnType<Action> {
  const { file, name = "" } = bench.state.source.sample ?? {};
  const stored = file !== undefined && fs.existsSync(file) ? readSample(file, name) : undefined;
  if (!stored?.file || stored.spec.accepted) return bench.update(announce(files, []));
  return saveAsSample(bench, stored, stored.file.slice(0, -`${name}.json`.length) || ".", false, files);
}
