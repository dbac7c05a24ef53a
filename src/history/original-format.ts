/**
 * A saved original is one file in `runs/`: a header line of JSON, the raw bytes, a trailer of JSON, and the trailer's
 * length in ten digits. Past the size limit the raw part is a fixed head and then a ring that holds the newest bytes.
 * It is written as `NAME.part` and renamed to `NAME-ID.run`, so a file without a trailer is known by its name.
 */
export const RUNS = "runs";
export const VERSION = 1;
export const LENGTH_DIGITS = 10;

/** What produced an output. */
export interface Source {
  /** The shell line. */
  command?: string | undefined;
  /** The tool of an MCP server. */
  tool?: string | undefined;
  cwd: string;
  terminal?: boolean | undefined;
}

export interface Header extends Source {
  version: number;
  /** The sizes of the two raw parts. */
  head: number;
  ring: number;
}

export interface Trailer {
  exit?: number | undefined;
  /** The length of the whole output, saved or not. */
  bytes: number;
  /** Line feeds in everything after the head. */
  ringLines: number;
  /** The start of what the reader got, for counting its tokens later. */
  shown: string;
}

/** Equal for runs of one command in one folder. */
export function sourceKey({ command, tool, cwd }: Source): string {
  return Bun.hash.crc32(`${cwd}\0${tool ?? ""}\0${command ?? ""}`).toString(16);
}

let namesGiven = 0;

/** Unique across processes, and sorts by time. */
export function newRunName(source: Source): string {
  const serial = (namesGiven++).toString(36).padStart(4, "0");
  // Sandboxes reuse process ids, so chance tells apart the runs of one millisecond.
  const chance = Math.floor(Math.random() * 36 ** 6).toString(36);
  return `${Date.now().toString(36).padStart(9, "0")}-${serial}${chance}-${sourceKey(source)}`;
}

export function countLineFeeds(bytes: Uint8Array): number {
  let count = 0;
  for (let at = bytes.indexOf(10); at >= 0; at = bytes.indexOf(10, at + 1)) count++;
  return count;
}
