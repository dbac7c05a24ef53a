import { fs } from "../platform/builtins.ts";
import { messageOf } from "../platform/input-error.ts";
import { type ChunkReader, outputEnds, polledReader, pump } from "./reading.ts";
import { environmentWithRealShell, shellCommand } from "./shell.ts";
import { isReadable, openPipe, sendSignal, signalNumber } from "./system.ts";

export interface LaunchOptions {
  /** Gets both streams, in order. A pipe is not read again until a returned promise settles. */
  onData(bytes: Uint8Array): void | Promise<void>;
  /** Runs the command on a pseudo-terminal of this size instead of a pipe. */
  pty?: { cols: number; rows: number } | undefined;
  /** Gives it no input and a process group of its own, so that it cannot touch the caller's terminal. */
  isolated?: boolean | undefined;
  /** For a caller with nothing else to do: faster, but the event loop waits, and each chunk lasts only for its call. */
  inPlace?: boolean | undefined;
  cwd?: string | undefined;
  /** Descriptors of the caller's that it gets under the same numbers. With 2 among them, only standard output is read. */
  descriptors?: readonly number[] | undefined;
  /** Where a background process's later output goes; nowhere by default. */
  laterOutput?: number | undefined;
}

export interface Ending {
  /** As a shell reports it: 128 plus the signal's number after death by a signal. */
  exit: number;
  signal?: number | undefined;
  /** A background process still holds the output open. */
  held?: boolean;
}

export interface Running {
  /** Settles once the command has exited and its output has been delivered. */
  ended: Promise<Ending>;
  /** Settles as soon as the command has exited. */
  exited: Promise<unknown>;
  /** For input and resizing; absent on a pipe. */
  terminal: Bun.Terminal | undefined;
  /** Signals the command; its whole group if it is isolated or on a pseudo-terminal. */
  signal(signal: NodeJS.Signals): void;
  /** Whether it has neither printed nor ended yet, where that can be told. */
  isSilent?(): boolean;
  /** Stops reading, so that the command's next write fails as it would on any closed pipe. */
  closeOutput(): void;
}

/** The command could not be started. `exit` is what a shell would return: 127 if it is missing, otherwise 126. */
export class LaunchError extends Error {
  readonly exit: 126 | 127;

  constructor(program: string, error: unknown) {
    const { code } = error as NodeJS.ErrnoException;
    const causes: Record<string, string> = { ENOENT: "command not found", EACCES: "permission denied" };
    super(`${program}: ${causes[code ?? ""] ?? messageOf(error)}`);
    this.exit = code === "ENOENT" ? 127 : 126;
  }
}

type SpawnOptions = Bun.Spawn.SpawnOptions<Bun.Spawn.Writable, Bun.Spawn.Readable, Bun.Spawn.Readable>;

/** Starts a program as `execvp` does: a script without a `#!` line goes to `sh`. */
export function spawn(argv: readonly string[], options: SpawnOptions): Bun.Subprocess {
  const [program = "", ...args] = argv;
  const env = environmentWithRealShell();
  const settings = env ? { ...options, env } : options;
  try {
    if (!argv.some((word) => word.includes("\ufffd"))) return Bun.spawn([...argv], settings);
    const { withExactArguments } = require("./exact-arguments.ts") as typeof import("./exact-arguments.ts");
    return Bun.spawn([...withExactArguments(argv)], settings);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOEXEC") throw new LaunchError(program, error);
    return Bun.spawn(["/bin/sh", Bun.which(program) ?? program, ...args], settings);
  }
}

/** The `stdio` option that adds `descriptors` to the three given. */
export function withDescriptors(
  standard: unknown[],
  descriptors: readonly number[] = [],
): NonNullable<SpawnOptions["stdio"]> {
  const stdio = [...standard];
  for (const descriptor of descriptors) {
    while (stdio.length < descriptor) stdio.push("ignore");
    stdio[descriptor] = descriptor;
  }
  return stdio as NonNullable<SpawnOptions["stdio"]>;
}

export async function endingOf(child: Bun.Subprocess): Promise<Ending> {
  const exit = await child.exited;
  if (child.signalCode === null) return { exit };
  const signal = signalNumber(child.signalCode);
  return { exit: 128 + signal, signal };
}

/** Starts a command, or a shell line given as a string, and streams its output. Throws `LaunchError`. */
export function launch(command: readonly string[] | string, options: LaunchOptions): Running {
  const argv = typeof command === "string" ? shellCommand(command) : command;
  return options.pty ? launchOnTerminal(argv, options, options.pty) : launchOnPipe(argv, options);
}

function launchOnTerminal(argv: readonly string[], options: LaunchOptions, size: Bun.TerminalOptions): Running {
  const closed = Promise.withResolvers<void>();
  const progress = { received: 0, busy: false };
  const data = (_: unknown, bytes: Uint8Array): void => {
    progress.received += bytes.length;
    void options.onData(bytes);
  };
  const child = spawn(argv, {
    ...(options.cwd && { cwd: options.cwd }),
    ...(options.descriptors?.length && { stdio: withDescriptors(["ignore", "ignore", "ignore"], options.descriptors) }),
    terminal: { ...size, data, exit: () => closed.resolve() },
  });
  const terminal = child.terminal as Bun.Terminal;
  const ended = endingOf(child).then(async (ending) => {
    const finished = await outputEnds(closed.promise, progress);
    terminal.close();
    return { ...ending, held: !finished };
  });
  return {
    ended,
    exited: child.exited,
    terminal,
    signal: (signal) => sendSignal(child.pid, signal, true),
    closeOutput: () => terminal.close(),
  };
}

function streamReaders(child: Bun.Subprocess, pipe: number | undefined): ChunkReader[] {
  const ends = pipe === undefined ? [child.stdout, child.stderr] : [Bun.file(pipe).stream()];
  return ends.filter((end) => end instanceof ReadableStream).map((stream) => stream.getReader());
}

function launchOnPipe(argv: readonly string[], options: LaunchOptions): Running {
  const { isolated = false, cwd } = options;
  const pipe = openPipe();
  const output = pipe?.write ?? "pipe";
  const stdio = withDescriptors([isolated ? "ignore" : "inherit", output, output], options.descriptors);
  let child: Bun.Subprocess;
  try {
    child = spawn(argv, { stdio, detached: isolated, ...(cwd && { cwd }) });
  } catch (error) {
    if (pipe) fs.closeSync(pipe.read);
    throw error;
  } finally {
    if (pipe) fs.closeSync(pipe.write);
  }
  const readers = pipe && options.inPlace ? [polledReader(pipe.read)] : streamReaders(child, pipe?.read);
  const progress = { received: 0, busy: false };
  const read = Promise.all(readers.map((reader) => pump(reader, options.onData, progress)));
  let open = true;
  const closeOutput = (): void => {
    if (!open) return;
    open = false;
    for (const reader of readers) void reader.cancel();
    if (pipe) fs.closeSync(pipe.read);
  };
  const ended = endingOf(child).then(async (ending) => {
    const held = !(await outputEnds(read, progress)) && open;
    if (held && pipe) keepDraining(pipe.read, options.laterOutput);
    closeOutput();
    await read;
    return { ...ending, held };
  });
  return {
    ended,
    exited: child.exited,
    terminal: undefined,
    isSilent: () => pipe !== undefined && open && !isReadable(pipe.read, 0),
    signal: (signal) => sendSignal(child.pid, signal, isolated),
    closeOutput,
  };
}

/** A background process would die at its next write to a closed pipe, so a `cat` takes over the reading end. */
function keepDraining(descriptor: number, output: number | undefined): void {
  try {
    Bun.spawn(["/bin/cat"], { stdio: [descriptor, output ?? "ignore", "ignore"], detached: true, cwd: "/" }).unref();
  } catch {
    // Without one, the pipe just closes.
  }
}
