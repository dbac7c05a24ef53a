/** Reads a command's output, and decides when it is over. */
import { fs } from "../platform/builtins.ts";
import { isReadable, widenPipe } from "./system.ts";

const CHUNK = 64 * 1024;
/** For a command that fills its pipe: the two processes then take turns less often. */
const WIDE_CHUNK = 256 * 1024;
/** The longest that timers and signals wait for their turn, and how long a pipe is quiet before they wait longer. */
const TURN_MS = 10;
const IDLE_TURN_MS = 100;
const IDLE_AFTER_MS = 1500;
/** How long output may go on after the command has exited: a `tee` finishes in that time, a server does not. */
const GRACE_MS = 100;
/** What the command wrote before it exited is at most a full pipe, which is read however long the reader takes. */
const LARGEST_PIPE = 1024 * 1024;

export interface ChunkReader {
  /** No value means the end. */
  read(): Promise<{ value?: Uint8Array | undefined }>;
  cancel(): unknown;
}

export interface Progress {
  received: number;
  /** The consumer has not yet taken the last chunk. */
  busy: boolean;
}

/**
 * Waits for a pipe in place and reads it into one buffer, giving the event loop a turn now and then. A stream would
 * take longer to start than many commands run, and leaves a buffer to the collector for each chunk.
 */
export function polledReader(descriptor: number): ChunkReader {
  let buffer = Buffer.allocUnsafe(CHUNK);
  let lastTurn = performance.now();
  let cancelled = false;
  async function read(): Promise<{ value?: Uint8Array }> {
    const start = performance.now();
    for (let now = start; !cancelled; now = performance.now()) {
      if (now - lastTurn >= TURN_MS) {
        await new Promise(setImmediate);
        lastTurn = performance.now();
      }
      if (cancelled || !isReadable(descriptor, now - start < IDLE_AFTER_MS ? TURN_MS : IDLE_TURN_MS)) continue;
      const length = fs.readSync(descriptor, buffer);
      const value = buffer.subarray(0, length);
      if (length === buffer.length && length < WIDE_CHUNK) {
        widenPipe(descriptor, WIDE_CHUNK);
        buffer = Buffer.allocUnsafe(WIDE_CHUNK);
      }
      return length === 0 ? {} : { value };
    }
    return {};
  }
  function cancel(): void {
    cancelled = true;
  }
  return { read, cancel };
}

export async function pump(
  reader: ChunkReader,
  onData: (bytes: Uint8Array) => void | Promise<void>,
  progress: Progress,
): Promise<void> {
  // A read may wait in place, so the caller first gets to do what it can while the command starts.
  await undefined;
  for (let chunk = await reader.read(); chunk.value; chunk = await reader.read()) {
    progress.received += chunk.value.length;
    const taken = onData(chunk.value);
    if (!taken) continue;
    progress.busy = true;
    await taken;
    progress.busy = false;
  }
}

/** After the command's exit: true when its output closes, false if something else keeps it open. */
export async function outputEnds(closed: Promise<unknown>, progress: Progress): Promise<boolean> {
  if (Bun.peek.status(closed) === "fulfilled") return true;
  const atExit = progress.received;
  const finished = closed.then(() => true);
  for (;;) {
    const before = { ...progress };
    let timer: Timer | undefined;
    const waited = new Promise<boolean>((resolve) => {
      timer = setTimeout(() => setImmediate(resolve, false), GRACE_MS);
    });
    const isClosed = await Promise.race([finished, waited]);
    clearTimeout(timer);
    if (isClosed) return true;
    // A full pipe is read in large chunks, so a trickle can only be new output.
    const backlog = before.busy || progress.busy || progress.received - before.received >= 2048;
    if (!backlog || progress.received - atExit > 2 * LARGEST_PIPE) return false;
  }
}
