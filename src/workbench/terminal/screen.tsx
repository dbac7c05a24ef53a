import { ReadStream } from "node:tty";
import { render } from "ink";
import type { Bench } from "../bench.ts";
import { Workbench, type WorkbenchProps } from "../views/Workbench.tsx";
import { Keyboard } from "./keyboard.ts";

const MOUSE_ON = "\x1b[?1000h\x1b[?1006h";
const MOUSE_OFF = "\x1b[?1000l\x1b[?1006l";
/** A terminal that takes some character for wider than we do then clips that row, where it would have shifted all. */
const WRAP_OFF = "\x1b[?7l";
const WRAP_ON = "\x1b[?7h";

export interface Screen {
  /** Gives the terminal back as it was. */
  close(): void;
  /** Rejects if drawing fails. */
  failed: Promise<unknown>;
}

/** Takes over the terminal, reading keys from the descriptor `keys`. */
export function showScreen(bench: Bench, keys: number): Screen {
  const { stdout } = process;
  const stdin = keys === 0 ? process.stdin : new ReadStream(keys);
  const keyboard = new Keyboard(bench);
  let mouse = bench.state.mouse;
  const take = (): boolean => stdout.write(WRAP_OFF + (mouse ? MOUSE_ON : ""));
  const release = (): boolean => stdout.write(MOUSE_OFF + WRAP_ON);
  const onMouse = (chunk: unknown): void => keyboard.mouse(String(chunk));

  const onMount: WorkbenchProps["onMount"] = (suspendTerminal) => {
    // Only after Ink's own listener, or this one would set the stream flowing and take its input.
    stdin.off("data", onMouse).on("data", onMouse);
    bench.lendTerminal = async (use) => {
      bench.lent = true;
      release();
      stdin.off("data", onMouse);
      try {
        await suspendTerminal(async () => {
          stdin.pause();
          await use(keys);
        });
      } finally {
        bench.lent = false;
        stdin.on("data", onMouse);
        take();
      }
    };
  };

  bench.watch((state) => {
    if (state.mouse !== mouse) stdout.write(state.mouse ? MOUSE_ON : MOUSE_OFF);
    mouse = state.mouse;
  });
  take();
  const app = render(<Workbench bench={bench} keyboard={keyboard} onMount={onMount} />, {
    stdin,
    interactive: true,
    alternateScreen: true,
    incrementalRendering: true,
    exitOnCtrlC: false,
    patchConsole: false,
    isScreenReaderEnabled: false,
    // The bench paces the frames itself.
    maxFps: 0,
  });
  return {
    failed: app.waitUntilExit(),
    close(): void {
      release();
      app.unmount();
      stdin.setRawMode(false);
    },
  };
}
