import type { Action } from "../bench.ts";
import { previewRequest } from "../jobs/keep-current.ts";
import { marked } from "../paint/cells.ts";
import { bold, plain } from "../paint/theme.ts";
import { openLayer } from "../state/layers.ts";
import type { Reducer } from "../state/state.ts";

/** Shows foreign text in a pager. */
export function showText(title: string, text: string, style = (_line: string): typeof plain => plain): Reducer {
  const lines = text
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => style(line)(marked(line).text));
  return openLayer({ kind: "pager", title, at: 0, text, lines: () => lines });
}

export const showMarkdown: Action = async (bench) => {
  const text = await bench.jobs.ask("markdown", previewRequest(bench.state));
  bench.update(showText("Markdown summary", text, (line) => (line.startsWith("#") ? bold : plain)));
};
