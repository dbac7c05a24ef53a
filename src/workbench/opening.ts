import type { CommandLine } from "../profiles/command-line.ts";
import { builtInSamples } from "../samples/built-in.ts";
import { storedSamples } from "../samples/store.ts";
import { outputOfSample, readOutput } from "../suggest/outputs.ts";
import { type Action, reduce } from "./bench.ts";
import { NO_TEXT } from "./preview/raw-text.ts";
import { showDiscovery, showGain } from "./screens/reports.ts";
import { type Output, type Pair, sourceOf, sourceOfOutline, sourceOfPair } from "./sources.ts";
import { notify, type Source } from "./state/state.ts";
import { readInput, runCommand, switchTo } from "./tasks/run.ts";

/** What the user has said about an output. */
type About = Pick<Output, "command" | "exit" | "profile">;

/** What the workbench opens on. */
export type Opening =
  | { kind: "samples" }
  | { kind: "named"; name: string; about: About }
  | { kind: "output"; output: Output }
  | { kind: "input"; about: About }
  | { kind: "command"; command: CommandLine; terminal: boolean; about: About }
  | ({ kind: "pair" } & Pair)
  | { kind: "outline"; file: string }
  | { kind: "report"; report: "gain" | "discover" };

const WELCOME = "o lists samples and runs, ! runs a command, ? shows every key";

function nothing(): Source {
  return sourceOf({ title: "", bytes: NO_TEXT.bytes });
}

/** The first of the project's or the user's samples; failing that, a built-in one that shows failures among noise. */
function firstSample(): Source {
  const [own] = storedSamples().samples;
  const builtIn = own ? [] : builtInSamples();
  const failing = builtIn.filter(({ name, spec }) => name.startsWith("pytest/") && spec.exit === 1 && !spec.terminal);
  const sample = own ?? failing.find(({ name }) => name.includes("verbose")) ?? failing[0] ?? builtIn[0];
  return sample ? sourceOf(outputOfSample(sample)) : nothing();
}

function openPair(pair: Pair): Action {
  return async (bench) => {
    const { openings } = bench.state;
    bench.update((state) => ({ ...state, source: { ...state.source, title: "Comparing the two texts…" } }));
    const source = await sourceOfPair(pair, bench.jobs);
    if (bench.state.openings === openings) switchTo(bench, source);
  };
}

/** The first source, and what to do as the first frame is drawn. Throws `InputError` before the terminal is touched. */
export async function prepare(opening: Opening): Promise<{ source: Source; begin?: Action }> {
  switch (opening.kind) {
    case "samples":
      return { source: firstSample(), begin: reduce((state) => (state.notice ? state : notify(state, WELCOME))) };
    case "named":
      return { source: sourceOf({ ...readOutput(opening.name), ...opening.about }) };
    case "output":
      return { source: sourceOf(opening.output) };
    case "input":
      return { source: nothing(), begin: readInput(opening.about) };
    case "command":
      return { source: nothing(), begin: runCommand(opening.command, opening.terminal, opening.about.profile) };
    case "pair":
      return { source: nothing(), begin: openPair(opening) };
    case "outline":
      return { source: await sourceOfOutline(opening.file) };
    case "report":
      return { source: nothing(), begin: opening.report === "gain" ? showGain : showDiscovery };
  }
}
