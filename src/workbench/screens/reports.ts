import { requireRun } from "../../history/originals.ts";
import { InputError } from "../../platform/input-error.ts";
import { outputOfRun } from "../../suggest/outputs.ts";
import type { Action } from "../bench.ts";
import { safe } from "../paint/cells.ts";
import { bar, counted, number, percent } from "../paint/figures.ts";
import { accent, bold, dim } from "../paint/theme.ts";
import { sourceOf } from "../sources.ts";
import { type Item, type List, openLayer, topLayer, withTop } from "../state/layers.ts";
import { switchTo } from "../tasks/run.ts";

interface Report {
  preface: string[];
  items: Item[];
}

function cost(times: string, tokens: number, removed: number, most: number): string {
  return `${dim(times.padStart(10))} ${`${number(tokens)} tokens`.padStart(16)} ${accent(bar(tokens / most, 8))} ${percent(removed, tokens).padStart(4)} removed`;
}

/** Opens the list at once, and fills it when the worker has the report. */
function reportScreen(title: string, nothing: string, load: (bench: Parameters<Action>[0]) => Promise<Report>): Action {
  return async (bench) => {
    const waiting: List = { kind: "list", title, at: 0, items: () => [], empty: () => "Counting…" };
    bench.update(openLayer(waiting));
    const { preface, items } = await load(bench);
    bench.update((state) =>
      topLayer(state)?.title === title
        ? withTop(state, { ...waiting, preface, items: () => items, empty: () => nothing })
        : state,
    );
  };
}

export const showGain = reportScreen("Gain", "No run is recorded yet.", async ({ jobs }) => {
  const { totals, days, commands, tokenizer } = await jobs.ask("gain", null);
  const busiest = Math.max(1, ...days.map(({ raw }) => raw));
  return {
    preface: [
      `${bold(`${percent(totals.saved, totals.raw)} of tokens removed`)} in ${counted(totals.runs, "run")}: ${number(totals.raw)} → ${number(totals.shown)} ${dim(`(${tokenizer})`)}`,
      ...days
        .slice(-5)
        .map(
          ({ name, raw, saved }) =>
            `${dim(name)} ${accent(bar(saved / busiest, 24))} ${number(saved)} of ${number(raw)}`,
        ),
      "",
    ],
    items: commands.map(({ name, runs, raw, saved, run }) => ({
      label: safe(name),
      remark: cost(counted(runs, "run"), raw, saved, commands[0]?.raw ?? 1),
      open(bench): void {
        if (run === undefined) throw new InputError(`No output of ${name} is saved any more`);
        switchTo(bench, sourceOf(outputOfRun(requireRun(run))));
      },
    })),
  };
});

export const showDiscovery = reportScreen(
  "Discover",
  "No transcript of Claude Code or Codex was found.",
  async ({ jobs }) => {
    const { transcripts, calls, tokens, removed, rows } = await jobs.ask("discovery", null);
    return {
      preface: [
        `${counted(calls, "tool call")} in ${counted(transcripts, "transcript")} cost ${number(tokens)} tokens; Winnow would remove ${bold(percent(removed, tokens))}`,
        "",
      ],
      items: rows.map((row) => ({
        label: safe(row.label),
        remark: cost(counted(row.calls, "call"), row.tokens, row.removed, rows[0]?.tokens ?? 1),
        detail: () => [
          safe(row.profiles.length > 0 ? `Profiles: ${row.profiles.join(", ")}` : "No profile applies."),
          safe(row.advice ?? ""),
        ],
        async open(bench): Promise<void> {
          const { outputOf } = await import("../../agents/discover/report.ts");
          switchTo(bench, sourceOf(await outputOf(row)));
        },
      })),
    };
  },
);
