import { createEngine } from "../../engine/engine.ts";
import { isShown } from "../../engine/events.ts";
import { RunId } from "../../history/run-id.ts";
import { markLost, PageWriter } from "../preview/page-writer.ts";
import { type JudgedEvent, PAGE_LINES, type Page, textOfPages } from "../preview/pages.ts";
import { NO_TEXT, type RawText } from "../preview/raw-text.ts";
import { lossJudge } from "./losses.ts";
import { planOf, type Recipe } from "./rules.ts";

export interface PreviewRequest {
  text: RawText;
  exit?: number;
  running?: boolean;
  recipe: Recipe;
  /** Shown in place of what the recipe gives. */
  events?: JudgedEvent[];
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
/** A smaller output is sent when it is finished, so that no mark of a loss flickers. */
const AT_ONCE = 2 * 1024 * 1024;

/** The events of a request in batches; returns the profiles that applied. */
export function* eventBatches({
  text,
  exit,
  running,
  recipe,
  events,
}: PreviewRequest): Generator<JudgedEvent[], readonly string[]> {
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

function record(outcome: Outcome, event: JudgedEvent): void {
  const lines = event.to - event.from + 1;
  const of = (rule: string): RuleRecord => (outcome.rules[rule] ??= { lines: 0, rescued: 0 });
  of(event.rule).lines += lines;
  if (event.touched) for (const rule of event.touched) if (rule !== event.rule) of(rule).lines += lines;
  if (event.overruled) of(event.overruled).rescued += lines;
  if (event.lost) outcome.lost += lines;
  for (let at = event.text.indexOf("\n"); at >= 0; at = event.text.indexOf("\n", at + 1)) outcome.outputLines++;
}

/** Marks the cut signal lines whose facts the output lacks, and returns the pages that changed. */
function* judge(text: RawText, pages: Page[], suspects: number[], outcome: Outcome): Generator<undefined, Set<number>> {
  const changed = new Set<number>();
  const isLost = suspects.length > 0 ? lossJudge(text, textOfPages(pages)) : undefined;
  for (const line of suspects) {
    const index = Math.floor(line / PAGE_LINES);
    yield;
    if (!isLost?.(line)) continue;
    markLost(pages[index] as Page, line % PAGE_LINES);
    changed.add(index);
    outcome.lost++;
  }
  return changed;
}

export function* preview(request: PreviewRequest): Generator<PreviewReply | undefined> {
  const pages: Page[] = [];
  const written = new Map<string, string[]>();
  const suspects: number[] = [];
  const writer = new PageWriter((page) => pages.push(page));
  const outcome: Outcome = { rules: {}, profiles: [], lost: 0, outputLines: 0 };
  const batches = eventBatches(request);
  let sent = 0;
  let batch = batches.next();
  for (; !batch.done; batch = batches.next()) {
    for (const event of batch.value) {
      const { from, to, verdict, text } = event;
      writer.add(event);
      record(outcome, event);
      if (text !== "" && (verdict !== "kept" || to < from)) written.getOrInsert(event.rule, []).push(text);
      if (event.signal && !isShown(verdict)) for (let line = from; line <= to; line++) suspects.push(line - 1);
    }
    if (request.text.bytes.length > AT_ONCE)
      for (; sent < pages.length; sent++) yield { page: pages[sent] as Page, index: sent };
    yield;
  }
  outcome.profiles = batch.value;
  writer.end();
  if (
    pages
      .at(-1)
      ?.outputs.at(-1)
      ?.match(/[^\n]$/)
  )
    outcome.outputLines++;
  const changed = yield* judge(request.text, pages, suspects, outcome);
  for (const [index, page] of pages.entries()) if (index >= sent || changed.has(index)) yield { page, index };
  Object.assign(latest, { text: request.text, pages, written, fired: outcome.rules });
  yield { outcome, pages: pages.length };
}
