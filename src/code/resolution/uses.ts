import { FILE_SCOPE, holdsValue, isType, type Path, type Reference, VALUE } from "../facts.ts";
import type { CodeIndex, Entry, SourceFile } from "../index/code-index.ts";
import { UNKNOWN } from "./modules.ts";
import { isEntry, Resolver } from "./resolver.ts";

/** Why a use may not be one: only the name matches, or it means the same method of a base or a subclass. */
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
  private readonly resolver: Resolver;
  private readonly mentions = new Map<string, Mentions>();

  constructor(readonly index: CodeIndex) {
    this.resolver = new Resolver(index);
  }

  private mentionsOf(name: string, only?: SourceFile): Mentions {
    return this.mentions.getOrInsertComputed(`${name} ${only?.record.id}`, () => {
      const mentions: Mentions = { resolved: new Map(), unresolved: [] };
      for (const [file, references] of this.index.references(name, only)) {
        // A file mostly repeats a few paths.
        const known = new Map<string, Entry[] | undefined>();
        for (const { kind, line, within, path } of references) {
          const use = { kind, line, within, path, file };
          const place = file.family.bareMembers === "everywhere" ? within : "";
          const entries = path && known.getOrInsertComputed(`${kind} ${place} ${path}`, () => this.meaningsOf(use));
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
    const entries = [...new Set(meanings.filter(isEntry).map(leaderOf))];
    // A module that is called has a default export which could not be found.
    const untraced = meanings.some(
      (meaning) => meaning === UNKNOWN || (typeof meaning === "object" && use.kind === "call"),
    );
    return entries.length === 0 && untraced ? undefined : entries;
  }

  /** Its file, if it is defined in a function that only calls it, so that no other file can reach it. */
  private confinement(entry: Entry): SourceFile | undefined {
    const { name, scope, parent, file } = entry;
    if (isMember(entry) || scope === FILE_SCOPE || entry.exported || file.at(parent)?.kind === "module")
      return undefined;
    const escapes = this.mentionsOf(name, file)
      .resolved.get(leaderOf(entry))
      ?.some(({ kind }) => kind === "use" || kind === "export");
    return file.family.dynamic && escapes ? undefined : file;
  }

  /** Uses that certainly mean it, under its own name and every name that imports give it. */
  certain(target: Entry): Use[] {
    const uses: Use[] = [];
    const names = new Set([target.name]);
    for (const name of names) {
      for (const use of this.mentionsOf(name, this.confinement(target)).resolved.get(leaderOf(target)) ?? []) {
        const isItself = use.kind === "export" && use.file === target.file && use.line === target.line;
        if (!isItself) uses.push({ ...use, target });
        names.add(importOf(use)?.name ?? name);
      }
    }
    const creations = isConstructor(target) ? this.resolver.ownersOf(target).flatMap((type) => this.certain(type)) : [];
    return [...uses, ...creations.filter(({ kind }) => kind === "call" || kind === "extends")];
  }

  /** Uses of the same method of a base or a subclass. */
  overriding(target: Entry): Use[] {
    const { resolver } = this;
    const owners = resolver.ownersOf(target);
    if (owners.length === 0 || isConstructor(target)) return [];
    const related = (type: Entry): boolean =>
      owners.some((owner) => owner !== type && (resolver.descends(type, owner) || resolver.descends(owner, type)));
    const uses: Use[][] = [];
    for (const [other, its] of this.mentionsOf(target.name).resolved)
      if (resolver.ownersOf(other).some(related)) uses.push(its);
    return doubted(uses.flat(), "override");
  }

  hasUntraced(target: Entry): boolean {
    return this.mentionsOf(target.name, this.confinement(target)).unresolved.some((use) => this.couldMean(use, target));
  }

  /** Uses of its name that could not be traced, or only to an interface that it may satisfy. */
  byName(target: Entry): Use[] {
    const { resolved, unresolved } = this.mentionsOf(target.name, this.confinement(target));
    const { family } = target.file;
    const viaInterface = (other: Entry): boolean =>
      other.file.family === family && other.file.at(other.parent)?.kind === "interface";
    const structural = family.structural && isMember(target) && !isConstructor(target) ? [...resolved] : [];
    const untraced = unresolved.filter((use) => this.couldMean(use, target));
    const renamed = untraced.flatMap((use) => {
      const alias = use.kind === "import" ? importOf(use)?.name : undefined;
      return alias && alias !== target.name ? this.mentionsOf(alias, use.file).unresolved.filter(isBare) : [];
    });
    const declared = structural.flatMap(([other, uses]) =>
      other !== leaderOf(target) && viaInterface(other) ? uses : [],
    );
    return doubted([...declared, ...untraced, ...renamed], "name");
  }

  /** Whether the form of an untraced use, and what is known of its receiver, allow it to be the target. */
  private couldMean(use: Use, target: Entry): boolean {
    const { file, path, kind } = use;
    const { family } = target.file;
    if (file.family !== family || isConstructor(target)) return false;
    if (isBare(use))
      return isMember(target) ? family.bareMembers === "everywhere" : file === target.file || !isNested(target);
    const receivers = this.resolver.resolve(file, path?.slice(0, -1) as Path | undefined, use.within);
    const inModule = receivers.every((receiver) => typeof receiver === "object" && !isEntry(receiver));
    if (isMember(target)) return !inModule;
    if (inModule) return true;
    if (this.confinement(target) || receivers.every((receiver) => isEntry(receiver) && isType(receiver))) return false;
    // Through a value, only a language whose modules are values can reach a module's function.
    return family.dynamic ? kind !== "use" && !holdsValue(target) : path !== undefined && !path.includes(VALUE);
  }
}

/** Overloads have the same uses, so the first stands for all. */
export function leaderOf(entry: Entry): Entry {
  return entry.file.siblingsOf(entry)[0] as Entry;
}

function importOf({ kind, file, path }: Use): Entry | undefined {
  return kind === "import" || kind === "export" ? file.at(path?.[0] as number) : undefined;
}

function doubted(uses: Use[], doubt: Doubt): Use[] {
  return uses.map((use) => ({ ...use, doubt }));
}

function isBare({ path }: Use): boolean {
  return path?.length === 1;
}

function isMember({ kind, owner }: Entry): boolean {
  return owner !== undefined || kind === "method" || kind === "field";
}

function isNested({ file, parent }: Entry): boolean {
  return parent !== undefined && file.at(parent)?.kind !== "module";
}

function isConstructor({ kind, name, file }: Entry): boolean {
  return kind === "constructor" || file.family.constructors.includes(name);
}

/** Drops the uses that repeat an earlier one's line and kind, so certain ones must come first. */
export function distinct(uses: Use[]): Use[] {
  const seen = new Map<string, Use>();
  for (const use of uses) seen.getOrInsert(`${use.file.record.id} ${use.line} ${use.kind}`, use);
  return [...seen.values()];
}
