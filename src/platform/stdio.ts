import { fs } from "./builtins.ts";
import { onFile } from "./files.ts";

const CHUNK = 64 * 1024;

/** Repeats a read or write while a non-blocking descriptor is not ready. */
function whenReady(operation: () => number): number {
  for (;;) {
    try {
      return operation();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      Bun.sleepSync(1);
    }
  }
}

/** Writes everything, waiting for a slow reader. Returns false once the reader has gone. */
export function writeAll(descriptor: number, content: string | Uint8Array): boolean {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  try {
    for (let sent = 0; sent < bytes.length;) sent += whenReady(() => fs.writeSync(descriptor, bytes, sent));
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EPIPE") return false;
    throw error;
  }
}

export function print(content: string | Uint8Array): boolean {
  return writeAll(1, content);
}

/** One line on standard error, marked as Winnow's own. */
export function warn(message: string): void {
  writeAll(2, `winnow: ${message}\n`);
}

/** The bytes of a file, or of standard input for `-`. Each chunk is valid only until the next is read. */
export function* readChunks(file: string): Generator<Uint8Array> {
  const descriptor = file === "-" ? 0 : onFile(file, () => fs.openSync(file, "r"));
  const buffer = Buffer.allocUnsafe(CHUNK);
  try {
    for (;;) {
      const length = onFile(file, () => whenReady(() => fs.readSync(descriptor, buffer)));
      if (length === 0) return;
      yield buffer.subarray(0, length);
    }
  } finally {
    if (descriptor !== 0) fs.closeSync(descriptor);
  }
}

/** All the bytes of a file or stream whose size is not known beforehand; nothing as soon as they pass `limit`. */
export function readUpTo(file: string, limit: number): Buffer | undefined {
  const chunks: Buffer[] = [];
  let size = 0;
  for (const chunk of readChunks(file)) {
    size += chunk.length;
    if (size > limit) return undefined;
    chunks.push(Buffer.from(chunk));
  }
  return Buffer.concat(chunks);
}
