import type { CodeIndex, Entry, SourceFile } from "./code-index.ts";
import { FILE_SCOPE, holdsValue, type Reference, VALUE } from "./facts.ts";
import { UNKNOWN } from "./modules.ts";
import { isEntry, Resolver } from "./resolver.ts";

/** Why a use may not be one: only the name matches, or it reaches a method that the target overrides or is overridden by. */
export type Doubt = "name" | "override";

export interface Use extends Reference {
  file: SourceFile;
  /** What it certainly means, or else why that is in doubt. */
  target?: Entry;
  doubt?: Doubt;
}

/** Every place where one name is written, by what it means there. */
interface Mentions {
  resolved: Map<Entry, Use[]>;
  unresolved: Use[];
}

/** Finds the uses of definitions. */
export class UseFinder {
  readonly resolver: Resolver;
  private readonly mentions = new Map<string, Mentions>();

  constructor(readonly index: CodeIndex) {
    this.resolver = new Resolver(index);
  }

  private mentionsOf(name: string): Mentions {
    return this.mentions.getOrInsertComputed(name, () => {
      const mentions: Mentions = { resolved: new Map(), unresolved: [] };
      for (const [file, references] of this.index.references(name)) {
        for (const reference of references) {
          const use = Object.assign(reference, { file });
          const entries = use.path ? this.meaningsOf(use) : undefined;
          if (!entries) mentions.unresolved.push(use);
          for (const entry of entries ?? []) mentions.resolved.getOrInsertComputed(entry, () => []).push(use);
        }
      }
      return mentions;
    });
  }

  /** Nothing if the file does not tell; an empty list if it is not the project's. */
  private meaningsOf(use: Use): Entry[] | undefined {
    const imported = importOf(use);
    const meanings = imported ? this.resolver.follow(imported) : this.resolver.resolve(use.file, use.path, use.within);
    const entries = meanings.filter(isEntry);
    return entries.length === 0 && meanings.includes(UNKNOWN) ? undefined : entries;
  }

  /** Uses that certainly mean it, under its own name and every name that imports give it. */
  certain(target: Entry): Use[] {
    const uses: Use[] = [];
    const names = new Set([target.name]);
    for (const name of names) {
      for (const use of this.mentionsOf(name).resolved.get(target) ?? []) {
        uses.push({ ...use, target });
        names.add(importOf(use)?.name ?? name);
      }
    }
    const isConstructor = target.kind === "constructor" || target.file.family.constructors.includes(target.name);
    const creations = isConstructor ? this.resolver.ownersOf(target).flatMap((type) => this.certain(type)) : [];
    return [...uses, ...creations.filter(({ kind }) => kind === "call" || kind === "extends")];
  }

  /** Uses of the same method of a base or a subclass. */
  overriding(target: Entry): Use[] {
    const owners = this.resolver.ownersOf(target);
    if (owners.length === 0 || target.file.family.constructors.includes(target.name)) return [];
    const { resolver } = this;
    const related = (other: Entry): boolean =>
      resolver
        .ownersOf(other)
        .some((a) => owners.some((b) => a !== b && (resolver.descends(a, b) || resolver.descends(b, a))));
    return [...this.mentionsOf(target.name).resolved].flatMap(([other, uses]) =>
      related(other) ? doubted(uses, "override") : [],
    );
  }

  hasUntraced(target: Entry): boolean {
    return this.mentionsOf(target.name).unresolved.some((use) => couldMean(use, target));
  }

  /** Uses of its name that could not be traced, or only to an interface that it may satisfy. */
  byName(target: Entry): Use[] {
    const { resolved, unresolved } = this.mentionsOf(target.name);
    const viaInterface = (other: Entry): boolean =>
      other !== target && other.file.family === target.file.family && other.file.at(other.parent)?.kind === "interface";
    const structural = target.file.family.structural && isMember(target) ? [...resolved] : [];
    const uses = structural.flatMap(([other, uses]) => (viaInterface(other) ? uses : []));
    return doubted([...uses, ...unresolved.filter((use) => couldMean(use, target))], "name");
  }
}

function importOf({ kind, file, path }: Use): Entry | undefined {
  return kind === "import" ? file.at(path?.[0] as number) : undefined;
}

function doubted(uses: Use[], doubt: Doubt): Use[] {
  return uses.map((use) => ({ ...use, doubt }));
}

function isMember({ kind, owner }: Entry): boolean {
  return owner !== undefined || kind === "method" || kind === "field";
}

/** Whether the form of an untraced use allows it to be the target. */
function couldMean({ file, path, kind }: Use, target: Entry): boolean {
  const { family } = target.file;
  if (file.family !== family) return false;
  const bare = path?.length === 1;
  if (isMember(target)) return !bare || family.bareMembers === "everywhere";
  if (target.scope !== FILE_SCOPE && target.file.at(target.parent)?.kind !== "module" && !target.exported)
    return bare && file === target.file;
  if (bare) return true;
  // Through a value, only a language whose modules are values can reach a module's function.
  const throughValue = path === undefined || path.includes(VALUE);
  return family.dynamic ? kind !== "use" && !holdsValue(target) : !throughValue;
}

/** Drops the uses that repeat an earlier one's line and kind, so certain ones must come first. */
export function distinct(uses: Use[]): Use[] {
  const seen = new Map<string, Use>();
  for (const use of uses) seen.getOrInsert(`${use.file.record.id} ${use.line} ${use.kind}`, use);
  return [...seen.values()];
}
