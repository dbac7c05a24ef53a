import { readBytes } from "../../platform/files.ts";
import { InputError } from "../../platform/input-error.ts";
import { SOURCE_LIMIT, sourceOf } from "../source.ts";
import { NO_ROWS, type Rows, rowsOf } from "./rows.ts";

export interface ReadingRequest {
  file: string;
  /** The hash of the content that is already indexed. */
  known?: string;
}

export interface Reading {
  hash: string;
  /** Why the file has no facts. */
  problem: string | null;
  /** Absent if the content is the known one. */
  rows?: Rows;
}

export function hashOf(bytes: Uint8Array): string {
  return Bun.hash(bytes).toString(36);
}

/** Reads a file for the index. The parser is loaded only if its content is new. */
export async function readForIndex({ file, known }: ReadingRequest): Promise<Reading> {
  let hash = "";
  try {
    const bytes = readBytes(file, SOURCE_LIMIT);
    hash = hashOf(bytes);
    if (hash === known) return { hash, problem: null };
    const { extractFacts } = await import("../extraction/extract.ts");
    return { hash, problem: null, rows: rowsOf(await extractFacts(sourceOf(file, bytes))) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { hash, problem: error.message.slice(file.length + 2), rows: NO_ROWS };
  }
}
