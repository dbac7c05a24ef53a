/** Everything about processes, pipes and terminals that differs between systems or that Bun does not offer. */
import type { Library } from "bun:ffi";
import { fs } from "../platform/builtins.ts";

const IS_WINDOWS = process.platform === "win32";
const IS_LINUX = process.platform === "linux";

const CALLS = {
  pipe: { args: ["ptr"], returns: "i32" },
  fcntl: { args: ["i32", "i32", "i32"], returns: "i32" },
  poll: { args: ["ptr", "usize", "i32"], returns: "i32" },
  signal: { args: ["i32", "usize"], returns: "usize" },
} as const;
const RARE_CALLS = {
  setrlimit: { args: ["i32", "ptr"], returns: "i32" },
  getpgrp: { args: [], returns: "i32" },
  tcgetpgrp: { args: ["i32"], returns: "i32" },
  tcgetattr: { args: ["i32", "ptr"], returns: "i32" },
  tcsetattr: { args: ["i32", "i32", "ptr"], returns: "i32" },
  cfmakeraw: { args: ["ptr"], returns: "void" },
} as const;

/** What `bun:ffi` wraps. Loading that module would cost more than every call made here. */
const { FFI } = Bun as unknown as { FFI: Pick<typeof import("bun:ffi"), "dlopen"> };

function bind<Calls extends typeof CALLS | typeof RARE_CALLS>(calls: Calls): () => Library<Calls>["symbols"] {
  let library: Library<Calls> | undefined;
  return () => {
    library ??= FFI.dlopen(IS_LINUX ? "libc.so.6" : "libSystem.B.dylib", calls);
    return library.symbols;
  };
}
const libc = bind(CALLS);
const rareLibc = bind(RARE_CALLS);

const F_GETFD = 1;
const F_SETPIPE_SZ = 1031;
const POLLIN = 1;
const SIG_DFL = 0;
const SIG_IGN = 1;
const RLIMIT_CORE = 4;

/**
 * A pipe that both of a command's streams can share, which keeps them in order. Bun's own "pipe" is a socket, on
 * which `> /dev/stderr` fails. Windows has none to offer.
 */
export function openPipe(): { read: number; write: number } | undefined {
  const ends = new Int32Array(2);
  if (IS_WINDOWS || libc().pipe(ends) !== 0) return undefined;
  return { read: ends[0] as number, write: ends[1] as number };
}

/** Asks for a pipe to hold more, where the system offers that. */
export function widenPipe(descriptor: number, bytes: number): void {
  if (IS_LINUX) libc().fcntl(descriptor, F_SETPIPE_SZ, bytes);
}

/** Waits until a read would not block. A signal ends the wait early. */
export function isReadable(descriptor: number, waitMs: number): boolean {
  return libc().poll(Int32Array.of(descriptor, POLLIN), 1, waitMs) > 0;
}

/** Descriptors above 2 that Winnow was started with, as for `<(...)` or make's job server. Call it before opening any. */
export function inheritedDescriptors(): number[] {
  if (IS_WINDOWS) return [];
  const inherited: number[] = [];
  try {
    for (const name of fs.readdirSync("/dev/fd")) {
      const descriptor = Number(name);
      const flags = descriptor > 2 ? libc().fcntl(descriptor, F_GETFD, 0) : -1;
      if (flags < 0) continue;
      // On Linux Bun marks them all close-on-exec, but its own are told by their kind.
      if (IS_LINUX ? !fs.readlinkSync(`/dev/fd/${name}`).startsWith("anon_inode:") : flags === 0)
        inherited.push(descriptor);
    }
  } catch {
    // A sandbox may have no /dev/fd.
  }
  return inherited;
}

/** Whether Winnow was started with a signal ignored, as under `nohup`. Call it before listening for that signal. */
export function isIgnored(signal: number): boolean {
  if (IS_WINDOWS) return false;
  const before = libc().signal(signal, SIG_IGN);
  libc().signal(signal, before);
  return Number(before) === SIG_IGN;
}

/** Whether the keyboard's signals reach Winnow and its command alike. */
export function isInForeground(): boolean {
  return IS_WINDOWS || [1, 2].some((descriptor) => rareLibc().tcgetpgrp(descriptor) === rareLibc().getpgrp());
}

export function signalNumber(signal: string | number): number {
  const { signals } = process.getBuiltinModule("node:os").constants;
  return typeof signal === "number" ? signal : signals[signal as NodeJS.Signals];
}

/** Ends Winnow by the signal that ended its command, with no crash report and no core file. Windows cannot. */
export function dieBy(signal: number): void {
  if (IS_WINDOWS) return;
  rareLibc().setrlimit(RLIMIT_CORE, new BigUint64Array(2));
  libc().signal(signal, SIG_DFL);
  process.kill(process.pid, signal);
}

/** Signals a process, or the whole group that it leads. One that has gone is no error. */
export function sendSignal(pid: number, signal: NodeJS.Signals, group: boolean): void {
  try {
    process.kill(group && !IS_WINDOWS ? -pid : pid, signal);
  } catch {
    // It has exited.
  }
}

/** Stops a terminal from changing the bytes written to it, and returns the way back. */
export function makeRaw(descriptor: number): () => void {
  const before = new Uint8Array(256);
  if (IS_WINDOWS || rareLibc().tcgetattr(descriptor, before) !== 0) return () => {};
  const raw = before.slice();
  rareLibc().cfmakeraw(raw);
  rareLibc().tcsetattr(descriptor, 0, raw);
  return () => void rareLibc().tcsetattr(descriptor, 0, before);
}

const ECHO = 0x8;
const ICANON = IS_LINUX ? 0x2 : 0x100;

/** Whether the program on a pseudo-terminal reads single keys, as menus and editors do. Windows does not tell. */
export function readsKeys(terminal: Bun.Terminal): boolean {
  return !IS_WINDOWS && !terminal.closed && (terminal.localFlags & ICANON) === 0;
}

export function stopEcho(terminal: Bun.Terminal): void {
  if (!IS_WINDOWS) terminal.localFlags &= ~ECHO;
}

/** What is typed to end a terminal's input. */
export const END_OF_INPUT = IS_WINDOWS ? "\x1a\r" : "\x04";

/** The shells to fall back on, best first. */
export const USUAL_SHELLS = IS_WINDOWS ? ["bash", "pwsh", "powershell"] : ["bash", "/bin/bash", "/bin/sh"];
