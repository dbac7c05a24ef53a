import { fs, path } from "../platform/builtins.ts";
import { type Limits, MEGABYTE, pruneWhenDue } from "./limits.ts";
import {
  countLineFeeds,
  type Header,
  LENGTH_DIGITS,
  newRunName,
  RUNS,
  type Source,
  type Trailer,
  VERSION,
} from "./original-format.ts";
import { OWNER_ONLY, writeHistory } from "./places.ts";
import { RunId } from "./run-id.ts";

function writeAt(descriptor: number, bytes: Uint8Array, position: number): void {
  for (let sent = 0; sent < bytes.length;) {
    sent += fs.writeSync(descriptor, bytes, sent, bytes.length - sent, position + sent);
  }
}

/** Saves one output as it arrives. Nothing here throws: a full or forbidden disk must not stop the command. */
export class OriginalWriter {
  readonly name: string;
  readonly #limits: Limits;
  readonly #header: Header;
  readonly #id = new RunId();
  #file: { folder: string; descriptor: number; start: number } | undefined;
  #failed = false;
  #bytes = 0;
  #ringLines = 0;

  constructor(source: Source, limits: Limits) {
    const size = Math.floor(Math.min(limits.runMegabytes, limits.totalMegabytes) * MEGABYTE);
    const ring = Math.ceil(size / 4);
    const { command, tool, cwd, terminal } = source;
    this.name = newRunName(source);
    this.#limits = limits;
    this.#header = { version: VERSION, command, tool, cwd, terminal, head: size - ring, ring };
    this.#failed = size <= 0 || limits.days <= 0;
  }

  /** False once saving has failed; what was saved before stays readable. */
  write(bytes: Uint8Array): boolean {
    if (this.#failed) return false;
    try {
      if (this.#file) this.#store(bytes, this.#file.descriptor, this.#file.start);
      else writeHistory(RUNS, (folder) => this.#create(folder, bytes));
      this.#bytes += bytes.length;
      this.#id.update(bytes);
    } catch {
      this.#failed = true;
    }
    return !this.#failed;
  }

  /** The id of the bytes saved so far, if any were. */
  get id(): string | undefined {
    return this.#file && this.#id.toString();
  }

  /** Completes the file. Without room for a trailer it stays a `.part`, which `show` still finds by its id. */
  close(exit: number | undefined, shown: string): void {
    if (!this.#file && !this.write(new Uint8Array())) return;
    if (!this.#file) return;
    const { folder, descriptor, start } = this.#file;
    const { head, ring } = this.#header;
    const end = start + Math.min(this.#bytes, head + ring);
    const trailer: Trailer = { exit, bytes: this.#bytes, ringLines: this.#ringLines, shown };
    const json = JSON.stringify(trailer);
    const length = String(Buffer.byteLength(json)).padStart(LENGTH_DIGITS, "0");
    const whole = !this.#failed && attempt(() => writeAt(descriptor, Buffer.from(json + length), end));
    if (!whole) attempt(() => fs.ftruncateSync(descriptor, end));
    attempt(() => fs.closeSync(descriptor));
    const stem = path.join(folder, this.name);
    attempt(() => fs.renameSync(`${stem}.part`, `${stem}-${this.id}.${whole ? "run" : "part"}`));
    attempt(() => pruneWhenDue(folder, this.#limits, end));
  }

  #create(folder: string, bytes: Uint8Array): void {
    const file = path.join(folder, `${this.name}.part`);
    const descriptor = fs.openSync(file, "wx", OWNER_ONLY);
    try {
      const header = Buffer.from(`${JSON.stringify(this.#header)}\n`);
      writeAt(descriptor, header, 0);
      this.#store(bytes, descriptor, header.length);
      this.#file = { folder, descriptor, start: header.length };
    } catch (error) {
      fs.closeSync(descriptor);
      fs.rmSync(file, { force: true });
      throw error;
    }
  }

  #store(bytes: Uint8Array, descriptor: number, start: number): void {
    const { head, ring } = this.#header;
    for (let done = 0; done < bytes.length;) {
      const offset = this.#bytes + done;
      const position = offset < head ? offset : head + ((offset - head) % ring);
      const piece = bytes.subarray(done, done + (offset < head ? head : head + ring) - position);
      writeAt(descriptor, piece, start + position);
      if (offset >= head) this.#ringLines += countLineFeeds(piece);
      done += piece.length;
    }
  }
}

function attempt(step: () => void): boolean {
  try {
    step();
    return true;
  } catch {
    return false;
  }
}
