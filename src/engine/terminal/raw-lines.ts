/** A raw line longer than this many characters is handled in pieces. */
export const PIECE = 64 * 1024;
/** Bytes are taken in slices of this size, which keeps the lines in flight few. */
export const LARGEST_WRITE = PIECE;
const LONGEST_ESCAPE = 256;

/** Receives the text of the input, cut the same way however it was chunked. */
export interface RawSink {
  /** One or more whole lines, each with its line feed. */
  lines(text: string): void;
  /** A line's text up to a cut, or the unfinished last line. */
  piece(text: string): void;
}

/** Where to cut an overlong line: not inside an escape, a word or a surrogate pair. */
function cutAt(text: string): number {
  const tail = text.slice(PIECE - LONGEST_ESCAPE, PIECE);
  const sequence = tail.lastIndexOf("\x1b");
  const before = sequence >= 0 ? sequence : tail.lastIndexOf(" ");
  if (before >= 0) return PIECE - LONGEST_ESCAPE + before;
  return PIECE - (/[\ud800-\udbff]$/.test(tail) ? 1 : 0);
}

function decoderFor([first, second]: Uint8Array): TextDecoder {
  const utf16 = first === 0xff && second === 0xfe;
  return new TextDecoder((utf16 ? "utf-16le" : "utf-8") as "utf-8", { ignoreBOM: true });
}

/** Turns bytes into raw lines. Holds at most one piece. */
export class RawLines {
  /** The start of a line that has not ended yet. */
  pending = "";
  #decoder: TextDecoder | undefined;
  #first: Uint8Array = new Uint8Array(0);

  constructor(private readonly sink: RawSink) {}

  write(bytes: Uint8Array): void {
    let input = bytes;
    if (!this.#decoder) {
      if (this.#first.length > 0) input = Uint8Array.from([...this.#first, ...bytes]);
      if (input.length === 0 || (input.length === 1 && input[0] === 0xff)) {
        this.#first = Uint8Array.from(input);
        return;
      }
      this.#decoder = decoderFor(input);
    }
    // Slices no longer than a piece, so only a line that began in an earlier slice can be overlong.
    for (let at = 0; at < input.length; at += LARGEST_WRITE) {
      this.#take(this.#decoder.decode(input.subarray(at, at + LARGEST_WRITE), { stream: true }));
    }
  }

  /** Hands over the unfinished line so far. */
  release(): void {
    if (this.pending !== "") this.sink.piece(this.pending);
    this.pending = "";
  }

  end(): void {
    this.#take(this.#decoder ? this.#decoder.decode() : new TextDecoder().decode(this.#first));
    this.release();
  }

  #take(text: string): void {
    const first = text.indexOf("\n");
    let line = this.pending + (first < 0 ? text : text.slice(0, first));
    while (line.length > PIECE) {
      const cut = cutAt(line);
      this.sink.piece(line.slice(0, cut));
      line = line.slice(cut);
    }
    if (first < 0) {
      this.pending = line;
      return;
    }
    this.sink.lines(`${line}\n`);
    const last = text.lastIndexOf("\n");
    if (last > first) this.sink.lines(text.slice(first + 1, last + 1));
    this.pending = text.slice(last + 1);
  }
}
