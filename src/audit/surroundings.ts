/**
 * What only the lines around one can tell about it. The guard decides as lines arrive and so keeps these when in doubt;
 * an audit has the whole text.
 */
import { withoutLabel } from "../engine/asides.ts";
import { indentOf } from "../engine/line.ts";
import { isLibraryLine, isPassing } from "../engine/signal.ts";

/** A text's lines by index, empty beyond its ends. */
export interface Lines {
  length: number;
  at(index: number): string;
}

const POINTER = /^[\s|│]*~*\^[~^]*\.{0,3}$/;
const GUTTER = /^\s*\d+ [-+|](?: |$)/;
const FRAME = /^\s*File "|: in \S+$/;
/** Whatever marks a line as a report, and not as a name that someone gave to a test. */
const REPORT = /FAIL|ERROR|[✗✘✖✕×❌●]|: |:$|^\W*\d|Error\b/;
const INCLUDE = /^\s*(?:In file included )?from \S+:\d+[,:]$/;
const SUMMARY = /^[A-Z][a-z]+(?: [a-z]+)+$/;
const NESTED_TITLES = 4;
const ADVICE_LINES = 8;
const INCLUDES = 30;

/** Quoted source has a pointer beneath it, a library's frame above it, or numbered lines beside it. */
export function isQuotedSource(lines: Lines, at: number): boolean {
  const [before, text, after] = [lines.at(at - 1), lines.at(at), lines.at(at + 1)];
  if (POINTER.test(after.trimEnd()) && !/:\d+:|^\s*(?:E {3})?\w*(?:[Ee]rror|ERROR)\b.*:/.test(text)) return true;
  if (FRAME.test(before) && isLibraryLine(before)) return indentOf(text) > indentOf(before);
  return /^\s+- /.test(text) && [before, after].some((line) => GUTTER.test(line));
}

/** Whether a line is one of the includes that lead to a compiler's note, and not to its error. */
export function leadsToNote(lines: Lines, at: number): boolean {
  let next = at;
  while (next < at + INCLUDES && INCLUDE.test(lines.at(next))) next++;
  return next > at && /: note: |^\s+\S+:\d+:\d+:$/.test(lines.at(next));
}

/** Whether a line goes on with a piece of advice, indented beneath it. */
export function continuesAdvice(lines: Lines, at: number): boolean {
  const indent = indentOf(lines.at(at));
  let first = at - 1;
  while (first > at - ADVICE_LINES && indentOf(lines.at(first)) >= indent) first--;
  return /^\s*= help: /.test(lines.at(first)) && indentOf(lines.at(first)) < indent;
}

/** Whether a line reads as a name, with a failed test indented beneath it. */
export function isSuiteTitle(lines: Lines, at: number): boolean {
  return titleOf(lines, at, (text) => /^\s+[✗✘✖✕×] /.test(text));
}

function titleOf(lines: Lines, at: number, isResult: (text: string) => boolean): boolean {
  if (REPORT.test(lines.at(at)) || indentOf(lines.at(at)) === 0) return false;
  for (let next = at + 1; next <= at + NESTED_TITLES; next++) {
    if (indentOf(lines.at(next)) <= indentOf(lines.at(next - 1))) return false;
    if (isResult(lines.at(next))) return true;
  }
  return false;
}

/** Whether a line is the name of a suite or a test, as the passing test beneath it shows. */
export function namesPassingTests(lines: Lines, at: number): boolean {
  const text = lines.at(at);
  if (!text.startsWith("# ")) return titleOf(lines, at, isPassing);
  return !REPORT.test(text) && /^ok \d/.test(lines.at(at + 1)) && !/^(?:# {2}|not ok)/.test(lines.at(at - 1));
}

export const Stretch = { none: 0, passingLog: 1, usage: 2, stepDefinition: 3, source: 4 } as const;

/** For each line, the kind of stretch that it lies in. */
export function stretchesIn(lines: Lines): Uint8Array {
  const stretches = new Uint8Array(lines.length);
  const readers = [passingLogs(stretches), listings(stretches), stepDefinitions(stretches), usages(stretches, lines)];
  for (let at = 0; at < lines.length; at++) {
    const text = lines.at(at);
    for (const read of readers) read(text, at);
  }
  return stretches;
}

type Reader = (text: string, at: number) => void;

/** What a Go test printed between its start, or its resumption, and a verdict other than `FAIL`. */
function passingLogs(stretches: Uint8Array): Reader {
  const logs = new Map<string, [from: number, to: number][]>();
  let log: [number, number] | undefined;
  return (text, at) => {
    const [, event, test] = /^\s*(?:===|---) (RUN|CONT|NAME|PAUSE|PASS|SKIP|FAIL):? +(\S+)/.exec(text) ?? [];
    if (test === undefined) {
      if (/^(?:FAIL|ok +)\t/.test(text)) logs.clear();
      else if (log) log[1] = at + 1;
      return;
    }
    log = text.startsWith("=") ? [at + 1, at + 1] : undefined;
    if (log) logs.getOrInsert(test, []).push(log);
    else {
      if (event !== "FAIL") for (const [from, to] of logs.get(test) ?? []) stretches.fill(Stretch.passingLog, from, to);
      logs.delete(test);
    }
  };
}

/** pytest lists a function down to the line that failed, which it marks. */
function listings(stretches: Uint8Array): Reader {
  let start = -1;
  return (text, at) => {
    if (start >= 0 && text.startsWith(">   ")) stretches.fill(Stretch.source, start, at);
    if (text !== "" && !text.startsWith("    ")) start = -1;
    else if (start < 0 && /^ {4}(?:@\w|(?:async )?def )/.test(text)) start = at;
  };
}

/** GitHub Actions prints a step's script and settings before it runs it. */
function stepDefinitions(stretches: Uint8Array): Reader {
  let start = -1;
  return (text, at) => {
    if (!text.startsWith("##[")) return;
    if (text === "##[endgroup]" && start >= 0) stretches.fill(Stretch.stepDefinition, start, at);
    start = text.startsWith("##[group]Run ") ? at : -1;
  };
}

/** A usage text that has a level before each line, with the summary above it. */
function usages(stretches: Uint8Array, lines: Lines): Reader {
  let label = "";
  return (text, at) => {
    if (label && (!text.startsWith(label) || /^code |^Run "/.test(withoutLabel(text)))) label = "";
    if (text.endsWith(" Usage:") && withoutLabel(text) === "Usage:") {
      label = text.slice(0, -" Usage:".length);
      const hasSummary = lines.at(at - 1).trim() === label && SUMMARY.test(withoutLabel(lines.at(at - 2)));
      if (hasSummary) stretches.fill(Stretch.usage, at - 2, at);
    }
    if (label) stretches[at] = Stretch.usage;
  };
}
