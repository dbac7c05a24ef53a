import type { Dirent } from "node:fs";
import ignore, { type Ignore } from "ignore";
import { fs, path } from "../../platform/builtins.ts";
import { onFile, readText } from "../../platform/files.ts";
import { InputError } from "../../platform/input-error.ts";
import { LANGUAGES, languageOf } from "../languages.ts";

/** More source files than this is a home folder or a disk, not a project. */
const MOST_FILES = 100_000;
const NEVER_ENTERED = new Set([".git", ".hg", ".svn", "node_modules"]);
const MANIFESTS = new Set(
  LANGUAGES.flatMap(({ family: { modules } }) => [modules.manifest?.file, ...(modules.aliasFiles ?? [])]),
);

/** Paths are relative to the root, with forward slashes. */
export interface Project {
  root: string;
  sources: string[];
  manifests: string[];
}

/** The rules of one `.gitignore`, and its folder with a final slash. */
interface IgnoreFile {
  folder: string;
  rules: Ignore;
}

/** The text of a file that the project can do without. */
export function optionalText(file: string): string {
  try {
    return readText(file);
  } catch {
    return "";
  }
}

function ignoreFile(root: string, folder: string, name = ".gitignore"): IgnoreFile {
  return {
    folder,
    rules: ignore({ ignorecase: false, allowRelativePaths: true }).add(optionalText(path.join(root, folder, name))),
  };
}

/** As in git, the deepest file with an opinion decides. */
function isIgnored(entry: string, deepestFirst: IgnoreFile[]): boolean {
  for (const { folder, rules } of deepestFirst) {
    const { ignored, unignored } = rules.test(entry.slice(folder.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

function repositoryIgnores(root: string): IgnoreFile[] {
  return [ignoreFile(root, "", ".git/info/exclude")];
}

/** The repository around a folder; or the folder itself, outside one or in a part that the repository ignores. */
export function projectRoot(from: string): string {
  let top = from;
  for (; !fs.existsSync(path.join(top, ".git")); top = path.dirname(top)) if (path.dirname(top) === top) return from;
  const ignores = repositoryIgnores(top);
  let folder = "";
  for (const name of path.relative(top, from).split(path.sep).filter(Boolean)) {
    ignores.unshift(ignoreFile(top, folder));
    folder += `${name}/`;
    if (NEVER_ENTERED.has(name) || isIgnored(folder, ignores)) return from;
  }
  return top;
}

function entriesOf(folder: string): Dirent[] {
  try {
    return fs.readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** Lists what is under `root` now. Links are not followed, and Python's virtual environments not entered. */
export function scanProject(folder: string): Project {
  const root = onFile(folder, () => fs.realpathSync(folder));
  onFile(folder, () => fs.opendirSync(root).closeSync());
  const project: Project = { root, sources: [], manifests: [] };
  const visit = (folder: string, inherited: IgnoreFile[]): void => {
    const entries = entriesOf(`${root}/${folder}`);
    if (folder !== "" && entries.some(({ name }) => name === "pyvenv.cfg")) return;
    const ignores = entries.some(({ name }) => name === ".gitignore")
      ? [ignoreFile(root, folder), ...inherited]
      : inherited;
    for (const entry of entries) {
      const file = folder + entry.name;
      if (entry.isDirectory()) {
        if (!NEVER_ENTERED.has(entry.name) && !isIgnored(`${file}/`, ignores)) visit(`${file}/`, ignores);
        continue;
      }
      const list = languageOf(entry.name) ? project.sources : MANIFESTS.has(entry.name) ? project.manifests : undefined;
      if (list && entry.isFile() && !isIgnored(file, ignores)) list.push(file);
    }
    if (project.sources.length > MOST_FILES)
      throw new InputError(`${root}: over ${MOST_FILES} source files; name a smaller folder with --root`);
  };
  visit("", fs.existsSync(path.join(root, ".git")) ? repositoryIgnores(root) : []);
  return project;
}
