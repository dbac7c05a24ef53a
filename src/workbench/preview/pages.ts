import { CLOSING, isShown, type LineEvent, UNCLAIMED } from "../../engine/events.ts";

/** Why a line ended as it did. */
export type Cause = Pick<LineEvent, "verdict" | "rule" | "signal" | "overruled" | "touched">;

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
/** Rescued by the guard, or a fact that was lost. */
export const ALERT = 8;

export function isLoss({ signal, verdict }: Cause): boolean {
  return signal !== undefined && !isShown(verdict);
}

/** The rule of a line that only lost its colours, which is no change worth stopping at. */
export const ESCAPES = "terminal/escapes";

const UNTOUCHED: Cause = { verdict: "kept", rule: UNCLAIMED };

function sameCause(a: Cause, b: Cause): boolean {
  const alike = a.rule === b.rule && a.verdict === b.verdict && a.signal === b.signal && a.overruled === b.overruled;
  return alike && (a.touched === b.touched || String(a.touched) === String(b.touched));
}

/** Lays the engine's events beside the raw lines they cover. */
export class PageWriter {
  #causes: Cause[] = [];
  #outputs: string[] = [];
  /** Output that came before any line. */
  #preface = "";
  #previous = UNTOUCHED;

  constructor(readonly deliver: (page: Page) => void) {}

  add(event: LineEvent): void {
    if (event.to < event.from) this.#addNote(event);
    let rest = event.text;
    for (let line = event.from; line <= event.to; line++) {
      const cut = line === event.to ? 0 : rest.indexOf("\n") + 1;
      this.#addLine(event, cut === 0 ? rest : rest.slice(0, cut));
      rest = cut === 0 ? "" : rest.slice(cut);
    }
  }

  end(): void {
    if (this.#preface !== "") this.#addLine(UNTOUCHED, "");
    this.#close();
  }

  #addLine(cause: Cause, output: string): void {
    if (this.#outputs.length === PAGE_LINES) this.#close();
    this.#causes.push(cause);
    this.#outputs.push(this.#preface + output);
    this.#preface = "";
  }

  /** A summary follows the lines it stands for, but reads best beside the first of them. */
  #addNote({ text, rule }: LineEvent): void {
    let at = this.#outputs.length - 1;
    if (at < 0) {
      this.#preface += text;
      return;
    }
    const silent = (index: number): boolean => this.#outputs[index] === "";
    if (rule !== CLOSING) while (silent(at) && silent(at - 1)) at--;
    this.#outputs[at] += text;
  }

  #close(): void {
    const outputs = this.#outputs;
    if (outputs.length === 0) return;
    const page: Page = {
      flags: new Uint8Array(outputs.length),
      anyFlags: 0,
      causeOf: new Uint16Array(outputs.length),
      causes: [],
      outputs,
    };
    let known = -1;
    this.#causes.forEach((cause, at) => {
      const { verdict, rule, signal, overruled, touched } = cause;
      const continues = sameCause(cause, this.#previous);
      if (!continues || known < 0) known = page.causes.findIndex((other) => sameCause(other, cause));
      if (known < 0) known = page.causes.push({ verdict, rule, signal, overruled, touched }) - 1;
      const alert = overruled !== undefined || isLoss(cause);
      const speaks = outputs[at] !== "";
      page.causeOf[at] = known;
      page.flags[at] =
        (speaks ? SPEAKS : 0) |
        (speaks || alert || isShown(verdict) ? STANDS : 0) |
        (verdict !== "kept" && rule !== ESCAPES && !continues ? CHANGE : 0) |
        (alert ? ALERT : 0);
      page.anyFlags |= page.flags[at];
      this.#previous = cause;
    });
    this.#causes = [];
    this.#outputs = [];
    this.deliver(page);
  }
}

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
