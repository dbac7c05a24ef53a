import { fs } from "../../platform/builtins.ts";
import { readBytes } from "../../platform/files.ts";
import { InputError } from "../../platform/input-error.ts";
import { type Definition, EXPORT_SCOPE, type Reference } from "../facts.ts";
import type { Family, Language } from "../language.ts";
import { languageOf } from "../languages.ts";
import { linesOf, SOURCE_LIMIT, sourceOf } from "../source.ts";
import { type Project, projectRoot, scanProject } from "./project.ts";
import { hashOf } from "./reading.ts";
import { type Progress, refresh } from "./refresh.ts";
import { unpackDefinitions } from "./rows.ts";
import { indexFile, type Offer, removeIndex, Store, type StoredFile } from "./store.ts";

/** A definition and its file. One object stands for each, so they can be compared and used as keys. */
export interface Entry extends Definition {
  file: SourceFile;
}

class FileChanged extends InputError {}

export class SourceFile {
  readonly path: string;
  readonly family: Family;
  private loaded?: Entry[];
  private names?: Map<string, Entry[]>;
  private readonly siblings = new Map<Entry[], Map<string, Entry[]>>();
  private marks?: boolean;
  private text?: string[];

  constructor(
    readonly record: StoredFile,
    private readonly index: CodeIndex,
    /** For a version of the file other than the indexed one. */
    private readonly definitions?: string,
  ) {
    this.path = record.path;
    this.family = (languageOf(record.path) as Language).family;
  }

  get entries(): Entry[] {
    this.loaded ??= unpackDefinitions(
      this.definitions ?? this.index.store.definitionsIn(this.record.id),
      this as SourceFile,
    );
    return this.loaded;
  }

  /** Whether it says what it exports, and so hides the rest. */
  get marksExports(): boolean {
    this.marks ??= this.entries.some(({ exported, scope }) => exported || scope === EXPORT_SCOPE);
    return this.marks;
  }

  at(position: number | undefined): Entry | undefined {
    return position === undefined ? undefined : this.entries[position];
  }

  named(name: string): Entry[] {
    this.names ??= Map.groupBy(this.entries, (entry) => entry.name);
    return this.names.get(name) ?? [];
  }

  /** Overloads and alternatives of a definition, itself included, in source order. */
  siblingsOf(entry: Entry): Entry[] {
    const named = this.named(entry.name);
    if (named.length === 1 || entry.kind === "impl") return [entry];
    const placeOf = ({ scope, ownerName, kind }: Entry): string =>
      `${scope} ${ownerName} ${kind === "impl" || kind === "constructor" ? kind : ""}`;
    return this.siblings.getOrInsertComputed(named, () => Map.groupBy(named, placeOf)).get(placeOf(entry)) as Entry[];
  }

  /** Its lines, which are those that were indexed. */
  get lines(): string[] {
    if (this.text) return this.text;
    const file = `${this.index.project.root}/${this.path}`;
    const bytes = fs.existsSync(file) ? readBytes(file, SOURCE_LIMIT) : undefined;
    if (!bytes || hashOf(bytes) !== this.record.hash) {
      this.index.changed.push(this.path);
      throw new FileChanged(`${this.path}: keeps changing while it is read; try again`);
    }
    this.text = linesOf(sourceOf(this.path, bytes).text);
    return this.text;
  }
}

/** One consistent view of a project's index. */
export class CodeIndex {
  readonly files = new Map<string, SourceFile>();
  /** Files whose content turned out to differ from what was indexed. */
  readonly changed: string[] = [];
  private readonly offers = new Map<string, Offer[]>();
  private readonly byId = new Map<number, SourceFile>();

  constructor(
    readonly store: Store,
    readonly project: Project,
  ) {
    store.freeze();
    for (const record of store.files().values()) {
      const file = new SourceFile(record, this);
      this.files.set(record.path, file);
      this.byId.set(record.id, file);
    }
  }

  /** The files that define a name: as a member of `owner`, as no member if that is empty, or in any way. */
  filesDefining(name: string, owner?: string): SourceFile[] {
    const offers = this.offers.getOrInsertComputed(name, () => this.store.offersOf(name));
    const files = new Set<SourceFile>();
    for (const [id, holder] of offers) if (holder === (owner ?? holder)) files.add(this.byId.get(id) as SourceFile);
    return [...files];
  }

  definitions(name: string, owner?: string, files = this.filesDefining(name, owner)): Entry[] {
    const wanted = (entry: Entry): boolean =>
      entry.kind !== "import" && (owner === undefined || (entry.ownerName ?? "") === owner);
    return files.flatMap((file) => file.named(name).filter(wanted));
  }

  references(name: string, only?: SourceFile): [SourceFile, Reference[]][] {
    return this.store
      .referencesTo(name, only?.record.id)
      .map(([id, references]) => [this.byId.get(id) as SourceFile, references]);
  }
}

export interface IndexOptions {
  /** The project's folder; by default the repository around the current one. */
  root?: string;
  progress?: Progress;
}

const ATTEMPTS = 4;

function failureOf(error: unknown): "changed" | "busy" | "damaged" | "unwritable" | undefined {
  if (error instanceof FileChanged) return "changed";
  if (error instanceof InputError || !(error instanceof Error)) return undefined;
  const { code = "" } = error as NodeJS.ErrnoException;
  if (code.startsWith("SQLITE_BUSY")) return "busy";
  if (/^(?:E[A-Z]+$|SQLITE_(?:READONLY|CANTOPEN|FULL|PERM))/.test(code)) return "unwritable";
  // Damage inside a page can pass SQLite's checks and show only as facts that make no sense.
  return "damaged";
}

/** Brings the index up to date and answers from it. A damaged one is rebuilt, and one that cannot be saved is kept in memory. */
export async function withIndex<T>(
  { root, progress }: IndexOptions,
  answer: (index: CodeIndex) => T | Promise<T>,
): Promise<T> {
  let saved = true;
  let changed: string[] = [];
  for (let attempt = 1; ; attempt++) {
    const project = scanProject(root ?? projectRoot(process.cwd()));
    const file = indexFile(project.root);
    try {
      using store = new Store(saved ? file : undefined);
      store.write(changed.map((path) => () => store.remove(path)));
      await refresh(store, project, progress);
      const index = new CodeIndex(store, project);
      changed = index.changed;
      return await answer(index);
    } catch (error) {
      const failure = failureOf(error);
      if (!failure || attempt === ATTEMPTS) throw error;
      if (failure === "busy") await Bun.sleep(50 * attempt);
      if (failure === "unwritable" || (failure === "damaged" && !discarded(file))) saved = false;
      if (attempt === ATTEMPTS - 1) saved = false;
    }
  }
}

function discarded(file: string): boolean {
  try {
    removeIndex(file);
    return true;
  } catch {
    return false;
  }
}
