import { InputError } from "../platform/input-error.ts";
import { runProxy } from "../proxy/run.ts";
import { realShell } from "../proxy/shell.ts";
import { type Command, defineCommand, parseInvocation } from "./command.ts";

const run: Command = defineCommand({
  summary: "Run a command and filter what it prints",
  usage: ["[--pty] [--delta] [--format markdown] -- CMD...", "[options] -c LINE [NAME ARG...]"],
  wraps: true,
  options: {
    pty: { help: "Give the command a pseudo-terminal, with input and resizing" },
    delta: { help: "Compare failures with the last run of this command in this folder" },
    format: { value: "FORMAT", choices: ["text", "markdown"], help: "markdown prints a summary of the failures" },
    line: { short: "c", help: "The first argument is a whole shell line" },
    login: { short: "l", help: "Run that line in a login shell" },
    interactive: { short: "i", help: "Run that line in an interactive shell, unfiltered" },
  },
  examples: ["winnow run -- npm test", "winnow run --delta -- pytest", "winnow run -c 'cd api && cargo build'"],
  run({ options, command: words }) {
    // As for any shell, `-c` takes no value. What follows the line is the line's own, unless it is an option of ours.
    if (options.line && /^--(?:pty|delta|format)\b/.test(words[1] ?? "")) {
      const later = parseInvocation(run, words.slice(1));
      return run.run({
        options: Object.assign(later.options, options),
        operands: [],
        command: [words[0] as string, ...later.command],
      });
    }
    const flags = [
      ...(options.login ? ["-l"] : []),
      ...(options.interactive ? ["-i"] : []),
      ...(options.line ? ["-c"] : []),
    ];
    const isShellSession = flags.length > 0 && !options.line;
    if (words.length === 0 && !isShellSession)
      throw new InputError("run needs a command, as in: winnow run -- npm test");
    if (options.delta && options.format === "markdown")
      throw new InputError("choose one of --delta and --format markdown");
    return runProxy({
      argv: flags.length > 0 ? [realShell(), ...flags, ...words] : words,
      command: options.line ? (words[0] as string) : words,
      pty: options.pty,
      format: options.delta ? "delta" : options.format,
      // Editors and agents start an interactive shell to read its variables, which is no output for a model.
      untouched: isShellSession || options.interactive,
    });
  },
});

export default run;
