import { describeUnexpressed, EXPORT_FORMATS, type ExportFormat } from "../../exchange/formats.ts";
import { fs, path } from "../../platform/builtins.ts";
import type { Place } from "../../platform/folders.ts";
import { InputError } from "../../platform/input-error.ts";
import type { Profile } from "../../profiles/schema.ts";
import type { Bench } from "../bench.ts";
import { ownProfilesOf } from "../jobs/rules.ts";
import { safe } from "../paint/cells.ts";
import { counted } from "../paint/figures.ts";
import { bad, dim, good } from "../paint/theme.ts";
import { faultsOf } from "../screens/tests.ts";
import { showText } from "../screens/text.ts";
import { choiceField, type Form, showFaults, textField, valuesOf } from "../state/form.ts";
import { closeLayer, openLayer, withTop } from "../state/layers.ts";
import { notify, type Reducer, type State } from "../state/state.ts";
import { catalogWith, currentProfile, profileNamed } from "../state/work.ts";
import { typedPath } from "./open-file.ts";
import { reloadCatalog } from "./save.ts";
import { whileOpen } from "./submission.ts";

const ENDINGS: Record<ExportFormat, string> = { json: ".json", termclean: ".termclean.json", snip: ".yaml" };

function namesIn(state: State, text: string): string[] {
  if (text.trim() !== "*")
    return text
      .split(",")
      .map((name) => name.trim())
      .filter(Boolean);
  return catalogWith(state.catalog, state.work.drafts)
    .entries.filter(({ origin }) => origin !== "built-in")
    .map(({ name }) => name);
}

/** Names the default file after the profiles and the format, and shows which of their samples fail. */
function refreshed(state: State, form: Form): Form {
  const { profiles = "", format } = valuesOf(form);
  const names = namesIn(state, profiles);
  const placeholder = `${names.length === 1 ? names[0] : "profiles"}${ENDINGS[format as ExportFormat]}`;
  const checks = state.checks?.results.filter((check) => check.profiles.some((name) => names.includes(name))) ?? [];
  const failing = checks
    .filter(({ passed }) => !passed)
    .map((check) => bad(`✗ ${safe(check.sample.name)} fails: ${faultsOf(check)[0]}`));
  const passing =
    checks.length > 0 ? good(`✓ ${counted(checks.length, "sample")} passing`) : dim("No samples were run");
  return {
    ...form,
    fields: form.fields.map((field) => (field.name === "to" ? { ...field, placeholder } : field)),
    remarks: failing.length > 0 ? failing : [passing],
  };
}

async function runExport(bench: Bench, form: Form): Promise<void> {
  const { isFolder, writeExport } = await import("../../exchange/export.ts");
  const { state } = bench;
  const values = valuesOf(form);
  const names = namesIn(state, values.profiles ?? "");
  const missing =
    names.length === 0
      ? "missing"
      : names.filter((name) => !profileNamed(state, name)).map((name) => `none is named ${name}`)[0];
  if (missing) return bench.update(showFaults([{ field: "profiles", cause: missing }]));
  const profiles = names.map((name) => profileNamed(state, name) as Profile);
  const own = ownProfilesOf(catalogWith(state.catalog, state.work.drafts));
  const format = values.format as ExportFormat;
  const withSamples = format === "json" && values.samples === "yes";
  const prepared = await whileOpen(
    bench,
    form,
    bench.jobs.ask("prepareExport", { own, profiles, format, withSamples }),
  );
  if (!prepared) return;
  const { files, unexpressed, samples, failing } = prepared;
  const leftOut = unexpressed.map(describeUnexpressed);
  if (files.length === 0) throw new InputError(`${values.format} cannot express it: ${leftOut[0]}`);
  const target = typedPath(values.to ?? "");
  const existing = (isFolder(target) ? files.map(({ name }) => path.join(target, name)) : [target]).find((file) =>
    fs.existsSync(file),
  );
  const doubt = [failing && `sample ${failing} fails`, existing && `${existing} exists`].filter(Boolean).join(" and ");
  const cause = `${doubt}; Enter again exports anyway`;
  if (doubt && form.faults?.[0]?.cause !== cause) return bench.update(showFaults([{ field: "", cause }]));
  const done = `Exported ${writeExport(files, target).join(", ")}${samples > 0 ? ` with ${counted(samples, "sample")}` : ""}`;
  bench.update((now) => notify(closeLayer(now), done, "good"));
  if (leftOut.length > 0) bench.update(showText(`What ${values.format} cannot express`, leftOut.join("\n")));
}

export const openExport: Reducer = (state) => {
  const fields = [
    textField("to", "", "A file, or a folder"),
    choiceField("format", EXPORT_FORMATS, "json", "Winnow's own, or another filter's"),
    textField("profiles", "", "Names with commas between, or * for all of your own", currentProfile(state).name),
    choiceField("samples", ["yes", "no"], "yes", "Carry the profiles' samples along; only json can"),
  ];
  const form: Form = {
    kind: "form",
    title: "Export",
    at: 0,
    fields,
    submit: runExport,
    changed: (now, edited) => withTop(now, refreshed(now, edited)),
  };
  return openLayer(refreshed(state, form))(state);
};

async function runImport(bench: Bench, form: Form): Promise<void> {
  const { importFiles } = await import("../../exchange/import.ts");
  const { from = "", place, replace } = valuesOf(form);
  if (from.trim() === "") return bench.update(showFaults([{ field: "from", cause: "missing" }]));
  const { profiles, samples, conflicts, problems, notes } = importFiles([typedPath(from)], {
    place: place as Place,
    overwrite: replace === "yes",
  });
  const troubles = [...problems, ...conflicts];
  if (profiles.length === 0) throw new InputError(troubles[0] ?? `${from} holds no profile`);
  const names = profiles.length > 3 ? counted(profiles.length, "profile") : profiles.map(({ name }) => name).join(", ");
  bench.update((state) =>
    notify(reloadCatalog()(closeLayer(state)), `Imported ${names} and ${counted(samples.length, "sample")}`, "good"),
  );
  if (troubles.length + notes.length > 0)
    bench.update(showText("About the import", [...troubles, ...notes].join("\n")));
}

export const openImport: Reducer = openLayer({
  kind: "form",
  title: "Import",
  at: 0,
  fields: [
    textField("from", "", "A file or folder of Winnow, termclean, snip or rtk filters"),
    choiceField("place", ["user", "project"], "user", "Your own settings, or this project's .winnow folder"),
    choiceField("replace", ["no", "yes"], "no", "Replace profiles and samples of the same names"),
  ],
  submit: runImport,
});
