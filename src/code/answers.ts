/** The answers of the index's commands as plain data: what `--json` prints, and what the text is made from. */

import { path } from "../platform/builtins.ts";
import type { ReferenceKind } from "./facts.ts";
import { type CodeIndex, type Entry, type IndexOptions, type SourceFile, withIndex } from "./index/code-index.ts";
import { directUses, impactOf, isTest, type Reached } from "./resolution/impact.ts";
import { byPlace, lookUp, qualifiedName } from "./resolution/lookup.ts";
import { type Doubt, type Use, UseFinder } from "./resolution/uses.ts";

export interface Place {
  /** From the current folder. */
  file: string;
  line: number;
}

export interface Found extends Place {
  name: string;
  kind: string;
  first: number;
  last: number;
  source?: string;
}

export interface UseReport extends Place {
  kind: ReferenceKind;
  /** The definition that it stands in. */
  within?: string;
  /** Which definition it certainly means, when there are several. */
  target?: Place;
  uncertain: Doubt | false;
  text: string;
}

export interface Dependent extends Place {
  name?: string;
  depth: number;
  uncertain: boolean;
}

export interface Answer {
  /** None means that the name was not found. */
  definitions: Found[];
  /** What the answer could not take into account. */
  notes: string[];
}

export interface CallersAnswer extends Answer {
  uses: UseReport[];
}

export interface ImpactAnswer extends CallersAnswer {
  removed: Found[];
  onward: Dependent[];
  tests: Dependent[];
}

const LONGEST_QUOTE = 160;

/** Turns the index's objects into data. */
class Describer {
  private readonly paths = new Map<string, string>();

  constructor(private readonly index: CodeIndex) {}

  path(file: string): string {
    return this.paths.getOrInsertComputed(file, () =>
      path.relative(process.cwd(), path.join(this.index.project.root, file)),
    );
  }

  place({ file, line }: { file: SourceFile; line: number }): Place {
    return { file: this.path(file.path), line };
  }

  found(entry: Entry): Found {
    return { name: qualifiedName(entry), kind: entry.kind, ...this.place(entry), first: entry.first, last: entry.last };
  }

  uses(uses: Use[], several: boolean): UseReport[] {
    const ordered = uses.sort((a, b) => Number(a.doubt !== undefined) - Number(b.doubt !== undefined) || byPlace(a, b));
    return ordered.map((use) => {
      const within = use.file.at(use.within);
      const text = use.file.lines[use.line - 1]?.trim() ?? "";
      return {
        ...this.place(use),
        kind: use.kind,
        within: within && qualifiedName(within),
        target: several && use.target ? this.place(use.target) : undefined,
        uncertain: use.doubt ?? false,
        text: text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE).toWellFormed()}…` : text,
      };
    });
  }

  dependents(reached: Reached[]): Dependent[] {
    return reached.sort(byPlace).map(({ entry, depth, uncertain, ...at }) => ({
      ...this.place(at),
      name: entry && qualifiedName(entry),
      depth,
      uncertain,
    }));
  }

  notes(query: string, found: Entry[]): string[] {
    const { files, project } = this.index;
    const skipped = [...files.values()].filter(({ record }) => record.problem);
    const notes = skipped.map(({ record }) => `Not indexed: ${this.path(record.path)}: ${record.problem}`).sort();
    if (found.length > 0 || query === "") return notes;
    const last = query.split(/[.:#]/).at(-1) as string;
    const others = last && last !== query ? [...new Set(lookUp(this.index, last).map(qualifiedName))] : [];
    const hint = others.length > 0 ? `; there is ${others.join(", ")}` : "";
    return [`No definition of ${query} in the ${files.size} source files under ${project.root}${hint}`, ...notes];
  }
}

function areSeveral(entries: Entry[]): boolean {
  return new Set(entries.map((entry) => `${entry.file.path} ${qualifiedName(entry)}`)).size > 1;
}

export function findSymbol(query: string, options: IndexOptions): Promise<Answer> {
  return withIndex(options, (index) => {
    const [describe, entries] = [new Describer(index), lookUp(index, query)];
    const sourceOf = ({ file, first, last }: Entry): string => file.lines.slice(first - 1, last).join("\n");
    return {
      definitions: entries.map((entry) => ({ ...describe.found(entry), source: sourceOf(entry) })),
      notes: describe.notes(query, entries),
    };
  });
}

export function findCallers(query: string, options: IndexOptions): Promise<CallersAnswer> {
  return withIndex(options, (index) => {
    const [describe, entries] = [new Describer(index), lookUp(index, query)];
    return {
      definitions: entries.map((entry) => describe.found(entry)),
      uses: describe.uses(directUses(new UseFinder(index), entries), areSeveral(entries)),
      notes: describe.notes(query, entries),
    };
  });
}

export type Subject = { name: string } | { revision: string };

export function findImpact(subject: Subject, depth: number | undefined, options: IndexOptions): Promise<ImpactAnswer> {
  return withIndex(options, async (index) => {
    const describe = new Describer(index);
    const { changed, removed, elsewhere, unread } =
      "name" in subject
        ? { changed: lookUp(index, subject.name), removed: [], elsewhere: [], unread: [] }
        : await (await import("./resolution/changes.ts")).changesSince(index, subject.revision);
    const { direct, reached, unfollowed, stopped } = impactOf(new UseFinder(index), [...changed, ...removed], depth);
    const edited =
      "name" in subject
        ? []
        : changed.map((entry): Reached => ({ file: entry.file, line: entry.line, entry, depth: 0, uncertain: false }));
    const listing = (label: string, names: string[]): string[] =>
      names.length > 0 ? [`${label}: ${names.join(", ")}`] : [];
    return {
      definitions: changed.map((entry) => describe.found(entry)),
      removed: removed.map((entry) => describe.found(entry)),
      uses: describe.uses(direct, areSeveral(changed)),
      onward: describe.dependents(reached.filter((place) => place.depth > 1 && !isTest(place))),
      tests: describe.dependents([...edited, ...reached].filter(isTest)),
      notes: [
        ...describe.notes("name" in subject ? subject.name : "", changed),
        ...listing(
          "Changed outside any definition, not traced",
          elsewhere.map((file) => describe.path(file)),
        ),
        ...listing(
          "Changed, but not indexed source",
          unread.map((file) => describe.path(file)),
        ),
        ...listing("Too common to follow onward by name alone", unfollowed),
        ...(stopped ? [`Not followed past step ${depth}`] : []),
      ],
    };
  });
}
