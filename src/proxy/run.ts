import type { Stats } from "node:fs";
import { fs } from "../platform/builtins.ts";
import { withAddedArguments } from "../profiles/added-arguments.ts";
import type { CommandLine } from "../profiles/command-line.ts";
import { type Config, loadConfig } from "../profiles/config.ts";
import { leavesAlone } from "./exemption.ts";
import type { Interaction } from "./interaction.ts";
import { type Ending, endingOf, LaunchError, launch, type Running, spawn, withDescriptors } from "./launch.ts";
import { Outlet, tell } from "./outlet.ts";
import { Pacer } from "./pacer.ts";
import type { Session, SessionOptions } from "./session.ts";
import { endLike, forwardSignals, keepingHangUpIgnored } from "./signals.ts";
import { inheritedDescriptors, sendSignal } from "./system.ts";

/** After a signal has ended the command, a reader that has stopped reading is not waited for longer than this. */
const LAST_DELIVERY_MS = 2000;

export interface RunOptions {
  /** What is started. */
  argv: readonly string[];
  /** What the user asked for: the same words, or the line that `argv` hands to a shell. */
  command: CommandLine;
  pty?: boolean | undefined;
  /** Neither filter nor record. */
  untouched?: boolean | undefined;
  format?: SessionOptions["format"];
}

/** Runs a command with its output filtered, and returns its status. */
export async function runProxy(options: RunOptions): Promise<number> {
  const descriptors = inheritedDescriptors();
  const config = loadConfig();
  try {
    const untouched = options.untouched || leavesAlone(options.command, config);
    const added =
      untouched || typeof options.command === "string" ? undefined : withAddedArguments(options.argv, config);
    const given = added?.argv ?? options.argv;
    const argv = options.pty ? given : keepingHangUpIgnored(given);
    if (untouched && !options.pty) return endLike(await runUntouched(argv, descriptors));
    const run = { ...options, argv, command: added?.argv ?? options.command, plan: added?.plan };
    return endLike(await new ProxiedRun(run, config, descriptors).finish());
  } catch (error) {
    if (!(error instanceof LaunchError)) throw error;
    tell(error.message);
    return error.exit;
  }
}

function runUntouched(argv: readonly string[], descriptors: number[]): Promise<Ending> {
  let child: Bun.Subprocess | undefined;
  forwardSignals((signal) => child && sendSignal(child.pid, signal, false), true);
  child = spawn(argv, { stdio: withDescriptors(["inherit", "inherit", "inherit"], descriptors) });
  return endingOf(child);
}

function isDiscarded(descriptor: number, stats: Stats): boolean {
  return stats.isCharacterDevice() && !process.getBuiltinModule("node:tty").isatty(descriptor);
}

/** Whether the streams must not be joined, as after `2> errors.log`, `2> /dev/null` or `> /dev/null`. */
function errorsAreDiverted(output: Stats): boolean {
  const errors = fs.fstatSync(2);
  if (errors.dev === output.dev && errors.ino === output.ino) return false;
  return errors.isFile() || isDiscarded(2, errors) || isDiscarded(1, output);
}

/** The hosts that announce themselves, and read less or more than most do. */
function hostLimit(): number | undefined {
  const { BASH_MAX_OUTPUT_LENGTH, CLAUDECODE, GEMINI_CLI, TERM_PROGRAM } = process.env;
  if (CLAUDECODE) return Number(BASH_MAX_OUTPUT_LENGTH) > 0 ? Math.ceil(Number(BASH_MAX_OUTPUT_LENGTH)) : undefined;
  if (GEMINI_CLI) return 40_000;
  return TERM_PROGRAM === "vscode" ? 16_000 : undefined;
}

class ProxiedRun {
  readonly #running: Running;
  readonly #session: Session;
  readonly #outlet: Outlet;
  readonly #pacer: Pacer;
  readonly #interaction: Interaction | undefined;
  /** Nothing waits for a file or a terminal to be closed, so a background process may go on writing to one. */
  readonly #outputOutlivesUs: boolean;

  constructor(
    { argv, command, pty = false, format, plan }: RunOptions & Pick<SessionOptions, "plan">,
    config: Config,
    descriptors: number[],
  ) {
    const output = fs.fstatSync(1);
    this.#outputOutlivesUs = !pty && (output.isFile() || output.isCharacterDevice());
    forwardSignals((signal) => this.#onSignal(signal), !pty);
    this.#running = launch(argv, {
      onData: (bytes) => this.#onData(bytes),
      pty: pty ? (require("./keyboard.ts") as typeof import("./keyboard.ts")).windowSize() : undefined,
      descriptors: !pty && errorsAreDiverted(output) ? [2, ...descriptors] : descriptors,
      inPlace: true,
      laterOutput: this.#outputOutlivesUs ? 1 : undefined,
    });
    // The engine and the profiles load while the command starts.
    const { Session } = require("./session.ts") as typeof import("./session.ts");
    this.#session = new Session({
      via: "run",
      hostLimit: hostLimit(),
      command,
      terminal: pty,
      config,
      format,
      plan,
      onWarning: tell,
    });
    this.#outlet = new Outlet(pty || output.isFile(), () => this.#running.closeOutput());
    this.#pacer = new Pacer(this.#session, this.#outlet);
    this.#interaction = this.#running.terminal && this.#interact(this.#running.terminal);
    if (this.#running.isSilent?.()) this.#session.rehearse();
  }

  async finish(): Promise<Ending> {
    const ending = await this.#running.ended;
    this.#interaction?.end();
    this.#pacer.stop();
    this.#outlet.send(this.#session.end(ending.exit));
    await this.#outlet.pending;
    if (ending.held && !this.#outputOutlivesUs)
      tell("a background process is still running; its later output is not shown");
    return ending;
  }

  #onData(bytes: Uint8Array): Promise<void> | undefined {
    (this.#interaction ?? this.#pacer).write(bytes);
    return this.#outlet.pending;
  }

  #onSignal(signal: NodeJS.Signals): void {
    this.#running.signal(signal);
    void this.#running.exited.then(() => setTimeout(() => this.#outlet.abandon(), LAST_DELIVERY_MS));
  }

  #interact(terminal: Bun.Terminal): Interaction {
    const { Interaction } = require("./interaction.ts") as typeof import("./interaction.ts");
    return new Interaction(terminal, {
      filter: (bytes) => this.#pacer.write(bytes),
      flush: () => this.#pacer.flush(),
      direct: (bytes) => {
        this.#session.bypass(bytes);
        this.#outlet.send(bytes);
      },
    });
  }
}
