import { writeAll } from "./stdio.ts";

const FIRST_AFTER_MS = 400;
const EVERY_MS = 100;

/** A line on standard error that tells how far a job is. It appears only on a terminal, once the job proves long. */
export class Progress {
  #due = performance.now() + FIRST_AFTER_MS;
  #isDrawn = false;

  update(text: string): void {
    if (performance.now() < this.#due) return;
    this.#due = performance.now() + EVERY_MS;
    if (!process.getBuiltinModule("node:tty").isatty(2)) return;
    this.#isDrawn = writeAll(2, `\r\x1b[Kwinnow: ${text}`);
  }

  /** Call before printing anything else. */
  clear(): void {
    if (this.#isDrawn) writeAll(2, "\r\x1b[K");
    this.#isDrawn = false;
  }
}
