import type { Sample } from "../samples/sample.ts";
import type { NamedOutput } from "../suggest/outputs.ts";
import type { Jobs } from "./jobs/client.ts";
import { appended, NO_TEXT } from "./preview/raw-text.ts";
import type { Source } from "./state/state.ts";

export type Output = NamedOutput & Pick<Source, "comparison">;

let outputs = 0;

export function sampleKey({ name, file }: Pick<Sample, "name" | "file">): string {
  return `sample:${file ?? name}`;
}

export function sourceOf({ bytes, ...about }: Output): Source {
  return {
    ...about,
    key: about.sample ? sampleKey(about.sample) : `output:${++outputs}`,
    text: appended(NO_TEXT, bytes),
  };
}

/** A source file beside its outline. */
export async function sourceOfOutline(file: string): Promise<Source> {
  const { bytes, events } = await (await import("../code/outline.ts")).outlineFile(file);
  return sourceOf({ title: file, bytes, comparison: { title: "Outline", events } });
}

export interface Pair {
  title: string;
  raw: Uint8Array;
  compressed: string;
  command?: string;
}

/** A raw text beside what another compressor made of it. */
export async function sourceOfPair(pair: Pair, jobs: Jobs): Promise<Source> {
  const { title, raw, command } = pair;
  const events = await jobs.ask("auditPair", pair);
  return sourceOf({ title, bytes: raw, command, comparison: { title: "Compressed", events } });
}
