import { Database } from "bun:sqlite";
import { fs, path } from "../../platform/builtins.ts";
import { dataFolder } from "../../platform/folders.ts";
import type { Reference } from "../facts.ts";
import { LANGUAGES } from "../languages.ts";
import { type Rows, unpackReferences } from "./rows.ts";

/** Raise this when the same queries come to give other facts. An index of another format is simply built again. */
const FORMAT = 4;
const UNUSED_DAYS = 30;

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS files (id INTEGER PRIMARY KEY, path TEXT UNIQUE, stamp TEXT, hash TEXT, problem TEXT);
  CREATE TABLE IF NOT EXISTS facts (file INTEGER PRIMARY KEY, definitions TEXT);
  CREATE TABLE IF NOT EXISTS offers (file INTEGER, name TEXT, owner TEXT, PRIMARY KEY (file, name, owner)) WITHOUT ROWID;
  CREATE INDEX IF NOT EXISTS offers_by_name ON offers (name, owner);
  CREATE TABLE IF NOT EXISTS uses (file INTEGER, name TEXT, places TEXT);
  CREATE INDEX IF NOT EXISTS uses_by_file ON uses (file);
  CREATE INDEX IF NOT EXISTS uses_by_name ON uses (name);`;

export interface FileRecord {
  path: string;
  /** Changes whenever the file may have. Empty when only the hash can tell. */
  stamp: string;
  hash: string;
  /** Why it has no facts. */
  problem: string | null;
}

export type Offer = [file: number, owner: string];

export interface StoredFile extends FileRecord {
  id: number;
}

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

  /** Makes the changes in one transaction. */
  write(changes: (() => void)[]): void {
    const apply = (): void => {
      for (const change of changes) change();
    };
    if (changes.length > 0) this.db.transaction(apply).immediate();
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
    for (const table of ["offers", "uses", "facts"]) this.db.query(`DELETE FROM ${table} WHERE file = ?`).run(id);
    this.db.query("DELETE FROM files WHERE id = ?").run(id);
  }

  put({ path, stamp, hash, problem }: FileRecord, { definitions, offers, uses }: Rows): void {
    this.remove(path);
    const id = this.db
      .query("INSERT INTO files VALUES (NULL, ?, ?, ?, ?)")
      .run(path, stamp, hash, problem).lastInsertRowid;
    this.db.query("INSERT INTO facts VALUES (?, ?)").run(id, definitions);
    const offer = this.db.query("INSERT OR IGNORE INTO offers VALUES (?, ?, ?)");
    for (const [name, owner] of offers) offer.run(id, name, owner);
    const use = this.db.query("INSERT INTO uses VALUES (?, ?, ?)");
    for (const [name, places] of uses) use.run(id, name, places);
  }

  definitionsIn(file: number): string {
    const [row] = this.db.query("SELECT definitions FROM facts WHERE file = ?").values(file);
    return row?.[0] as string;
  }

  /** The files that define a name, each with the name of its owner there or "". */
  offersOf(name: string): Offer[] {
    return this.db.query("SELECT file, owner FROM offers WHERE name = ?").values(name) as Offer[];
  }

  referencesTo(name: string, only?: number): [file: number, Reference[]][] {
    const rows = this.db.query("SELECT file, places FROM uses WHERE name = ?").values(name) as [number, string][];
    return rows.filter(([file]) => file === (only ?? file)).map(([file, places]) => [file, unpackReferences(places)]);
  }
}
