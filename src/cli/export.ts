import { describeUnexpressed, EXPORT_FORMATS, type Unexpressed } from "../exchange/formats.ts";
import { InputError } from "../platform/input-error.ts";
import { print, warn } from "../platform/stdio.ts";
import { type Catalog, loadCatalog } from "../profiles/catalog.ts";
import type { Profile } from "../profiles/schema.ts";
import { defineCommand } from "./command.ts";

async function chosenProfiles(catalog: Catalog, names: string[]): Promise<Profile[]> {
  const { findProfile } = await import("../profiles/store.ts");
  const named = new Map(names.map((name) => findProfile(catalog, name)).map((profile) => [profile.name, profile]));
  if (names.length > 0) return [...named.values()];
  if (catalog.problems.length > 0) throw new InputError(catalog.problems.join("\n"));
  const own = catalog.entries.filter(({ origin }) => origin !== "built-in").reverse();
  if (own.length === 0) warn("you have no profiles of your own, so these are the built-in ones");
  return (own.length > 0 ? own : catalog.entries).map((entry) => entry.load());
}

export default defineCommand({
  summary: "Write profiles to a file for Winnow, termclean or snip",
  usage: ["[NAME...] [--format json|termclean|snip] [--samples] [-o PATH]"],
  options: {
    format: { value: "FORMAT", choices: EXPORT_FORMATS, help: "json by default" },
    samples: { help: "Write a JSON bundle that carries the profiles' samples" },
    output: { value: "PATH", short: "o", help: "A file or a folder, in place of standard output" },
  },
  examples: [
    "winnow export my-build -o my-build.json",
    "winnow export --samples -o team.json",
    "winnow export my-build --format snip -o ~/.config/snip/filters/",
  ],
  async run({ options: { format = "json", samples: withSamples, output }, operands }) {
    if (withSamples && format !== "json") throw new InputError("--samples needs --format json");
    const { exportProfiles, isFolder, samplesOf, severalFiles, unguardedRules, writeExport } = await import(
      "../exchange/export.ts"
    );
    const catalog = loadCatalog({ obeyUntrusted: true });
    const profiles = await chosenProfiles(catalog, operands);
    const { results, companions } = samplesOf(profiles, catalog);
    for (const { sample, passed } of results) if (!passed) warn(`the sample ${sample.name} fails; see winnow test`);
    if (withSamples) {
      for (const { name } of companions) warn(`${name} applies to these samples too, so the bundle carries it`);
      profiles.push(...companions);
    }
    const samples = withSamples ? results.map(({ sample }) => sample) : [];
    const oneFile = profiles.length === 1 && !(output && isFolder(output));
    const { files, unexpressed } = exportProfiles(profiles, format, { samples, oneFile });
    if (files.length > 1 && output === undefined) throw severalFiles(files);
    const isLeftOut = ({ profile, rule }: Unexpressed): boolean =>
      unexpressed.some((one) => one.profile === profile && one.rule === rule && one.reason.startsWith("left out"));
    const unguarded = format === "json" || files.length === 0 ? [] : unguardedRules(profiles, results);
    for (const one of [...unexpressed, ...unguarded.filter((one) => !isLeftOut(one))]) warn(describeUnexpressed(one));
    if (files.length === 0)
      throw new InputError(`${format} can express none of these profiles, so nothing was written`);
    if (output === undefined) print(files[0]?.text ?? "");
    else for (const file of writeExport(files, output)) print(`wrote ${file}\n`);
    return 0;
  },
});
