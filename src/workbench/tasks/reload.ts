import { fs, path } from "../../platform/builtins.ts";
import { jsonFilesIn } from "../../platform/files.ts";
import { type Catalog, loadCatalog, profileFiles } from "../../profiles/catalog.ts";
import { type Config, configFile, loadConfig } from "../../profiles/config.ts";
import { samplesFolder } from "../../samples/store.ts";
import type { Bench } from "../bench.ts";
import { ownProfilesOf } from "../jobs/rules.ts";
import { counted } from "../paint/figures.ts";
import { notify, type State } from "../state/state.ts";
import { draftNamed, entryNamed, withCatalog } from "../state/work.ts";

/** Polling also sees folders that do not exist yet, and editors that replace a file rather than write to it. */
const POLL_MS = 500;

function fingerprint(): string {
  const files = (["user", "project"] as const).flatMap((place) => {
    const folder = samplesFolder(place);
    return [...profileFiles(place), ...jsonFilesIn(folder, true).map((name) => path.join(folder, name))];
  });
  return [configFile(), ...files]
    .map((file) => `${file} ${fs.existsSync(file) && Bun.file(file).lastModified} ${Bun.file(file).size}`)
    .join("\n");
}

function problemIn({ problems }: Catalog, { problem }: Config): string | undefined {
  return problem ?? (problems[0] && `Skipped ${problems[0]}`);
}

function reloaded(state: State, catalog: Catalog, config: Config): State {
  const next = { ...withCatalog(catalog)(state), config };
  const problem = problemIn(catalog, config);
  if (problem) return notify(next, problem, "bad");
  const changed = ownProfilesOf(catalog).filter(
    (profile) => !Bun.deepEquals(profile, entryNamed(state, profile.name)?.load()),
  );
  const clash = changed.find(({ name }) => draftNamed(next, name));
  if (clash)
    return notify(
      next,
      `${clash.name} changed on disk. Your unsaved version is shown, and saving replaces the file.`,
      "bad",
    );
  return changed.length > 0 ? notify(next, `Reloaded ${changed.map(({ name }) => name).join(", ")}`) : next;
}

/** Says what is wrong with the stored files now, and takes in changes that other programs make to them. */
export function reloadOnChange(bench: Bench): void {
  const { catalog, config, notice } = bench.state;
  const untrusted = counted(catalog.untrusted.length, "project profile");
  const problem =
    problemIn(catalog, config) ??
    (catalog.untrusted.length > 0 && `Applied here, but by the proxy only after winnow trust: ${untrusted}`);
  if (problem) bench.report([notice?.text, problem].filter(Boolean).join(". "));
  let seen = fingerprint();
  setInterval(() => {
    const before = seen;
    seen = fingerprint();
    if (seen !== before) bench.update((state) => reloaded(state, loadCatalog({ obeyUntrusted: true }), loadConfig()));
  }, POLL_MS);
}
