import { InputError } from "../../platform/input-error.ts";
import { extractFacts } from "../extraction/extract.ts";
import { isDeclaration } from "../facts.ts";
import { type CodeIndex, type Entry, SourceFile } from "../index/code-index.ts";
import { rowsOf } from "../index/rows.ts";
import { languageOf } from "../languages.ts";
import { linesOf, SOURCE_LIMIT, sourceOf } from "../source.ts";
import { qualifiedName } from "./lookup.ts";

export interface Changes {
  /** Definitions that are new, or whose own lines differ. */
  changed: Entry[];
  /** Definitions that the revision had. Their files hold the old facts. */
  removed: Entry[];
  /** Source files that differ outside every definition, or are gone. */
  elsewhere: string[];
  /** Changed files that are not indexed source. */
  unread: string[];
}

function git(root: string, args: string[]): { ok: boolean; output: Buffer; problem: string } {
  if (!Bun.which("git")) throw new InputError("--diff needs git, which is not on the PATH");
  const { success, stdout, stderr } = Bun.spawnSync(["git", "-C", root, ...args], { env: process.env });
  return { ok: success, output: stdout, problem: stderr.toString().trim().split("\n")[0] ?? "" };
}

function listed(root: string, args: string[]): string[] {
  const { ok, output, problem } = git(root, args);
  if (!ok) throw new InputError(`--diff: git ${args[0]} failed: ${problem}`);
  return output.toString().split("\0").filter(Boolean);
}

/** The lines of each definition that belong to none inside it, by name. The file's own are under "". */
function ownLines(entries: Entry[], lines: string[]): Map<string, string> {
  const owners: string[][] = lines.map(() => [""]);
  const spans = Map.groupBy(entries, ({ first, last }) => `${first} ${last}`);
  for (const alike of spans.values()) {
    const { first, last } = alike[0] as Entry;
    owners.fill(alike.map(qualifiedName), first - 1, last);
  }
  // A short definition can share the line where a longer one starts.
  for (const entry of entries)
    owners[entry.line - 1] = [...new Set([...(owners[entry.line - 1] ?? []), qualifiedName(entry)])].slice(-50);
  const texts = new Map<string, string>();
  for (const [n, line] of lines.entries()) {
    if (line.trim() !== "") for (const key of owners[n] ?? []) texts.set(key, `${texts.get(key) ?? ""}${line}\n`);
  }
  return texts;
}

async function oldVersion(index: CodeIndex, revision: string, path: string): Promise<[Entry[], string[]]> {
  const { ok, output } = git(index.project.root, ["cat-file", "blob", `${revision}:./${path}`]);
  if (!ok || output.length > SOURCE_LIMIT || output.includes(0)) return [[], []];
  const source = sourceOf(path, output);
  const { definitions } = rowsOf(await extractFacts(source));
  const file = new SourceFile({ id: -1, path, stamp: "", hash: "", problem: null }, index, definitions);
  return [file.entries, linesOf(source.text)];
}

/** Definitions whose text is the same, but in which a name now comes from elsewhere. */
function usersOfChangedImports(index: CodeIndex, file: SourceFile, old: Entry[]): Entry[] {
  const origin = ({ module, imported }: Entry): string => `${module} ${imported}`;
  const changed = old.filter(
    (entry) => entry.module && !file.named(entry.name).some((now) => origin(now) === origin(entry)),
  );
  const references = changed.flatMap(({ name }) => index.references(name, file)).flatMap(([, places]) => places);
  return references.flatMap(({ within }) => file.at(within) ?? []);
}

/** Compares the working tree, untracked files included, with a revision, one definition at a time. */
export async function changesSince(index: CodeIndex, revision: string): Promise<Changes> {
  const { root } = index.project;
  if (!git(root, ["rev-parse", "--git-dir"]).ok) throw new InputError(`--diff: ${root} is not in a git repository`);
  const tree = git(root, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{tree}`])
    .output.toString()
    .trim();
  if (!tree) throw new InputError(`--diff: git knows no revision "${revision}"`);
  const paths = [
    ...listed(root, ["diff", "--name-only", "--no-renames", "--relative", "-z", tree, "--"]),
    ...listed(root, ["ls-files", "--others", "--exclude-standard", "-z"]),
  ];
  const changes: Changes = { changed: [], removed: [], elsewhere: [], unread: [] };
  for (const path of [...new Set(paths)].sort()) {
    const file = index.files.get(path);
    if (!languageOf(path) || file?.record.problem || (!file && (await Bun.file(`${root}/${path}`).exists()))) {
      changes.unread.push(path);
      continue;
    }
    const [oldEntries, oldLines] = await oldVersion(index, tree, path);
    const [old, current] = [oldEntries.filter(isDeclaration), file?.entries.filter(isDeclaration) ?? []];
    const [before, after] = [ownLines(old, oldLines), ownLines(current, file?.lines ?? [])];
    const rebound = new Set(file && usersOfChangedImports(index, file, oldEntries));
    const differs = (entry: Entry): boolean =>
      rebound.has(entry) || before.get(qualifiedName(entry)) !== after.get(qualifiedName(entry));
    changes.changed = changes.changed.concat(current.filter(differs));
    changes.removed = changes.removed.concat(old.filter((entry) => !after.has(qualifiedName(entry))));
    if (before.get("") !== after.get("")) changes.elsewhere.push(path);
  }
  return changes;
}
