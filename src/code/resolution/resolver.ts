import {
  BASES,
  EVERYTHING,
  EXPORT_SCOPE,
  FILE_SCOPE,
  holdsValue,
  isCallable,
  isDeclaration,
  isType,
  type Path,
  VALUE,
} from "../facts.ts";
import type { CodeIndex, Entry, SourceFile } from "../index/code-index.ts";
import type { Family } from "../language.ts";
import { FOREIGN, type Module, ModuleMap, UNKNOWN } from "./modules.ts";

/** What a name can stand for. */
export type Meaning = Entry | Module | typeof FOREIGN | typeof UNKNOWN;

export function isEntry(meaning: Meaning): meaning is Entry {
  return typeof meaning === "object" && "kind" in meaning;
}

/** A file that marks its exports offers only those. */
function isOffered({ file, scope, exported, ownerName, parent, kind }: Entry): boolean {
  if (ownerName || kind === "impl") return false;
  if (!file.marksExports) return scope === FILE_SCOPE;
  return scope === EXPORT_SCOPE || (exported === true && file.at(parent)?.kind !== "module");
}

/** Deeper trails of imports, types and bases than this count as unknown. */
const DEEPEST = 100;

/** Follows paths through imports, scopes, declared types and base classes. */
export class Resolver {
  private readonly maps = new Map<Family, ModuleMap>();
  private readonly known = new Map<object, Map<string, Meaning[]>>();
  private readonly members = new Map<Module, Set<SourceFile>>();
  private depth = 0;

  constructor(private readonly index: CodeIndex) {}

  /** Answers each question once. One that leads back to itself, as circular imports do, adds nothing. */
  private once(subject: object, question: string, answer: () => Meaning[]): Meaning[] {
    const answers = this.known.getOrInsertComputed(subject, () => new Map());
    const earlier = answers.get(question);
    if (earlier) return earlier;
    if (this.depth > DEEPEST) return [UNKNOWN];
    answers.set(question, []);
    this.depth++;
    const meanings = [...new Set(answer())];
    this.depth--;
    answers.set(question, meanings);
    return meanings;
  }

  private mapOf({ family }: SourceFile): ModuleMap {
    return this.maps.getOrInsertComputed(family, () => new ModuleMap(this.index, family));
  }

  resolve(file: SourceFile, path: Path | undefined, within?: number): Meaning[] {
    if (!path) return [UNKNOWN];
    const [start, ...steps] = path;
    let meanings =
      typeof start === "number" ? this.bound(file.entries[start] as Entry) : this.free(file, start, within);
    if (typeof start === "string" && steps.length > 0 && meanings[0] === UNKNOWN && this.isAmbient(file, start))
      meanings = [FOREIGN];
    for (const step of steps) meanings = this.step(meanings, step);
    return meanings.length > 0 ? meanings : [UNKNOWN];
  }

  /** A name that the project defines nowhere is the platform's, like `JSON`; or in Go, a package named unlike its folder. */
  private isAmbient({ family: { modules } }: SourceFile, name: string): boolean {
    return (modules.style !== "path" || modules.suffixes.length > 0) && this.index.filesDefining(name).length === 0;
  }

  private step(from: Meaning[], step: string): Meaning[] {
    const meanings = from.flatMap((meaning): Meaning[] => {
      // A value of a foreign type may still be one of ours, in a container or behind an interface.
      if (step === VALUE) return [meaning === FOREIGN ? UNKNOWN : meaning];
      if (typeof meaning === "string") return [meaning];
      if (!isEntry(meaning)) return this.moduleMember(meaning, step);
      return step === BASES ? this.basesOf(meaning) : this.member(meaning, step);
    });
    return meanings.length > 0 ? meanings : [UNKNOWN];
  }

  private bound(entry: Entry): Meaning[] {
    return this.once(entry, "", () => entry.file.siblingsOf(entry).flatMap((sibling) => this.follow(sibling)));
  }

  /** What an import or an `impl` block stands for. Any other definition stands for itself. */
  follow(entry: Entry): Meaning[] {
    if (isDeclaration(entry)) return [entry];
    return this.once(entry, " follow", () => {
      if (!entry.module) return this.resolve(entry.file, entry.type);
      const modules = this.imported(entry);
      if (entry.imported === undefined) return modules;
      const named = this.step(modules, entry.imported);
      // A CommonJS module without a default export is its own default.
      return entry.imported === "default" && named.includes(UNKNOWN) ? modules : named;
    });
  }

  private imported({ file, module: [word = "", ...rest] = [], type }: Entry): Meaning[] {
    const declared =
      file.family.modules.style === "crate"
        ? file
            .named(word)
            .filter(
              (entry) => !entry.ownerName && entry.module?.[0] !== word && entry.kind !== "impl" && !isCallable(entry),
            )
        : [];
    let found = type
      ? this.resolve(file, type)
      : declared.length > 0
        ? declared.flatMap((entry) => this.follow(entry))
        : this.mapOf(file).find(word, file);
    for (const name of rest) {
      const children = found.flatMap((parent) =>
        typeof parent === "string" || isEntry(parent) ? [] : (parent.map.child(parent, name) ?? []),
      );
      const members = children.length > 0 ? children : this.step(found, name);
      // Java's `com.google` is not in a project that merely has a `com` folder too.
      const onlyFolders = found.every(
        (parent) => typeof parent === "object" && !isEntry(parent) && parent.files.length === 0,
      );
      found = children.length === 0 && onlyFolders ? [FOREIGN] : members;
    }
    return found;
  }

  /** A name that its file does not bind. */
  private free(file: SourceFile, name: string, within: number | undefined): Meaning[] {
    if (file.family.bareMembers === "everywhere") {
      for (let around = file.at(within); around; around = file.at(around.parent)) {
        const inherited = isType(around) ? this.member(around, name).filter(isEntry) : [];
        if (inherited.length > 0) return inherited;
      }
    }
    return this.once(file, name, () => {
      const { modules, builtins } = file.family;
      const map = this.mapOf(file);
      const neighbours = modules.suffixes.length === 0 ? this.moduleMember(map.of(file), name) : [];
      if (neighbours.length > 0) return neighbours;
      const starred = this.throughWildcards(
        file.named(EVERYTHING).filter(({ scope }) => scope !== EXPORT_SCOPE),
        name,
      );
      if (starred.length > 0) return starred;
      if (builtins?.test(name)) return [FOREIGN];
      const mayBeModule = modules.style === "crate" || (modules.style === "dotted" && !modules.packageMarker);
      const found = mayBeModule ? map.find(name, file).filter((module) => module !== FOREIGN) : [];
      return found.length > 0 ? found : [UNKNOWN];
    });
  }

  private throughWildcards(imports: Entry[], name: string): Meaning[] {
    const sources = imports.flatMap((entry) => this.follow(entry)).filter((source) => typeof source === "object");
    return sources.flatMap((source) => this.step([source], name)).filter((meaning) => meaning !== UNKNOWN);
  }

  private moduleMember(module: Module, name: string): Meaning[] {
    const [first] = module.files;
    const child = module.map.child(module, name) ?? [];
    if (!first) return [child].flat();
    if (first.family.modules.suffixes.length > 0)
      return [...module.files.flatMap((file) => this.exportOf(file, name)), child].flat();
    return this.once(module, name, () => {
      const members = this.members.getOrInsertComputed(module, () => new Set(module.files));
      const files = this.index.filesDefining(name, "").filter((file) => members.has(file));
      const declared = this.index.definitions(name, "", files).filter(({ scope }) => scope === FILE_SCOPE);
      return [...declared, child].flat();
    });
  }

  /** What a file offers under a name, or failing that, the files whose every export it passes on. */
  private exportOf(file: SourceFile, name: string): Meaning[] {
    return this.once(file, ` export ${name}`, () => {
      const meanings: Meaning[] = [];
      const files = new Set([file]);
      for (const next of files) {
        const own = next.named(name).filter(isOffered);
        meanings.push(...own.flatMap((entry) => this.follow(entry)));
        if (own.length > 0 || name === "default") continue;
        for (const source of next
          .named(EVERYTHING)
          .filter(isOffered)
          .flatMap((entry) => this.follow(entry))) {
          if (typeof source === "string") continue;
          if (isEntry(source)) meanings.push(...this.member(source, name).filter(isEntry));
          else for (const part of source.files) files.add(part);
        }
      }
      return meanings;
    });
  }

  /** The types or objects that a definition is a member of. */
  ownersOf({ file, owner }: Entry): Entry[] {
    return owner ? this.resolve(file, owner).filter(isEntry) : [];
  }

  basesOf(type: Entry): Meaning[] {
    return this.once(type, BASES, () => {
      const blocks = type.file.family.modules.style === "crate" ? this.index.definitions(type.name, "") : [];
      const parts = [type, ...blocks.filter((block) => block.kind === "impl" && this.follow(block).includes(type))];
      return parts
        .flatMap(({ file, bases = [] }) => bases.flatMap((base) => this.resolve(file, base)))
        .filter((base) => base !== type);
    });
  }

  member(holder: Entry, name: string): Meaning[] {
    return this.once(holder, `.${name}`, () => {
      const { file } = holder;
      if (holder.kind === "module") {
        return file
          .named(name)
          .filter(({ parent }) => file.at(parent) === holder)
          .flatMap((entry) => this.follow(entry));
      }
      const candidates = this.index.definitions(name, holder.name).filter(({ kind }) => kind !== "constructor");
      const own = candidates.filter((candidate) => this.ownersOf(candidate).includes(holder));
      if (own.length > 0) return own;
      if (holder.type) return this.step(this.step(this.resolve(file, holder.type, holder.parent), VALUE), name);
      if (isCallable(holder) || holdsValue(holder)) return [UNKNOWN];
      for (const base of this.basesOf(holder).filter(isEntry)) {
        const inherited = this.member(base, name).filter(isEntry);
        if (inherited.length > 0) return inherited;
      }
      return [UNKNOWN];
    });
  }

  /** Whether one type is, or inherits from, another. */
  descends(type: Entry, ancestor: Entry): boolean {
    const lineage = this.once(type, " lineage", () => {
      const found = new Set([type]);
      for (const next of found) for (const base of this.basesOf(next).filter(isEntry)) found.add(base);
      return [...found];
    });
    return lineage.includes(ancestor);
  }
}
