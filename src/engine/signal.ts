/** The one judgement of which lines carry facts, for the guard, the audit and drafted rules. All of it is linear. */
import type { SignalKind } from "./events.ts";
import { indentOf } from "./line.ts";

function anyOf(alternatives: RegExp[], flags = ""): RegExp {
  return new RegExp(alternatives.map(({ source }) => source).join("|"), flags);
}

/** Whole words only: not a part of a path, a flag or an identifier, as in `src/error.rs` or `fail-fast`. */
function words(list: RegExp): RegExp {
  return new RegExp(`(?<![\\w/\\\\@$-]|\\w\\.|::)(?:${list.source})(?![\\w/\\\\]|[.+-]\\w|::)`);
}

/** A test that passed, began or was not run; its name may hold any word. */
const PASSING = anyOf([
  /^\s*(?:[✓✔√☑○↓◯] |ok(?: \d|$)|PASS(?:ED)?\b|SKIP\b|--- (?:PASS|SKIP)|=== [A-Z]+ |\[ +OK +\]|\[ RUN +\])/,
  /^\s*(?:\((?:pass|skip|todo)\) |# Subtest: |Start +\d+: |Passed |not ok .*# TODO|\[gw\d+\] \[ *\d+%\] PASSED)/,
  /\.\.\. (?:ok|OK|ignored|skipped.{0,200})$| (?:PASSED|XFAIL|SKIPPED)(?: +\[ *\d+%\])?$| s = \.$|\.\. +Passed +[\d.]+ sec$/,
]);

const FAILURE = anyOf(
  [
    words(/errors?|err!|fail(?:s|ed|ing|ures?)?|fatal|crit|critical|emerg|severe|panic(?:ked)?|exception|traceback/),
    words(/abort(?:ed|ing)|crash(?:ed)?|killed|denied|refused|rejected|timed out|segfault|segmentation fault/),
    words(/core dumped|out of memory|no space left|no such file|not found|undefined (?:reference|symbol)|data race/),
    words(/cannot|can't|could not|couldn't|unable to|not ok|unhandled|uncaught|assertion|deadlock|corrupt(?:ed)?/),
    words(/fehler|fehlgeschlagen|erreur|errore|erro|exit(?:ed with)? (?:code|status) [1-9]\d*/),
    /[✗✘✖✕❌]|^\s*× |エラー|失敗|错误|錯誤|失败|오류|실패|ошибка|échec|"level": ?[56]0\b|HTTP\/[\d.]+"? 5\d\d\b/,
  ],
  "i",
);
const FAILURE_EXACT = anyOf([
  /[a-z](?:Error|Exception)(?::|$| \[)|\bCONFLICT\b|\bERR(?:_[A-Z]|\b)|\bE(?:NOENT|ACCES|CONNRESET|CONNREFUSED)\b/,
  /\bSIG(?:SEGV|ABRT|KILL|BUS)\b|^\s*(?:Caused by:|● |\*\*\* )|^[EF]\d{4} \d\d:/,
]);
const WARNING = anyOf([words(/warn(?:ings?)?|warnung|avertissement/), /[a-z]warning:|⚠|警告|경고|"level": ?40\b/], "i");
const NOTICE =
  /deprecat(?:ed|ion)\b(?![/\\]|[.-]\w)|breaking[ -]change|vulnerab|\b(?:CVE|GHSA|RUSTSEC)-\w|security (?:advisor|notice|issue)|end.of.life/i;
const TOTAL = anyOf([
  /\d (?:tests? |specs? )?(?:passed|passing|failed|failing|pass|fail|examples?|assertions|problems?|errors?|warnings?)\b/,
  /\bRan \d+ tests?|\bTests run: \d|^\s*[#ℹ] (?:tests|pass|fail) \d|\bBUILD SUCCESS|% tests passed|^OK(?: \(|$)/,
]);
const VALUE =
  /^\s*(?:[-+] )?(?:(?:expected|received|actual|got|want|wanted|left|right)(?: \w+)? ?[:=]|E {3})|_test\.go:\d+: /i;
/** A compiler's or linter's line: `path:line:column: message`. */
const DIAGNOSTIC = /^[^\s:]+\.\w+(?::\d+:\d+:|\(\d+,\d+\):) (?!note|help)\S/;

/** Mentions of failure that say there is none. */
const ALL_CLEAR =
  /\b(?:0|no|zero|without) (?:\w+ )?(?:errors?|fail\w*|warnings?)|(?:errors?|fail\w*|warnings?|exception|rejected)"? ?[:=] ?(?:0(?![\w.])|null\b|nil\b|false\b|none\b|""|\[\])|^[#ℹ] fail 0/gi;

/** Every signal line holds one of these, and most other lines none; one cheap test spares them all the rest. */
const SUSPECT =
  /err|fail|fata|crit|emerg|sever|pani|excep|traceb|abor|crash|kill|denie|refus|reject|timed|fault|dump|memory|no s|not|undefined|race|can't|couldn|unable|unhan|uncau|assert|deadl|corrup|fehl|exit|warn|avert|deprec|breaking|vulner|cve-|ghsa|rustsec|securit|life|pass|exampl|probl|test|succe|confl|enoent|eacces|econn|sig[sakb]|caused|expect|receiv|actual|got|want|left|right|\*\*\*|level": ?[456]|\d"? 5\d\d|:\d+: |\): |^ok|^\s*E |^[EF]\d|[^\0-\x7f]/i;

export function isPassing(text: string): boolean {
  return PASSING.test(text);
}

/** What a line says, taken alone. */
export function signalOf(text: string): SignalKind | undefined {
  if (!SUSPECT.test(text) || PASSING.test(text)) return undefined;
  const fails = (said: string): boolean => FAILURE.test(said) || FAILURE_EXACT.test(said);
  const alarming = fails(text) || WARNING.test(text);
  const said = alarming ? text.replace(ALL_CLEAR, "") : "";
  // A warning may well say what cannot be done; the word that comes first gives the level.
  const warnsAt = said.search(WARNING);
  if (alarming && fails(warnsAt < 0 ? said : said.slice(0, warnsAt))) return "failure";
  if (TOTAL.test(text)) return fails(said) ? "failure" : "total";
  if (NOTICE.test(text)) return "notice";
  if (warnsAt >= 0) return "warning";
  if (DIAGNOSTIC.test(text)) return "failure";
  return VALUE.test(text) ? "detail" : undefined;
}

const PLACE = /\.[A-Za-z]\w{0,5}(?::\d|\(\d+,\d|", line \d| line \d| on line \d)/;
const LIBRARY =
  /node_modules|node:|\(internal\/|(?:site|dist)-packages|\/lib\/python|<frozen |\/rustc\/|\.cargo\/registry|\/go\/(?:src|pkg)\/|\/gems\/|\bvendor\/|\/usr\/(?:lib|share|include)\/|\bat (?:java|jdk|sun|org\.junit|org\.apache\.maven)\./;

/** Whether a line names a place in the project's own code. */
export function hasProjectPlace(text: string): boolean {
  return PLACE.test(text) && !LIBRARY.test(text);
}

/** Dates, times of day, durations and rates: what differs between two runs of one thing. */
export const CLOCK = anyOf(
  [
    /\d{4}[-/]\d\d[-/]\d\d(?:T(?=\d))?|(?<![\d:])\d\d?:\d\d:\d\d(?:[.,]\d+)?Z?/,
    /(?<![\w.])(?:\d+(?:\.\d+)? ?(?:[nµum]?s|secs?|seconds?|min|[kKMG]i?B\/s)|1\d{9}(?:\d{3}|\.\d+)?)(?!\w)/,
  ],
  "g",
);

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
const CHANGED = /^\s*[-+](?![-+=]{2}).*\w/;
/** Quoted source, advice and frames: the line that is wrong is named elsewhere. */
const ASIDE = /^\s*(?:[>❯]? ?\d* *[|│]|= |(?:help|note|hint)\b|at |from |File "|\d+: |\.\.\. \d+ more|\W*$)/;

/** Reads lines in order, and so also knows the message, values and places that stand below a failure. */
export class SignalReader {
  #reach = 0;
  #places = 0;
  #messageLines = 0;
  #indent = 0;

  /** Whether the lines that follow may be a failure's details. */
  get isBelowFailure(): boolean {
    return this.#reach > 0;
  }

  read(text: string): SignalKind | undefined {
    const kind = signalOf(text);
    if (kind === "failure" || kind === "warning") {
      this.#reach = kind === "failure" ? REACH : 2;
      this.#places = PLACES;
      this.#messageLines = kind === "failure" ? MESSAGE_LINES : 0;
      this.#indent = text.endsWith(":") && indentOf(text) === 0 ? -1 : indentOf(text);
    } else if (this.#reach > 0) {
      this.#reach--;
      if (kind || !this.#isDetail(text)) return kind;
      // A long diff is a detail to its end.
      if (CHANGED.test(text)) this.#reach = Math.max(this.#reach, MESSAGE_LINES);
      return "detail";
    }
    return kind;
  }

  #isDetail(text: string): boolean {
    if (PASSING.test(text) || NEW_RECORD.test(text)) {
      this.#reach = 0;
      return false;
    }
    const inMessage = this.#messageLines-- > 0 && text.trim() !== "" && indentOf(text) > this.#indent;
    if (!inMessage) this.#messageLines = 0;
    // After a colon, one line is the message whatever its indent.
    this.#indent = Math.max(this.#indent, 0);
    if (PLACE.test(text)) return !LIBRARY.test(text) && this.#places-- > 0;
    return (inMessage && !ASIDE.test(text)) || CHANGED.test(text);
  }
}
