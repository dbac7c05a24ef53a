import { CONTROL, DECORATION } from "../../engine/terminal/escapes.ts";
import { Terminal } from "../../engine/terminal/terminal.ts";

/** Captured bytes with an index of their lines. Both arrays are shared with the worker and only ever grow. */
export interface RawText {
  bytes: Uint8Array;
  /** The offset after each line ending. */
  ends: Uint32Array;
}

export const NO_TEXT: RawText = { bytes: new Uint8Array(), ends: new Uint32Array() };

type Shared = Uint8Array | Uint32Array;

/** A longer view of the same memory, or of a copy twice the size. Earlier views stay valid. */
function extended<T extends Shared>(view: T, added: ArrayLike<number>): T {
  const length = view.length + added.length;
  const View = view.constructor as new (buffer: ArrayBufferLike, offset: number, length: number) => T;
  const size = length * view.BYTES_PER_ELEMENT;
  const fits = size <= view.buffer.byteLength;
  const longer = new View(fits ? view.buffer : new SharedArrayBuffer(Math.max(size, 2 * view.byteLength)), 0, length);
  if (!fits) longer.set(view);
  longer.set(added, view.length);
  return longer;
}

/** `text` with more bytes at its end. Append only to the newest value. */
export function appended(text: RawText, chunk: Uint8Array): RawText {
  const searchable = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
  const ends: number[] = [];
  for (let at = searchable.indexOf(10); at >= 0; at = searchable.indexOf(10, at + 1)) {
    ends.push(text.bytes.length + at + 1);
  }
  return { bytes: extended(text.bytes, chunk), ends: extended(text.ends, ends) };
}

export function lineCount({ bytes, ends }: RawText): number {
  return ends.length + (bytes.length > (ends.at(-1) ?? 0) ? 1 : 0);
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Line `index`, counted from 0, with its ending; at most `limit` bytes of it. */
export function rawLine({ bytes, ends }: RawText, index: number, limit = Number.POSITIVE_INFINITY): string {
  const start = index === 0 ? 0 : (ends[index - 1] ?? bytes.length);
  return decoder.decode(bytes.subarray(start, Math.min(ends[index] ?? bytes.length, start + limit)));
}

/** Each frame reads the lines on screen several times, and replaying a progress bar is slow. */
const redrawn = new Map<string, string>();
const REMEMBERED = 500;

function resolve(raw: string): string {
  const terminal = new Terminal(false);
  const rows = terminal.write(Buffer.from(raw)).concat(terminal.end());
  return rows.map(({ seen }) => seen).join("");
}

/** A line as a person would have seen it, if no later line had redrawn it. */
export function seenLine(text: RawText, index: number, limit?: number): string {
  const raw = rawLine(text, index, limit);
  const line = raw.replace(DECORATION, "").replace(/^\ufeff|\r?\n$/g, "");
  if (!CONTROL.test(line)) return line;
  if (redrawn.size > REMEMBERED) redrawn.clear();
  return redrawn.getOrInsertComputed(raw, resolve);
}
