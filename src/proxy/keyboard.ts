/** Joins a command's pseudo-terminal to Winnow's own input and window. */
import { END_OF_INPUT, makeRaw, readsKeys, stopEcho } from "./system.ts";

const tty = process.getBuiltinModule("node:tty");

/** Wide, so that tools do not cut or wrap their lines for a window that nobody sees. */
const UNSEEN_WINDOW = { cols: 160, rows: 50 };
/** A terminal loses the end of a longer line. */
const LONGEST_TYPED_LINE = 1000;
const END_OF_INPUT_MS = 200;

function window(): NodeJS.WriteStream | undefined {
  if (tty.isatty(1)) return process.stdout;
  return tty.isatty(2) ? process.stderr : undefined;
}

export function windowSize(): { cols: number; rows: number } {
  const { COLUMNS, LINES } = process.env;
  const { columns, rows } = window() ?? { columns: Number(COLUMNS), rows: Number(LINES) };
  return { cols: columns > 0 ? columns : UNSEEN_WINDOW.cols, rows: rows > 0 ? rows : UNSEEN_WINDOW.rows };
}

export interface Keyboard {
  /** A person, or something with a terminal of its own, is at the other end. */
  readonly isLive: boolean;
  /** Lets bytes reach the screen untranslated, as a full-screen program needs, or ends that. */
  setRawScreen(raw: boolean): void;
  detach(): void;
}

/** Types piped input into the terminal, then ends it for each reader in turn, as a pipe at its end would. */
async function typeInput(terminal: Bun.Terminal): Promise<void> {
  let column = 0;
  for await (const chunk of Bun.stdin.stream()) {
    for (let at = 0; at < chunk.length && !terminal.closed; at += LONGEST_TYPED_LINE / 2) {
      const piece = chunk.subarray(at, at + LONGEST_TYPED_LINE / 2);
      terminal.write(piece);
      column = piece.includes(10) ? piece.length - piece.lastIndexOf(10) - 1 : column + piece.length;
      if (column < LONGEST_TYPED_LINE / 2 || readsKeys(terminal)) continue;
      terminal.write(END_OF_INPUT);
      column = 0;
    }
    await Bun.sleep(1);
  }
  if (column > 0 && !terminal.closed && !readsKeys(terminal)) terminal.write(END_OF_INPUT);
  for (let wait = END_OF_INPUT_MS; !terminal.closed; wait *= 1.5) {
    terminal.write(END_OF_INPUT);
    await Bun.sleep(wait);
  }
}

/** `onKeys` is told of live typing before the command is. */
export function attachKeyboard(terminal: Bun.Terminal, onKeys: (keys: Uint8Array) => void = () => {}): Keyboard {
  const isLive = tty.isatty(0);
  window()?.on("resize", () => {
    const { cols, rows } = windowSize();
    if (!terminal.closed) terminal.resize(cols, rows);
  });
  if (isLive) {
    process.stdin.setRawMode(true).on("data", (keys: Buffer) => {
      onKeys(keys);
      if (!terminal.closed) terminal.write(keys);
    });
  } else {
    // Piped input may hold a password, and arrives before the command can turn the echo off.
    stopEcho(terminal);
    typeInput(terminal).catch(() => {});
  }
  let restoreScreen: (() => void) | undefined;
  function setRawScreen(raw: boolean): void {
    if (raw) restoreScreen ??= isLive ? makeRaw(1) : undefined;
    else restoreScreen = void restoreScreen?.();
  }
  function detach(): void {
    setRawScreen(false);
    if (isLive) process.stdin.setRawMode(false).pause();
  }
  return { isLive, setRawScreen, detach };
}
