/** The one judgement of which lines carry facts, for the guard, the audit and drafted rules. All of it is linear. */
import type { SignalKind } from "./events.ts";
import { indentOf } from "./line.ts";
import { cluesIn, FORMS, type Form, OPENINGS } from "./signal-words.ts";

/** A test that passed, began or was not run, by how its line starts or ends; its name may hold any word. */
const PASSING_START =
  /^\s*(?:[✓✔√☑○↓◯] |ok(?: \d|$)|PASS(?:ED)?\b|SKIP\b|--- (?:PASS|SKIP)|=== [A-Z]+ |\[ +OK +\]|\[ RUN +\]|\((?:pass|skip|todo)\) |# Subtest: |Start +\d+: |Passed |not ok .*# TODO|(?:# +)?Failed \(TODO\) |\[gw\d+\] \[ *\d+%\] PASSED)/;
const PASSING_END =
  /\.\.\. (?:ok|OK|ignored|expected failure|skipped.{0,200})$|\w:PASS$|, Failures: 0, Errors: 0, .{0,80} in [\w.$]+$| {2}PASS \([\d.]+s\)$| (?:PASSED|XFAIL|SKIPPED)(?: +\[ *\d+%\])?$| s = \.$|\.\. +Passed +[\d.]+ sec$/;

/** Mentions of failure that say there is none. */
const ALL_CLEAR =
  /\b(?:0|no|zero|without) (?:\w+ )?(?:errors?|fail\w*|warnings?)|(?:errors?|fail\w*|warnings?|exception|rejected)"? ?[:=] ?(?:0(?![\w.])|null\b|nil\b|false\b|none\b|""|\[\])|^[#ℹ] fail 0|\bFailures listed here are expected|\bmemory error detector/gi;

/** It may use a failure's words and reports none: a build's probe for a feature, a frame, a title over a test's log. */
const NO_REPORT =
  /^(?:-- (?:Looking for|Performing Test|Check size of) .* - (?:not found|[Ff]ailed)$|checking (?:for|whether|if) .*\.\.\. (?:no|not found)$|\s+(?:at|❯) [\w.$<>]+(?: \[as \w+\])? \(?[^\s()]+:\d+:\d+\)?$|panic\(\{0x|\s*● Console$|Expected Fail: +\d)/;

/** What a logger puts before each line: times, a level, tags in brackets. */
const TAGS = /^(?:(?:\[[^\]\s][^\]]{0,40}\]|\d{2,4}[-/:][\d:.,TZ/+-]{5,32}|(?:INFO|DEBUG|TRACE|WARN|ERROR)\b:?) ){1,4}/;

export function isPassing(text: string): boolean {
  return text.endsWith("... ok") || PASSING_START.test(text) || PASSING_END.test(text);
}

/** Where in the text the first of the clued forms that says `what` stands, or -1. */
function search(text: string, what: Form["says"], clues: number): number {
  let first = -1;
  for (let index = 0; clues >> index !== 0; index++) {
    const form = FORMS[index] as Form;
    const at = (clues >> index) & 1 && form.says === what ? text.search(form.pattern) : -1;
    if (at >= 0 && (first < 0 || at < first)) first = at;
  }
  return first;
}

function matchesAny(text: string, clues: number): boolean {
  for (let index = 0; clues >> index !== 0; index++) {
    if ((clues >> index) & 1 && (FORMS[index] as Form).pattern.test(text)) return true;
  }
  return OPENINGS.any.test(text);
}

/** What a line says, taken alone. */
export function signalOf(text: string): SignalKind | undefined {
  const clues = cluesIn(text);
  if (!matchesAny(text, clues) || isPassing(text) || isPassing(text.replace(TAGS, ""))) return undefined;
  if (NO_REPORT.test(text)) return undefined;
  const said = text.replace(ALL_CLEAR, "");
  const failsAt = OPENINGS.failure.test(said) ? 0 : search(said, "failure", clues);
  const warnsAt = search(said, "warning", clues);
  // A warning may well say what cannot be done; the word that comes first gives the level.
  if (failsAt >= 0 && (warnsAt < 0 || failsAt < warnsAt)) return "failure";
  if (search(text, "total", clues) >= 0 || OPENINGS.total.test(text)) return failsAt >= 0 ? "failure" : "total";
  if (search(text, "notice", clues) >= 0) return "notice";
  if (warnsAt >= 0) return "warning";
  if (OPENINGS.diagnostic.test(text)) return "failure";
  return search(text, "value", clues) >= 0 || OPENINGS.value.test(text) ? "detail" : undefined;
}

/** Whether a line says anything. Quick for the most common line of a long run. */
export function hasSignal(text: string): boolean {
  return !text.endsWith("... ok") && signalOf(text) !== undefined;
}

const PLACE = /\.[A-Za-z]\w{0,5}(?::\d|\(\d+,\d|", line \d| line \d| on line \d)/;
const LIBRARY =
  /node_modules|node:|\(internal\/|(?:site|dist)-packages|\/lib\/python|<frozen |\/rustc\/|\.cargo\/registry|\/go\/(?:src|pkg)\/|\/gems\/|\bvendor\/|\/usr\/(?:lib|share|include)\/|\/include\/(?:[\w-]+\/)?c\+\+\/|\(ext:|\/libsanitizer\/|\b__libc_start|\b_testmain\.go|\bat (?:javax?|jdk|sun|kotlin|com\.fasterxml|org\.(?:junit|gradle|codehaus|eclipse\.aether|springframework|apache\.maven))\./;

/** Whether a line points into a dependency or the runtime. */
export function isLibraryLine(text: string): boolean {
  return LIBRARY.test(text);
}

/** Whether a line names a place in the project's own code. */
export function hasProjectPlace(text: string): boolean {
  return PLACE.test(text) && !LIBRARY.test(text);
}

/** Dates, times of day, durations and rates: what differs between two runs of one thing. */
export const CLOCK =
  /\d{4}[-/]\d\d[-/]\d\d(?:T(?=\d))?|(?<![\d:])\d\d?:\d\d:\d\d(?:[.,]\d+)?Z?|(?<![\w.])(?:\d+(?:\.\d+)? ?(?:[nµum]?s|secs?|seconds?|min|[kKMG]i?B\/s)|1[5-9]\d{8}(?:\d{3}|\.\d+)?)(?!\w)/g;

/** A line without its timings and spacing. Two lines of the same essence state the same fact. */
export function essenceOf(text: string): string {
  return text.replace(CLOCK, "").replace(/\s+/g, " ").trim();
}

const WORD = /[\p{L}\p{N}_]+/gu;

/** Whether `after` still has every word and number of `before`, timings and percentages aside. */
export function keepsFacts(before: string, after: string): boolean {
  const present = new Set(after.match(WORD));
  return (
    before
      .replace(CLOCK, "")
      .replace(/\[ *\d+%\]/, "")
      .match(WORD) ?? []
  ).every((word) => present.has(word));
}

/** How far below a failure its values and places are looked for. */
const REACH = 40;
const MESSAGE_LINES = 12;
const PLACES = 5;
const NEW_RECORD = /^(?:\W?(?:\d{4}[-/]\d\d|INFO\b|DEBUG\b|TRACE\b)|(?:[^\s+-].{0,48})?\d\d:\d\d:\d\d|\{")/;
/** A line of a diff, and no rule, option or status line of CMake. */
const CHANGED = /^(?!-- [A-Z])\s*[-+](?![-+=]{2}).*\w/;
/** Cargo goes on to another program, with an indent that would make it a part of the message. */
const NEXT_STEP = /^ {3,5}(?:Running|Compiling|Checking|Doc-tests) \S/;
/** A linter's row, and the name of the file that its next rows belong to. */
const ROW = /^ +\d+:\d+ /;
const FILE_HEADING = /^[^\s:]+\.\w+$/;
/** A compiler says what is wrong beside the mark under the source. */
const LABELLED_POINTER = /^ +\|[ |_]*\^+ (?![A-Z]+\d+$)[^\s-]/;
/** The place of a finding, and the headline with a rule's code that stands above the next one. */
const ARROW = /^ *--> /;
const FINDING = /^[A-Z]{1,5}\d{3,4} \S/;
/** Quoted source, advice and frames: the line that is wrong is named elsewhere. */
const ASIDE = /^(?:[>❯]? ?\d* *[|│]|= |(?:help|note|hint)\b|at |from |File "|\d+: |\.\.\. \d+ more|\W*$)/;

/** Whether a line starts a record of a log: it has a time or a level near its start. */
export function isLogRecord(text: string): boolean {
  return NEW_RECORD.test(text);
}

/** Reads lines in order, and so also knows the message, values and places that stand below a failure. */
export class SignalReader {
  #reach = 0;
  #places = 0;
  #messageLines = 0;
  #indent = 0;
  #isInRows = false;
  /** For how many more lines a linter's next finding is looked for. */
  #findings = 0;

  /** Whether the lines that follow may be a failure's details. */
  get isBelowFailure(): boolean {
    return this.#reach > 0;
  }

  /** Whether each line that follows will be judged by itself. */
  get isAtRest(): boolean {
    return this.#reach === 0 && this.#findings === 0;
  }

  read(text: string): SignalKind | undefined {
    const kind = signalOf(text);
    if (kind === "failure" || kind === "warning" || (kind === "notice" && text.startsWith("warning"))) {
      this.#isInRows = ROW.test(text);
      this.#reach = kind === "failure" ? REACH : 2;
      this.#places = PLACES;
      this.#messageLines = kind === "failure" ? MESSAGE_LINES : 0;
      this.#indent = text.endsWith(":") && indentOf(text) === 0 ? -1 : indentOf(text.replace(TAGS, ""));
    } else if (kind === "detail" && ARROW.test(text)) this.#findings = REACH;
    else if (this.#findings > 0 && this.#findings-- > 0 && FINDING.test(text)) return "detail";
    else if (this.#reach > 0) {
      this.#reach--;
      if (kind || !this.#isDetail(text)) return kind;
      // A long diff is a detail to its end.
      if (CHANGED.test(text)) this.#reach = Math.max(this.#reach, MESSAGE_LINES);
      return "detail";
    }
    return kind;
  }

  #isDetail(line: string): boolean {
    // A script that logs another tool's report tags each of its lines; spaces that only align a level are fewer.
    const body = line.replace(TAGS, "");
    if (body !== line && signalOf(body) === "detail") return true;
    const text = /^(?: {2}|\t)/.test(body) ? body : line;
    if (isPassing(text) || isLogRecord(text) || NEXT_STEP.test(text)) {
      this.#reach = 0;
      return false;
    }
    if (this.#isInRows ? FILE_HEADING.test(text) : LABELLED_POINTER.test(text)) return true;
    // A message may begin after one blank line.
    if (this.#reach === REACH - 1 && this.#indent > 0 && text.trim() === "") return false;
    const inMessage = this.#messageLines-- > 0 && text.trim() !== "" && indentOf(text) > this.#indent;
    if (!inMessage) this.#messageLines = 0;
    // After a colon, one line is the message whatever its indent.
    this.#indent = Math.max(this.#indent, 0);
    if (PLACE.test(text)) return !LIBRARY.test(text) && this.#places-- > 0;
    return (inMessage && !ASIDE.test(text.trimStart())) || CHANGED.test(text);
  }
}
