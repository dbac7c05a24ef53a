import { fs, path } from "../../platform/builtins.ts";
import { type Fault, faultsIn } from "../../platform/documents.ts";
import { DOCUMENT_LIMIT } from "../../platform/files.ts";
import type { Place } from "../../platform/folders.ts";
import { loadCatalog } from "../../profiles/catalog.ts";
import { type Profile, profileSchema } from "../../profiles/schema.ts";
import { saveProfile } from "../../profiles/store.ts";
import type { Replacement } from "../../samples/redact.ts";
import type { Sample } from "../../samples/sample.ts";
import { readSample, sampleFile, samplesFolder, saveSample, writeSpec } from "../../samples/store.ts";
import { freshName } from "../../suggest/names.ts";
import { commandPattern } from "../../suggest/new-profile.ts";
import { outputOfSample } from "../../suggest/outputs.ts";
import type { Action, Bench } from "../bench.ts";
import { ownProfilesOf } from "../jobs/rules.ts";
import { safe } from "../paint/cells.ts";
import { caution, dim } from "../paint/theme.ts";
import { sampleKey, sourceOf } from "../sources.ts";
import { choiceField, type Field, type Form, showFaults, textField, topForm, valuesOf } from "../state/form.ts";
import { closeLayer, openLayer, withTop } from "../state/layers.ts";
import { notify, type Reducer, type Source, type State, type Work } from "../state/state.ts";
import { currentProfile, draftNamed, entryNamed, pinsOf, profileNamed, withCatalog } from "../state/work.ts";

const YES_NO = ["yes", "no"];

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
function saveWork(bench: Bench, place: Place): string[] {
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

function sampleOf(state: State, name: string, command: string): Sample {
  const { text, exit, terminal, profile, tool, sample } = state.source;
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

function replacements(replaced: Replacement[]): string {
  return replaced.map(({ what, with: mask, count }) => `${what} → ${mask} (${count})`).join(", ");
}

/** Saves the source as a sample, whose present output is accepted, and puts that sample in its place. */
async function saveAsSample(
  bench: Bench,
  given: Sample,
  place: Place,
  redacting: boolean,
): Promise<{ file: string; replaced: Replacement[] }> {
  const { key, launched } = bench.state.source;
  const { sample, replaced } = await bench.jobs.ask("prepareSample", {
    sample: given,
    redacting,
    own: ownProfilesOf(bench.state.catalog),
  });
  const saved = saveSample(samplesFolder(place), sample);
  bench.update((state) => {
    const source: Source = state.source.key === key ? { ...sourceOf(outputOfSample(saved)), launched } : state.source;
    return withoutPins({ ...state, source, revision: state.revision + 1 }, key);
  });
  return { file: saved.file as string, replaced };
}

/** Gives a profile that was never saved its name, and its command if that was not known, throughout the history. */
function christen(old: string, name: string, command: string | undefined): Reducer {
  const renamed = (profile: Profile): Profile =>
    profile.name === old
      ? { ...profile, name, ...(command && { match: { command: commandPattern(command) } }) }
      : profile;
  const inWork = (work: Work): Work => ({ ...work, drafts: work.drafts.map(renamed) });
  return (state) => ({
    ...state,
    editing: name,
    work: inWork(state.work),
    past: state.past.map(inWork),
    future: state.future.map(inWork),
  });
}

function nameFaults(state: State, old: string, name: string): Fault[] {
  if (name !== old && profileNamed(state, name)) return [{ field: "profile", cause: `a profile named ${name} exists` }];
  return faultsIn(profileSchema, { version: 1, name, rules: [] }).map(({ cause }) => ({ field: "profile", cause }));
}

/** Within the folder of its profile, as the built-in samples are. */
function defaultSampleName(
  state: State,
  { profile = currentProfile(state).name, place }: Record<string, string>,
): string {
  const { sample, exit } = state.source;
  const wanted = sample?.name ?? `${profile}/${exit === undefined ? "output" : exit === 0 ? "passing" : "failing"}`;
  return freshName(wanted, (name) => fs.existsSync(path.join(samplesFolder(place as Place), `${name}.json`)));
}

function withSampleName(state: State, form: Form): Form {
  const placeholder = defaultSampleName(state, valuesOf(form));
  return {
    ...form,
    fields: form.fields.map((field) => (field.name === "sample name" ? { ...field, placeholder } : field)),
  };
}

async function submit(bench: Bench, form: Form): Promise<void> {
  const values = valuesOf(form);
  const place = values.place as Place;
  const old = currentProfile(bench.state).name;
  const name = values.profile?.trim();
  const sampleName = values.sample === "yes" ? values["sample name"]?.trim() : undefined;
  const faults = name === undefined ? [] : nameFaults(bench.state, old, name);
  if (faults.length === 0 && sampleName !== undefined && fs.existsSync(sampleFile(samplesFolder(place), sampleName))) {
    faults.push({ field: "sample name", cause: `a sample named ${sampleName} exists` });
  }
  if (faults.length > 0) return bench.update(showFaults(faults));
  const typedCommand = values.command?.trim() || undefined;
  if (name !== undefined) bench.update(christen(old, name, typedCommand));
  if (typedCommand) bench.update((state) => ({ ...state, source: { ...state.source, command: typedCommand } }));
  const files = saveWork(bench, place);
  bench.update(closeLayer);
  if (sampleName === undefined) return bench.update(announce(files, []));
  const saving = saveAsSample(
    bench,
    sampleOf(bench.state, sampleName, bench.state.source.command ?? ""),
    place,
    values.redact === "yes",
  );
  bench.saving = Promise.allSettled([saving]).then(() => {
    bench.saving = undefined;
  });
  const { file, replaced } = await saving;
  bench.update(announce([...files, file], replaced));
}

function announce(files: string[], replaced: Replacement[]): Reducer {
  const redacted = replaced.length > 0 ? `; replaced ${replacements(replaced)}` : "";
  return (state) =>
    files.length === 0
      ? notify(state, "Nothing to save")
      : notify(state, `Saved ${files.map(shownPath).join(" and ")}${redacted}`, "good");
}

function sampleFields({ source, work }: State): Field[] {
  const { sample, text, running, comparison, command, tool } = source;
  if (sample?.file || running || comparison || text.bytes.length === 0 || text.bytes.length > DOCUMENT_LIMIT) return [];
  const wanted = !sample || sampleKey(sample) in work.pins;
  return [
    ...((command ?? tool) === undefined
      ? [textField("command", "", "The command that prints this output; without one, the profile goes by its look")]
      : []),
    choiceField("sample", YES_NO, wanted ? "yes" : "no", "Keep this output, with its pins, as a test of the profile"),
    textField("sample name", "", "Its path within the samples folder"),
    choiceField("redact", YES_NO, "yes", "Replace secrets and the home path, since samples get committed"),
  ];
}

async function showRedactions(bench: Bench, form: Form): Promise<void> {
  const sample = sampleOf(bench.state, "", bench.state.source.command ?? "");
  const { replaced } = await bench.jobs.ask("prepareSample", { sample, redacting: true });
  const remark =
    replaced.length > 0
      ? caution(safe(`Redaction replaces ${replacements(replaced)}`))
      : dim("Redaction finds nothing to replace");
  bench.update((state) => {
    const open = topForm(state);
    return open?.submit === form.submit ? withTop(state, { ...open, remarks: [remark] }) : state;
  });
}

/** Saves at once if everything has a file already; otherwise asks for names and a place. */
export const save: Action = (bench) => {
  if (bench.saving) return bench.after(bench.saving, save);
  const { state } = bench;
  const { name } = currentProfile(state);
  const origin = entryNamed(state, name)?.origin;
  const forSample = sampleFields(state);
  const homeless = state.work.drafts.some((draft) => !entryNamed(state, draft.name)?.file);
  if (!homeless && forSample.length === 0) return bench.update(announce(saveWork(bench, "project"), []));
  const copy =
    origin === "built-in" && draftNamed(state, name) ? `; your copy of ${name} replaces the built-in one there` : "";
  const fields = [
    ...(origin === undefined && draftNamed(state, name)
      ? [textField("profile", "", "Type a name, or keep this one", name)]
      : []),
    choiceField(
      "place",
      ["project", "user"],
      origin === "user" ? "user" : "project",
      `This project's .winnow folder, or your own settings${copy}`,
    ),
    ...forSample,
  ];
  const remarks = forSample.length > 0 ? [dim("Looking for secrets…")] : [];
  const form: Form = {
    kind: "form",
    title: "Save",
    at: 0,
    fields,
    remarks,
    submit,
    changed: (now, edited) => withTop(now, withSampleName(now, edited)),
  };
  bench.update(openLayer(withSampleName(state, form)));
  return forSample.length > 0 ? showRedactions(bench, form) : undefined;
};
