import { homeFolder } from "../../platform/folders.ts";
import { InputError } from "../../platform/input-error.ts";
import { readOutput } from "../../suggest/outputs.ts";
import type { Jobs } from "../jobs/client.ts";
import { sourceOf, sourceOfOutline, sourceOfPair } from "../sources.ts";
import { choiceField, showFaults, textField, valuesOf } from "../state/form.ts";
import { openLayer } from "../state/layers.ts";
import type { Reducer, Source } from "../state/state.ts";
import { switchTo } from "./run.ts";
import { whileOpen } from "./submission.ts";

/** A path as people type it, which no shell has expanded. */
export function typedPath(text: string): string {
  return text.trim().replace(/^~(?=$|[/\\])/, homeFolder);
}

async function sourceFor(
  { file = "", command, compressed, show }: Record<string, string>,
  jobs: Jobs,
): Promise<Source> {
  const title = typedPath(file);
  if ([title, compressed].includes("-")) throw new InputError("standard input is the keyboard here");
  if (show === "outline") return sourceOfOutline(title);
  const output = readOutput(title);
  if (!compressed) return sourceOf({ ...output, command: command || output.command });
  const other = new TextDecoder().decode(readOutput(typedPath(compressed)).bytes);
  return sourceOfPair({ title, raw: output.bytes, compressed: other, command: command || undefined }, jobs);
}

export const openFileForm: Reducer = openLayer({
  kind: "form",
  title: "Open a file",
  at: 0,
  fields: [
    textField("file", "", "Captured output, or source code to outline"),
    textField("command", "", "The command that printed it, which chooses the profile"),
    textField("compressed", "", "What another compressor made of it, to see the two with losses marked"),
    choiceField("show", ["filtered", "outline"], "filtered", "What stands beside it"),
  ],
  async submit(bench, form) {
    const values = valuesOf(form);
    if (!values.file?.trim()) return bench.update(showFaults([{ field: "file", cause: "missing" }]));
    const source = await whileOpen(bench, form, sourceFor(values, bench.jobs));
    if (source) switchTo(bench, source);
  },
});
