import { path } from "../../platform/builtins.ts";
import { InputError } from "../../platform/input-error.ts";
import { isDeclaration, isType } from "../facts.ts";
import type { CodeIndex, Entry } from "../index/code-index.ts";
import { isEntry, Resolver } from "./resolver.ts";

const LONGEST_NAME = 20;

/** Its name after those of the types and functions that it is part of. */
export function qualifiedName(entry: Entry): string {
  const names = [entry.name];
  for (let at: Entry | undefined = entry; at && at.kind !== "test";) {
    const parent: Entry | undefined = at.file.at(at.parent);
    if (at.ownerName && at.ownerName !== parent?.name) return [at.ownerName, ...names].join(".");
    if (parent && parent.kind !== "test") names.unshift(parent.name);
    at = parent;
  }
  return names.join(".");
}

export function byPlace(
  a: { file: { path: string }; line: number },
  b: { file: { path: string }; line: number },
): number {
  return a.file.path === b.file.path ? a.line - b.line : a.file.path < b.file.path ? -1 : 1;
}

function endsWith(names: string[], ending: string[]): boolean {
  return ending.every((name, at) => names[names.length - ending.length + at] === name);
}

/** Whether `words` name it by its enclosing definitions, and before those by its module or its folder. */
function answersTo(entry: Entry, words: string[], root: string): boolean {
  const names = qualifiedName(entry).split(".");
  const folders = [path.basename(root), ...entry.file.path.split("/")];
  const stem = (folders.pop() as string).replace(/\..*/, "");
  return endsWith([...folders, stem, ...names], words) || endsWith([...folders, ...names], words);
}

/** The definitions that `[FILE:]NAME` means, inherited members included, in the order of their places. */
export function lookUp(index: CodeIndex, query: string): Entry[] {
  const [, file, name = ""] = /^(?:(.+\.\w+):(?!:))?(.*)$/s.exec(query.trim()) ?? [];
  const words = name
    .replace(/\(\)$/, "")
    .replace(/(?<=\w)#/, ".")
    .split(/\.|::/);
  if (words.includes("") || words.length > LONGEST_NAME)
    throw new InputError(`"${query}" is not a name; write it like parse, Parser.parse or src/parser.ts:parse`);
  const { root } = index.project;
  const inFile = ({ file: { path: own } }: Entry): boolean =>
    file === undefined || `/${own}`.endsWith(`/${file}`) || path.resolve(file) === path.join(root, own);
  const named = index.definitions(words.at(-1) as string).filter((entry) => isDeclaration(entry) && inFile(entry));
  const found = named.filter((entry) => answersTo(entry, words, root));
  if (found.length === 0 && words.length > 1) {
    const holders = lookUp(index, `${file ? `${file}:` : ""}${words.slice(0, -1).join(".")}`).filter(isType);
    const inherited = holders.flatMap((holder) => new Resolver(index).member(holder, words.at(-1) as string));
    return [...new Set(inherited.filter(isEntry))].sort(byPlace);
  }
  // A suite is often named after what it tests, and a Java constructor always after its class.
  const proper = found.filter(({ kind }) => kind !== "test" && kind !== "constructor");
  return (proper.length > 0 ? proper : found).sort(byPlace);
}
