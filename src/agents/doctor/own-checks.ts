import { writeHistory } from "../../history/places.ts";
import { fs, path } from "../../platform/builtins.ts";
import { dataFolder } from "../../platform/folders.ts";
import { type Catalog, type CatalogEntry, loadCatalog } from "../../profiles/catalog.ts";
import { type Config, isSwitchedOff, loadConfig } from "../../profiles/config.ts";
import { choose, isNeverFiltered } from "../../profiles/selection.ts";
import type { Sample } from "../../samples/sample.ts";
import { storedSamples } from "../../samples/store.ts";
import { programOnPath } from "../program.ts";
import { type Finding, findingsAbout } from "./finding.ts";

function checkProgram(): Finding[] {
  const { ok, note, problem } = findingsAbout("Winnow");
  const other = Bun.which("winnow");
  const elsewhere = other
    ? `winnow on PATH is another copy, ${other}`
    : "not on PATH, so an agent cannot run winnow show";
  return [
    programOnPath() ? ok(`on PATH as ${other}`) : note(elsewhere),
    ...(isSwitchedOff() ? [problem("WINNOW=off is set here, so nothing is filtered or recorded")] : []),
  ];
}

function checkStorage(): Finding {
  const { ok, note, problem } = findingsAbout("Originals");
  try {
    const used = writeHistory("", (folder) => {
      const probe = path.join(folder, `probe-${process.pid}`);
      fs.writeFileSync(probe, "");
      fs.rmSync(probe);
      return folder;
    });
    return used === dataFolder()
      ? ok(`saved in ${used}`)
      : note(`${dataFolder()} is not writable, so they go to ${used}`);
  } catch {
    return problem(`neither ${dataFolder()} nor the temp folder is writable, so only provable noise is removed`);
  }
}

/** A sample can name its profile, so a profile can pass its tests although no command ever chooses it. */
function whyNeverFires(
  entry: CatalogEntry,
  catalog: Catalog,
  config: Config,
  samples: readonly Sample[],
): string | undefined {
  const { name, match } = entry;
  if (config.disabledProfiles.includes(name)) return "config.toml disables it";
  if (!match?.command && !match?.output && !match?.tool) return 'it has no "match"';
  const commands = samples.filter(({ spec }) => spec.profile === name).map(({ spec }) => spec.command);
  const exempt = commands.find((command) => isNeverFiltered(config, command));
  if (exempt !== undefined) return `config.toml says never to filter: ${exempt}`;
  if (match.output || match.tool) return undefined;
  const missed = commands.find(
    (command) => !choose(catalog.entries, { command }).some((choice) => choice.entry === entry),
  );
  return missed && `its sample's command does not choose it; see winnow which -- ${missed}`;
}

function checkProfiles(): Finding[] {
  const { ok, note, problem } = findingsAbout("Profiles");
  const [catalog, config, { samples, problems: brokenSamples }] = [loadCatalog(), loadConfig(), storedSamples()];
  const own = catalog.entries.filter(({ origin }) => origin !== "built-in");
  const idle = own.flatMap((entry) => {
    const reason = whyNeverFires(entry, catalog, config, samples);
    return reason ? [note(`${entry.name} never fires: ${reason}`)] : [];
  });
  return [
    ok(`${catalog.entries.length - own.length} built in, ${own.length} of your own`),
    ...(config.problem ? [findingsAbout("Settings").problem(`${config.problem}; only provable noise is removed`)] : []),
    ...catalog.problems.map((fault) => problem(`skipped as broken: ${fault}`)),
    ...catalog.untrusted.map((file) =>
      problem(`${file} is untrusted and not applied; review it, then run winnow trust`),
    ),
    ...idle,
    ...brokenSamples.map(findingsAbout("Samples").problem),
  ];
}

/** Everything on Winnow's own side that can stop a rule from applying. */
export function checkWinnow(): Finding[] {
  return [...checkProgram(), ...(isSwitchedOff() ? [] : [checkStorage()]), ...checkProfiles()];
}
