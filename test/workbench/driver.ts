import { Terminal } from "@xterm/headless";
import { BINARY } from "../support/binary.ts";

const KEYS = {
  enter: "\r",
  esc: "\x1b",
  tab: "\t",
  space: " ",
  backspace: "\x7f",
  delete: "\x1b[3~",
  up: "\x1b[A",
  down: "\x1b[B",
  right: "\x1b[C",
  left: "\x1b[D",
  home: "\x1b[H",
  end: "\x1b[F",
  pageup: "\x1b[5~",
  pagedown: "\x1b[6~",
  "shift+tab": "\x1b[Z",
  "ctrl+right": "\x1b[1;5C",
  "ctrl+left": "\x1b[1;5D",
};
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 30_000);
/** Longer than Ink waits to tell Esc from the start of a sequence. */
const ESCAPE_MS = 60;

export const NARROW = { cols: 80, rows: 24 };
export const WIDE = { cols: 200, rows: 50 };

/** The bytes of a key, named as the binding table names it. */
export function bytesOf(key) {
  return KEYS[key] ?? (key.startsWith("ctrl+") ? String.fromCharCode(key.charCodeAt(5) - 96) : key);
}

/** The compiled workbench on a pseudo-terminal, with an emulated screen to read. */
export class Driver {
  /** Everything that the program wrote. */
  written = "";
  presses = 0;
  #listeners = new Set();

  /** `shell` is a line for `sh` to run in place of the program, in which `$WINNOW` names it. */
  constructor(user, args, { size = WIDE, env = {}, shell = undefined } = {}) {
    this.xterm = new Terminal({ ...size, allowProposedApi: true, scrollback: 0 });
    const decoder = new TextDecoder();
    const data = (_, bytes) => {
      const text = decoder.decode(bytes, { stream: true });
      const arrived = performance.now();
      this.written += text;
      this.xterm.write(text, () => {
        for (const listener of this.#listeners) listener(arrived);
      });
    };
    this.started = performance.now();
    this.child = Bun.spawn(shell ? ["sh", "-c", shell.replaceAll("$WINNOW", BINARY)] : [BINARY, ...args], {
      cwd: user.project,
      env: { ...user.env, TERM: "xterm-256color", ...env },
      terminal: { ...size, data },
    });
  }

  get rows() {
    const buffer = this.xterm.buffer.active;
    return Array.from({ length: this.xterm.rows }, (_, row) => buffer.getLine(row).translateToString(true).trimEnd());
  }

  get screen() {
    return this.rows.join("\n");
  }

  /** The text of the cells of a row that pass `test`. */
  cells(row, test) {
    const line = this.xterm.buffer.active.getLine(row);
    const cells = Array.from({ length: this.xterm.cols }, (_, column) => line.getCell(column));
    return cells.map((cell) => (test(cell) ? cell.getChars() : "")).join("");
  }

  /** The row of the panes that has the cursor. */
  get cursorRow() {
    return this.rows.find((row) => row.startsWith("▌")) ?? "";
  }

  /** The header's token counts. */
  get tokens() {
    const [raw, filtered] = (/([\d,]+) → ([\d,]+) tokens/.exec(this.rows[1]) ?? [])
      .slice(1)
      .map((count) => Number(count.replaceAll(",", "")));
    return { raw, filtered };
  }

  /** Waits for a text, a pattern or a test of the screen, and gives the time at which its bytes arrived. */
  see(wanted) {
    const holds = () =>
      typeof wanted === "function"
        ? wanted()
        : typeof wanted === "string"
          ? this.screen.includes(wanted)
          : wanted.test(this.screen);
    return new Promise((resolve, reject) => {
      const finish = (settle) => {
        clearTimeout(timer);
        this.#listeners.delete(listener);
        settle();
      };
      const listener = (arrived) => holds() && finish(() => resolve(arrived));
      const timer = setTimeout(
        () => finish(() => reject(new Error(`never saw ${wanted} on:\n${this.screen}`))),
        PATIENCE_MS,
      );
      this.#listeners.add(listener);
      listener(performance.now());
    });
  }

  gone(text) {
    return this.see(() => !this.screen.includes(text));
  }

  /** Waits until both sides are counted. */
  counted() {
    return this.see(() => this.tokens.raw !== undefined);
  }

  /** Sends bytes in one piece, as fast typing or a paste arrives. */
  type(text) {
    this.child.terminal.write(text);
  }

  async press(...keys) {
    for (const key of keys) {
      this.presses++;
      this.type(bytesOf(key));
      await Bun.sleep(key === "esc" ? ESCAPE_MS : 5);
    }
  }

  /** Counted from 0. */
  mouse(button, column, row) {
    this.type(`\x1b[<${button};${column + 1};${row + 1}M`);
  }

  resize({ cols, rows }) {
    this.xterm.resize(cols, rows);
    this.child.terminal.resize(cols, rows);
  }

  /** Waits for the program to end and its last bytes to be drawn. */
  async exited() {
    const status = await this.child.exited;
    await Bun.sleep(50);
    await new Promise((resolve) => this.xterm.write("", resolve));
    return status;
  }

  async [Symbol.asyncDispose]() {
    this.child.kill("SIGTERM");
    await this.child.exited;
    this.child.terminal.close();
  }
}
