import { fs, path } from "../../platform/builtins.ts";
import { type Fault, faultsIn } from "../../platform/documents.ts";
import { DOCUMENT_LIMIT } from "../../platform/files.ts";
import type { Place } from "../../platform/folders.ts";
import { type Profile, profileSchema } from "../../profiles/schema.ts";
import { sampleFile, samplesFolder } from "../../samples/store.ts";
import { freshName } from "../../suggest/names.ts";
import { commandPattern } from "../../suggest/new-profile.ts";
import type { Action, Bench } from "../bench.ts";
import { safe } from "../paint/cells.ts";
import { caution, dim } from "../paint/theme.ts";
import { sampleKey } from "../sources.ts";
import { choiceField, type Field, type Form, showFaults, textField, topForm, valuesOf } from "../state/form.ts";
import { closeLayer, openLayer, withTop } from "../state/layers.ts";
import type { Reducer, State, Work } from "../state/state.ts";
import { currentProfile, draftNamed, entryNamed, profileNamed } from "../state/work.ts";

import { finishSaving, replacements, sampleOf, saveAsSample, saveWork } from "../tasks/save.ts";

const YES_NO = ["yes", "no"];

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
    source: state.source.profile === old ? { ...state.source, profile: name } : state.source,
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
  if (sampleName === undefined) return finishSaving(bench, files);
  return saveAsSample(bench, sampleOf(bench.state, sampleName), samplesFolder(place), values.redact === "yes", files);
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
  const sample = sampleOf(bench.state, "");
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
  if (!homeless && forSample.length === 0) return finishSaving(bench, saveWork(bench, "project"));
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
