import type { LineEvent } from "../../engine/events.ts";

export interface JudgedEvent extends LineEvent {
  /** Its facts are nowhere in the output. Runs of minor losses collapse like any others. */
  lost?: "major" | "minor";
  reason?: string;
}

/** Why a line ended as it did. */
export type Cause = Omit<JudgedEvent, "from" | "to" | "text">;

/** The results of `PAGE_LINES` raw lines. A newer page replaces an older one in place, so edits never blank the panes. */
export interface Page {
  flags: Uint8Array;
  /** The flags that any of its lines has. */
  anyFlags: number;
  /** For each line, an index into `causes`. */
  causeOf: Uint16Array;
  causes: Cause[];
  /** The output that stands beside each line. */
  outputs: string[];
}

export const PAGE_LINES = 2048;

/** The line has output beside it. */
export const SPEAKS = 1;
/** Anything but a removed line with nothing beside it. Runs of the latter collapse. */
export const STANDS = 2;
/** The first of a run of lines that one rule changed. */
export const CHANGE = 4;
/** The first of a run of lines that the guard rescued or that were lost. */
export const ALERT = 8;

/** The rule of a line that only lost its colours, which is no change worth stopping at. */
export const ESCAPES = "terminal/escapes";

export interface LineResult {
  cause: Cause;
  output: string;
  flags: number;
}

/** What became of a line, counted from 0; nothing until the engine has reached it. */
export function resultAt(pages: readonly Page[], line: number): LineResult | undefined {
  const page = pages[Math.floor(line / PAGE_LINES)];
  const at = line % PAGE_LINES;
  const cause = page?.causes[page.causeOf[at] ?? -1];
  return page && cause && { cause, output: page.outputs[at] ?? "", flags: page.flags[at] ?? 0 };
}

export function coveredLines(pages: readonly Page[]): number {
  return Math.max(0, pages.length - 1) * PAGE_LINES + (pages.at(-1)?.flags.length ?? 0);
}

/** The nearest line at or beyond `from` that has `flag`, or -1. */
export function findFlag(pages: readonly Page[], from: number, step: 1 | -1, flag: number): number {
  const first = Math.floor(from / PAGE_LINES);
  for (let index = first; pages[index]; index += step) {
    const { flags, anyFlags } = pages[index] as Page;
    if (!(anyFlags & flag)) continue;
    const edge = step > 0 ? 0 : flags.length - 1;
    for (let at = index === first ? from % PAGE_LINES : edge; at >= 0 && at < flags.length; at += step) {
      if ((flags[at] as number) & flag) return index * PAGE_LINES + at;
    }
  }
  return -1;
}

/** The first line at or after `from` with a cause that passes `test`, or -1. */
export function findCause(pages: readonly Page[], from: number, test: (cause: Cause) => boolean): number {
  const first = Math.floor(from / PAGE_LINES);
  for (let index = first; pages[index]; index++) {
    const { causes, causeOf } = pages[index] as Page;
    const passing = causes.map(test);
    if (!passing.includes(true)) continue;
    const at = causeOf.findIndex(
      (cause, line) => passing[cause] === true && (index > first || line >= from % PAGE_LINES),
    );
    if (at >= 0) return index * PAGE_LINES + at;
  }
  return -1;
}

/** Whether a rule is one of the engine's own rather than a profile's. */
export function isLayerRule(rule: string): boolean {
  return /^(?:terminal|repetition|templates|guard|winnow)\//.test(rule);
}

/** The whole output. */
export function textOfPages(pages: readonly Page[]): string {
  return pages.map(({ outputs }) => outputs.join("")).join("");
}
