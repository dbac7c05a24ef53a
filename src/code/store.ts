import { Database } from "bun:sqlite";
import { fs, path } from "../platform/builtins.ts";
import { dataFolder } from "../platform/folders.ts";
import { type Definition, type FileFacts, isDeclaration, type Reference } from "./facts.ts";
import { LANGUAGES } from "./languages.ts";

/** Raise this when the same queries come to give other facts. An index of another format is simply built again. */
const FORMAT = 1;
const UNUSED_DAYS = 30;

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS files (id INTEGER PRIMARY KEY, path TEXT UNIQUE, stamp TEXT, hash TEXT, problem TEXT);
  CREATE TABLE IF NOT EXISTS facts (file INTEGER PRIMARY KEY, definitions TEXT, names TEXT);
  CREATE TABLE IF NOT EXISTS definitions (name TEXT, owner TEXT, file INTEGER, PRIMARY KEY (name, owner, file)) WITHOUT ROWID;
  CREATE TABLE IF NOT EXISTS uses (name TEXT, file INTEGER, places TEXT, PRIMARY KEY (name, file)) WITHOUT ROWID;`;

export interface FileRecord {
  path: string;
  /** Changes whenever the file may have. Empty when only the hash can tell. */
  stamp: string;
  hash: string;
  /** Why it has no facts. */
  problem: string | null;
}

export interface StoredFile extends FileRecord {
  id: number;
}

type PackedReference = [Reference["kind"], line: number, within: number | null, path?: Reference["path"] | null];

/** Where the index of a project is kept. */
export function indexFile(root: string): string {
  const identity = JSON.stringify([root, FORMAT, LANGUAGES.map(({ symbols }) => symbols)]);
  return path.join(dataFolder(), "index", `${Bun.hash(identity).toString(36)}.sqlite`);
}

export function removeIndex(file: string): void {
  for (const ending of ["", "-wal", "-shm"]) fs.rmSync(file + ending, { force: true });
}

/** Makes room for a new index by removing those that have not changed for a month. */
function prepareFolder(folder: string): void {
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const name of fs.readdirSync(folder).filter((name) => name.endsWith(".sqlite"))) {
    const changed = fs.statSync(path.join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - changed > UNUSED_DAYS * 86_400_000) removeIndex(path.join(folder, name));
  }
}

/** The facts of a project's files in SQLite. Several processes may read and write it at once. */
export class Store {
  private readonly db: Database;

  /** Without a file, it lasts only as long as this object. */
  constructor(file?: string) {
    if (file && !fs.existsSync(file)) prepareFolder(path.dirname(file));
    this.db = new Database(file ?? ":memory:");
    try {
      this.db.run(
        "PRAGMA busy_timeout = 30000; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -65536",
      );
      this.db.run(SCHEMA);
    } catch (error) {
      this.db.close();
      throw error;
    }
  }

  [Symbol.dispose](): void {
    this.db.close();
  }

  write(change: () => void): void {
    this.db.transaction(change).immediate();
  }

  /** From here on, reads see one state, whatever other processes write. */
  freeze(): void {
    this.db.run("BEGIN");
  }

  files(): Map<string, StoredFile> {
    return new Map(
      this.db
        .query<StoredFile, []>("SELECT * FROM files")
        .all()
        .map((file) => [file.path, file]),
    );
  }

  file(path: string): StoredFile | null {
    return this.db.query<StoredFile, [string]>("SELECT * FROM files WHERE path = ?").get(path);
  }

  /** Records that a file still has the content that was indexed. */
  restamp({ path, stamp, hash }: FileRecord): void {
    this.db.query("UPDATE files SET stamp = ? WHERE path = ? AND hash = ?").run(stamp, path, hash);
  }

  remove(path: string): void {
    const id = this.file(path)?.id;
    if (id === undefined) return;
    const names = "SELECT value FROM json_each((SELECT names FROM facts WHERE file = ?1))";
    this.db.query(`DELETE FROM definitions WHERE file = ?1 AND name IN (${names})`).run(id);
    this.db.query(`DELETE FROM uses WHERE file = ?1 AND name IN (${names})`).run(id);
    this.db.query("DELETE FROM facts WHERE file = ?").run(id);
    this.db.query("DELETE FROM files WHERE id = ?").run(id);
  }

  put({ path, stamp, hash, problem }: FileRecord, { definitions, references }: FileFacts): void {
    this.remove(path);
    const id = this.db
      .query("INSERT INTO files VALUES (NULL, ?, ?, ?, ?)")
      .run(path, stamp, hash, problem).lastInsertRowid;
    const names = new Set([...definitions.map(({ name }) => name), ...references.keys()]);
    this.db
      .query("INSERT INTO facts VALUES (?, ?, ?)")
      .run(id, JSON.stringify(definitions), JSON.stringify([...names]));
    const define = this.db.query("INSERT OR IGNORE INTO definitions VALUES (?, ?, ?)");
    for (const definition of definitions) {
      if (isDeclaration(definition) || definition.bases) define.run(definition.name, definition.ownerName ?? "", id);
    }
    const use = this.db.query("INSERT INTO uses VALUES (?, ?, ?)");
    for (const [name, places] of references) {
      use.run(name, id, JSON.stringify(places.map(({ kind, line, within, path }) => [kind, line, within, path])));
    }
  }

  definitionsIn(file: number): Definition[] {
    const [row] = this.db.query("SELECT definitions FROM facts WHERE file = ?").values(file);
    return JSON.parse(row?.[0] as string);
  }

  /** The files that define a name: as a member of `owner`, as no member if that is empty, or in any way. */
  filesDefining(name: string, owner?: string): number[] {
    const rows =
      owner === undefined
        ? this.db.query("SELECT DISTINCT file FROM definitions WHERE name = ?").values(name)
        : this.db.query("SELECT file FROM definitions WHERE name = ? AND owner = ?").values(name, owner);
    return rows.flat() as number[];
  }

  referencesTo(name: string): [file: number, Reference[]][] {
    const rows = this.db.query("SELECT file, places FROM uses WHERE name = ?").values(name) as [number, string][];
    const unpack = ([kind, line, within, path]: PackedReference): Reference => ({
      kind,
      line,
      within: within ?? undefined,
      path: path ?? undefined,
    });
    return rows.map(([file, places]) => [file, JSON.parse(places).map(unpack)]);
  }
}
