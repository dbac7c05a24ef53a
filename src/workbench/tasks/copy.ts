import { formatJson } from "../../platform/documents.ts";
import type { Action, Bench } from "../bench.ts";
import { resultAt } from "../preview/pages.ts";
import { seenLine } from "../preview/raw-text.ts";
import { isPager, topLayer } from "../state/layers.ts";
import { selectedEntry } from "../state/ledger.ts";
import { cursorLine } from "../state/rows.ts";
import { notify } from "../state/state.ts";
import { copyText } from "../terminal/clipboard.ts";

async function copy(bench: Bench, what: string, text: string): Promise<void> {
  const how = await copyText(text);
  bench.update((state) => notify(state, `Copied ${what} ${how}`, "good"));
}

/** Copies what the cursor is on: a line of either side, a rule or a pager's text. */
export const copySelection: Action = (bench) => {
  const { state } = bench;
  const layer = topLayer(state);
  if (isPager(layer)) return copy(bench, "the text", layer.text ?? Bun.stripANSI(layer.lines(state).join("\n")));
  const rule = state.focus === "rules" ? selectedEntry(state)?.placed?.rule : undefined;
  if (rule) return copy(bench, `rule ${rule.id}`, formatJson(rule));
  const line = cursorLine(state);
  const output = state.view.side === "filtered" ? resultAt(state.pages, line)?.output.replace(/\n$/, "") : undefined;
  return copy(bench, `line ${line + 1}`, output || seenLine(state.source.text, line));
};

export const copyOutput: Action = async (bench) =>
  copy(bench, "the whole output", await bench.jobs.ask("outputText", null));
