import { createEngine } from "../../engine/engine.ts";
import type { LineEvent } from "../../engine/events.ts";
import { RunId } from "../../history/run-id.ts";
import { isLoss, type Page, PageWriter } from "../preview/pages.ts";
import { NO_TEXT, type RawText } from "../preview/raw-text.ts";
import { planOf, type Recipe } from "./rules.ts";

export interface PreviewRequest {
  text: RawText;
  exit?: number;
  running?: boolean;
  recipe: Recipe;
  /** Shown in place of what the recipe gives. */
  events?: LineEvent[];
}

export interface RuleRecord {
  lines: number;
  /** Lines that it tried to cut and the guard kept. */
  rescued: number;
}

export interface Outcome {
  rules: Record<string, RuleRecord>;
  /** The profiles that applied. */
  profiles: readonly string[];
  /** Lines that carry a fact and are not shown. */
  lost: number;
  outputLines: number;
}

export type PreviewReply = { page: Page; index: number } | { outcome: Outcome; pages: number };

/** The last finished preview, for the jobs that read it. */
export const latest = {
  text: NO_TEXT,
  pages: [] as Page[],
  fired: {} as Record<string, RuleRecord>,
  /** What each rule wrote in place of the lines it took. */
  written: new Map<string, string[]>(),
};

const CHUNK = 16 * 1024;

/** The events of a request in batches; returns the profiles that applied. */
export function* eventBatches({
  text,
  exit,
  running,
  recipe,
  events,
}: PreviewRequest): Generator<LineEvent[], readonly string[]> {
  if (events) {
    for (let at = 0; at < events.length; at += 1000) yield events.slice(at, at + 1000);
    return [];
  }
  const engine = createEngine(planOf(recipe));
  const run = new RunId();
  for (let at = 0; at < text.bytes.length; at += CHUNK) {
    const chunk = text.bytes.slice(at, at + CHUNK);
    run.update(chunk);
    yield engine.write(chunk);
  }
  yield running ? engine.pause("idle") : engine.end({ exit, run: String(run) });
  return engine.profiles;
}

function record(outcome: Outcome, event: LineEvent): void {
  const lines = event.to - event.from + 1;
  const of = (rule: string): RuleRecord => (outcome.rules[rule] ??= { lines: 0, rescued: 0 });
  of(event.rule).lines += lines;
  if (event.touched) for (const rule of event.touched) if (rule !== event.rule) of(rule).lines += lines;
  if (event.overruled) of(event.overruled).rescued += lines;
  if (isLoss(event)) outcome.lost += lines;
  for (let at = event.text.indexOf("\n"); at >= 0; at = event.text.indexOf("\n", at + 1)) outcome.outputLines++;
}

export function* preview(request: PreviewRequest): Generator<PreviewReply | undefined> {
  const pages: Page[] = [];
  const written = new Map<string, string[]>();
  const writer = new PageWriter((page) => pages.push(page));
  const outcome: Outcome = { rules: {}, profiles: [], lost: 0, outputLines: 0 };
  const batches = eventBatches(request);
  for (let sent = 0, done = false; !done; ) {
    const batch = batches.next();
    if (batch.done) {
      done = true;
      outcome.profiles = batch.value;
      writer.end();
    }
    for (const event of batch.done ? [] : batch.value) {
      writer.add(event);
      record(outcome, event);
      if (event.text !== "" && (event.verdict !== "kept" || event.to < event.from))
        written.getOrInsert(event.rule, []).push(event.text);
    }
    for (; sent < pages.length; sent++) yield { page: pages[sent] as Page, index: sent };
    yield;
  }
  Object.assign(latest, { text: request.text, pages, written, fired: outcome.rules });
  yield { outcome, pages: pages.length };
}
