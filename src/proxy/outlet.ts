import { fs } from "../platform/builtins.ts";
import { writeAll } from "../platform/stdio.ts";

/** Any pipe takes this much without making its writer wait. */
const SURE_ROOM = 16 * 1024;
const RETRY_MS = 2;

/**
 * Standard output for the proxy. Once a write could block it moves to another thread, so that signals still reach
 * the command while the reader stalls.
 */
export class Outlet {
  readonly #onClosed: () => void;
  #room: number;
  #closed = false;
  #pending: Promise<void> | undefined;
  #giveUp: ((sent: boolean) => void) | undefined;

  /** A `blocking` outlet always waits in place, which is the only way to hold back a pseudo-terminal. */
  constructor(blocking: boolean, onClosed: () => void) {
    this.#room = blocking ? Number.POSITIVE_INFINITY : SURE_ROOM;
    this.#onClosed = onClosed;
  }

  /** Settles when everything sent so far has been taken; absent if it already has. */
  get pending(): Promise<void> | undefined {
    return this.#pending;
  }

  send(content: string | Uint8Array): void {
    if (content.length === 0 || this.#closed) return;
    const bytes = Buffer.from(content);
    this.#room -= bytes.length;
    if (this.#room >= 0) {
      if (!writeNow(bytes)) this.#close();
      return;
    }
    const sent = (this.#pending ?? Promise.resolve()).then(async () => {
      const { promise, resolve } = Promise.withResolvers<boolean>();
      this.#giveUp = resolve;
      if (this.#closed) resolve(true);
      else void writeLater(bytes).then(resolve);
      if (!(await promise)) this.#close();
      if (this.#pending === sent) this.#pending = undefined;
    });
    this.#pending = sent;
  }

  /** Stops waiting for the reader, and sends nothing more. */
  abandon(): void {
    this.#closed = true;
    this.#giveUp?.(true);
  }

  #close(): void {
    this.#closed = true;
    this.#onClosed();
  }
}

function writeNow(bytes: Uint8Array): boolean {
  try {
    return writeAll(1, bytes);
  } catch (error) {
    return reportFailure(error);
  }
}

async function writeLater(bytes: Uint8Array): Promise<boolean> {
  for (let sent = 0; sent < bytes.length;) {
    const { promise, resolve } = Promise.withResolvers<[NodeJS.ErrnoException | null, number]>();
    fs.write(1, bytes, sent, bytes.length - sent, null, (...result) => resolve([result[0], result[1]]));
    const [error, length] = await promise;
    if (error?.code === "EAGAIN") await Bun.sleep(RETRY_MS);
    else if (error) return reportFailure(error);
    else sent += length;
  }
  return true;
}

function reportFailure(error: unknown): false {
  const { code } = error as NodeJS.ErrnoException;
  if (code !== "EPIPE" && code !== "ECONNRESET")
    tell(`the output could not be written (${code}); winnow show last has it`);
  return false;
}

/** One line of Winnow's own on standard error. Never throws, since that stream may be closed too. */
export function tell(message: string): void {
  try {
    writeAll(2, `winnow: ${message}\n`);
  } catch {
    // Nobody is listening.
  }
}
