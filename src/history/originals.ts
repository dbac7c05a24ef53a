import { fs, path } from "../platform/builtins.ts";
import { onFile } from "../platform/files.ts";
import { InputError } from "../platform/input-error.ts";
import {
  countLineFeeds,
  type Header,
  LENGTH_DIGITS,
  RUNS,
  type Source,
  type Trailer,
  VERSION,
} from "./original-format.ts";
import { historyFolders, namesIn } from "./places.ts";

const CHUNK = 256 * 1024;
const FILE_NAME = /^(([0-9a-z]{9})-[0-9a-z]+-([0-9a-f]+))(?:-([0-9a-f]{8}))?\.(run|part)$/;

/** What the name of a saved original's file tells. */
export interface SavedRun {
  file: string;
  /** Unique, unlike the id, which runs with the same output share. */
  name: string;
  /** Absent while the run goes on, and if it was killed. */
  id: string | undefined;
  time: number;
  key: string;
  complete: boolean;
}

/** Every saved original, newest first. */
export function listRuns(): SavedRun[] {
  const runs: SavedRun[] = [];
  for (const folder of historyFolders().map((root) => path.join(root, RUNS))) {
    for (const entry of namesIn(folder)) {
      const [, name, time = "", key = "", id, kind] = FILE_NAME.exec(entry) ?? [];
      if (name === undefined) continue;
      runs.push({
        file: folder + path.sep + entry,
        name,
        id,
        key,
        time: Number.parseInt(time, 36),
        complete: kind === "run",
      });
    }
  }
  return runs.sort((one, other) => (one.name < other.name ? 1 : -1));
}

/** The newest run with that id or name, or the newest of all for `last`. */
export function findRun(reference: string): SavedRun | undefined {
  return listRuns().find(({ id, name }) => reference === "last" || reference === id || reference === name);
}

/** The part of an output that went past the size limit. It ends at a line's end where it can. */
export interface Gap {
  bytes: number;
  lines: number;
}

export interface Original extends SavedRun, Source {
  exit: number | undefined;
  /** The length of the whole output. */
  size: number;
  /** A part of it is missing, because of the size limit. */
  hasGap: boolean;
  /** The start of what the reader got; absent if the run never ended. */
  shown: string | undefined;
  /** The output in order. Each chunk is valid only until the next is read. */
  pieces(): Generator<Uint8Array | Gap>;
}

function* readRange(file: string, from: number, to: number): Generator<Buffer> {
  const descriptor = onFile(file, () => fs.openSync(file, "r"));
  const buffer = Buffer.allocUnsafe(Math.max(0, Math.min(CHUNK, to - from)));
  try {
    for (let at = from; at < to;) {
      const length = fs.readSync(descriptor, buffer, 0, Math.min(buffer.length, to - at), at);
      if (length === 0) return;
      yield buffer.subarray(0, length);
      at += length;
    }
  } finally {
    fs.closeSync(descriptor);
  }
}

function readText(file: string, from: number, to: number): string {
  return Buffer.concat(Array.from(readRange(file, from, to), (chunk) => Buffer.from(chunk))).toString();
}

function readHeader(file: string, size: number): [Header, start: number] {
  for (let length = 1024; length < size * 16 + 1024; length *= 16) {
    const text = readText(file, 0, Math.min(length, size));
    const line = text.slice(0, text.indexOf("\n") + 1);
    if (line) return [JSON.parse(line), Buffer.byteLength(line)];
  }
  throw new SyntaxError("no header");
}

/** A damaged trailer is treated as a missing one, so the bytes before it can still be read. */
function readTrailer(file: string, size: number): Trailer | undefined {
  try {
    const end = size - LENGTH_DIGITS;
    const trailer = JSON.parse(readText(file, end - Number(readText(file, end, size)), end));
    return Number.isInteger(trailer.bytes) ? trailer : undefined;
  } catch {
    return undefined;
  }
}

/** The ring, oldest byte first, after the gap that precedes it. */
function* readRing(file: string, start: number, { head, ring }: Header, trailer: Trailer): Generator<Uint8Array | Gap> {
  const oldest = start + head + ((trailer.bytes - head) % ring);
  function* chunks(): Generator<Buffer> {
    yield* readRange(file, oldest, start + head + ring);
    yield* readRange(file, start + head, oldest);
  }
  const gap = { bytes: trailer.bytes - head - ring, lines: trailer.ringLines };
  for (const chunk of chunks()) gap.lines -= countLineFeeds(chunk);
  let first = true;
  for (const chunk of chunks()) {
    const torn = first ? chunk.subarray(0, Math.min(4096, ring / 2)).indexOf(10) + 1 : 0;
    if (first) yield { bytes: gap.bytes + torn, lines: gap.lines + Math.sign(torn) };
    first = false;
    yield chunk.subarray(torn);
  }
}

/** Reads what describes an original; its bytes are read on demand. */
export function openRun(run: SavedRun): Original {
  const { file } = run;
  const fileSize = onFile(file, () => fs.statSync(file).size);
  const [header, start] = checkedHeader(file, fileSize);
  const { command, tool, cwd, terminal, head, ring } = header;
  const trailer = run.complete ? readTrailer(file, fileSize) : undefined;
  const size = trailer?.bytes ?? fileSize - start;
  // Without a trailer nothing tells where a full ring begins.
  const wrapped = trailer ? size > head + ring : size >= head + ring;
  function* pieces(): Generator<Uint8Array | Gap> {
    yield* readRange(file, start, start + (wrapped ? head : size));
    if (wrapped && trailer) yield* readRing(file, start, header, trailer);
  }
  return {
    ...run,
    complete: !!trailer,
    command,
    tool,
    cwd,
    terminal,
    exit: trailer?.exit,
    size,
    hasGap: wrapped,
    shown: trailer?.shown,
    pieces,
  };
}

function checkedHeader(file: string, size: number): [Header, start: number] {
  try {
    const [header, start] = readHeader(file, size);
    if (header.version > VERSION)
      throw new InputError(`${file}: saved by a later release, in format ${header.version}`);
    if (header.head >= 0 && header.ring > 0) return [header, start];
  } catch (error) {
    if (error instanceof InputError) throw error;
  }
  throw new InputError(`${file}: the saved run is damaged`);
}

/** Like `findRun` and `openRun`, with an error for the user if there is no such run. */
export function requireRun(reference: string): Original {
  const run = findRun(reference);
  if (run) return openRun(run);
  throw new InputError(
    reference === "last" ? "no run has been saved" : `no saved run "${reference}"; it may have expired`,
  );
}

/** The line that stands for a gap. `line` is the number of the line that the gap begins in, if known. */
export function describeGap({ bytes, lines }: Gap, line?: number): string {
  const which = line === undefined || lines === 0 ? `${lines} lines` : `lines ${line}-${line + lines - 1}`;
  return `[winnow: ${which} (${bytes} bytes) are missing here: the output was past the size limit]\n`;
}

/** At most `limit` bytes of an original in one piece, with a line in place of any gap. */
export function bytesOf(original: Original, limit: number = Number.POSITIVE_INFINITY): Uint8Array {
  const parts: Buffer[] = [];
  let length = 0;
  for (const piece of original.pieces()) {
    const part = piece instanceof Uint8Array ? Buffer.from(piece) : Buffer.from(`\n${describeGap(piece)}`);
    parts.push(part);
    length += part.length;
    if (length >= limit) break;
  }
  return Buffer.concat(parts, Math.min(length, limit));
}

/** A whole saved run, by id or `last`. */
export function loadRun(reference: string): Original & { bytes: Uint8Array } {
  const original = requireRun(reference);
  return { ...original, bytes: bytesOf(original) };
}
