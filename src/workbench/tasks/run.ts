import { type CommandLine, lineOf } from "../../profiles/command-line.ts";
import { launch } from "../../proxy/launch.ts";
import { OUTPUT_LIMIT } from "../../suggest/outputs.ts";
import { type Action, type Bench, reduce } from "../bench.ts";
import { appended, NO_TEXT } from "../preview/raw-text.ts";
import { sourceOf } from "../sources.ts";
import { choiceField, showFaults, textField, valuesOf } from "../state/form.ts";
import { closeLayer, openLayer } from "../state/layers.ts";
import { THE_END } from "../state/moves.ts";
import { notify, type Reducer, type Source, type State, showSource, withView } from "../state/state.ts";

/** Streamed output is taken in at most this often, so that a torrent leaves time for keys. */
const BATCH_MS = 30;

/** Changes a source wherever it now is. */
function withSource(key: string, change: Partial<Source>): Reducer {
  const changed = (source: Source): Source => (source.key === key ? { ...source, ...change } : source);
  return (state) => ({ ...state, source: changed(state.source), earlier: state.earlier.map(changed) });
}

/** Shows another output. A command that still runs is ended, since nothing would show it or stop it. */
export function switchTo(bench: Bench, source: Source): void {
  bench.command?.stop(true);
  bench.update(showSource(source));
}

/** Shows an empty source that follows its end, and returns the means to fill it. */
export function stream(
  bench: Bench,
  about: Omit<Source, "key" | "text">,
): { write(bytes: Uint8Array): void; end(exit?: number): void } {
  const source = { ...about, ...sourceOf({ title: about.title, bytes: NO_TEXT.bytes }), running: true };
  switchTo(bench, source);
  bench.update((state) => withView(state, { cursor: THE_END, row: Number.MAX_SAFE_INTEGER }));
  let { text } = source;
  let timer: Timer | undefined;
  const publish = (change: Partial<Source> = {}): void => {
    clearTimeout(timer);
    timer = undefined;
    bench.update(withSource(source.key, { text, ...change }));
  };
  return {
    write(bytes): void {
      if (text.bytes.length + bytes.length > OUTPUT_LIMIT) {
        bench.command?.stop(true);
        bench.report("The output passed the limit of 1 GB, so the rest is missing");
      } else text = appended(text, bytes);
      timer ??= setTimeout(publish, BATCH_MS);
    },
    end: (exit) => publish({ running: false, exit }),
  };
}

export function runCommand(launched: CommandLine, terminal: boolean, profile?: string): Action {
  return async (bench) => {
    const command = lineOf(launched);
    const { columns: cols, rows } = bench.state.size;
    // It starts first, so that a program that does not exist leaves the screen as it was.
    const running = launch(launched, {
      isolated: true,
      pty: terminal ? { cols, rows } : undefined,
      onData: (bytes) => output.write(bytes),
    });
    const output = stream(bench, { title: command, command, launched, terminal, profile });
    let interrupted = false;
    const handle: Bench["command"] = {
      stop(hard): void {
        running.signal(hard || interrupted ? "SIGKILL" : "SIGINT");
        interrupted = true;
      },
      type: running.terminal && ((text): void => void running.terminal?.write(text)),
    };
    bench.command = handle;
    const { exit } = await running.ended;
    if (bench.command === handle) bench.command = undefined;
    output.end(exit);
  };
}

/** Shows standard input as it arrives. */
export function readInput(about: Pick<Source, "command" | "exit" | "profile">): Action {
  return async (bench) => {
    const output = stream(bench, { title: "standard input", ...about });
    const reader = Bun.stdin.stream().getReader();
    const handle = { stop: (): void => void reader.cancel() };
    bench.command = handle;
    for (let chunk = await reader.read(); chunk.value; chunk = await reader.read()) output.write(chunk.value);
    if (bench.command === handle) bench.command = undefined;
    output.end(about.exit);
  };
}

export const stopCommand: Action = (bench) => {
  bench.command?.stop(false);
  bench.update((state) => notify(state, "Interrupted; Ctrl+C again kills the command"));
};

function runForm({ source }: State, line: string): Reducer {
  return openLayer({
    kind: "form",
    title: "Run a command",
    at: 0,
    fields: [
      textField("command", line, "A shell line, run in this folder"),
      choiceField(
        "on",
        ["pipe", "pseudo-terminal"],
        source.terminal ? "pseudo-terminal" : "pipe",
        "An agent's commands run on a pipe",
      ),
    ],
    submit(bench, form) {
      const { command = "", on } = valuesOf(form);
      if (command.trim() === "") return bench.update(showFaults([{ field: "command", cause: "missing" }]));
      return runCommand(command.trim(), on !== "pipe")(bench);
    },
  });
}

export const askCommand: Action = reduce((state) => runForm(state, "")(state));

/** A command that came with a sample or a saved run is only offered: the user has not typed it here. */
export const runAgain: Action = (bench) => {
  const { launched, terminal = false, command = "", profile } = bench.state.source;
  return launched
    ? runCommand(launched, terminal, profile)(bench)
    : bench.update((state) => runForm(state, command)(state));
};

export const answerCommand: Reducer = openLayer({
  kind: "form",
  title: "Type to the command",
  at: 0,
  fields: [textField("line", "", "Sent to its terminal, followed by Enter")],
  submit(bench, form) {
    bench.command?.type?.(`${valuesOf(form).line}\r`);
    bench.update(closeLayer);
  },
});
