/**
 * The words and forms that mark signal. Each pattern comes with its clues: a line can match only if it has one of those
 * words, or a character beyond ASCII. One pass over the line then spares most lines every pattern.
 * The patterns are literals, which the compiler turns into machine code, and all take linear time.
 */
import { SENSITIVE_CHANGE, SENSITIVE_WORDS } from "./changed-paths.ts";

export interface Form {
  says: "failure" | "warning" | "notice" | "total" | "value";
  /** Lower-case words, separated by spaces. `TypeError` has the words `type` and `error`. */
  clues: string;
  pattern: RegExp;
  /** It can also match by a character beyond ASCII. */
  foreign?: true;
}

// The lookarounds admit whole words only: no part of a path, a flag or a name, as in `src/error.rs` or `fail-fast`.
export const FORMS: readonly Form[] = [
  {
    says: "failure",
    clues: "error errors errore erro err fail fails failed failing failure failures fatal exception",
    pattern:
      /(?<![\w/\\@$-]|\w\.|::)(?:error[se]?|erro|err!|fail(?:s|ed|ing|ures?)?|fatal|exception)(?![\w/\\]|[.+-]\w|::)/i,
  },
  {
    says: "failure",
    clues: `crit critical emerg severe panic panicked traceback aborted aborting crash crashed killed denied refused
      rejected segfault seg unhandled uncaught assertion deadlock corrupt corrupted fehler fehlgeschlagen erreur`,
    pattern:
      /(?<![\w/\\@$-]|\w\.|::)(?:crit(?:ical)?|emerg|severe|panic(?:ked)?|traceback|abort(?:ed|ing)|crash(?:ed)?|killed|denied|refused|rejected|segfault|unhandled|uncaught|assertion|deadlock|corrupt(?:ed)?|fehler|fehlgeschlagen|erreur)(?![\w/\\]|[.+-]\w|::)/i,
  },
  {
    says: "failure",
    clues:
      "timed segmentation dumped memory space such not undefined race cannot can couldn unable exit exited invalid",
    pattern:
      /(?<![\w/\\@$-])(?:timed out|segmentation fault|core dumped|out of memory|no space left|no such file|not (?:found|ok|permitted)|(?:is|are) invalid|undefined (?:reference|symbol)|data race|cannot|can't|could not|couldn't|unable to|exit(?:ed with)? (?:code|status) [1-9]\d*)(?![\w/\\])/i,
  },
  {
    says: "failure",
    clues: "error exception conflict err enoent eacces econnreset econnrefused sigsegv sigabrt sigkill sigbus",
    pattern:
      /[a-z](?:Error|Exception)(?::|$| \[)|\bFailure\/Error:|\b(?:CONFLICT|ERR(?:_[A-Z_]+)?|E(?:NOENT|ACCES|CONNRESET|CONNREFUSED)|SIG(?:SEGV|ABRT|KILL|BUS))\b/,
  },
  {
    says: "failure",
    clues: "",
    foreign: true,
    pattern: /[✗✘✖✕❌]|^(?:\s*×|\s+●) |エラー|失敗|错误|錯誤|失败|오류|실패|ошибка|échec/i,
  },
  { says: "failure", clues: "level", pattern: /"level": ?[56]0\b/ },
  { says: "failure", clues: "http", pattern: /\bHTTP\/[\d.]+"? 5\d\d\b/ },
  { says: "failure", clues: "caused difference", pattern: /^\s*(?:Caused by:|Difference \(- actual)/ },
  {
    says: "warning",
    clues: "warn warning warnings warnung avertissement",
    pattern: /(?<![\w/\\@$-]|\w\.|::)(?:warn(?:ings?|ung)?|avertissement)(?![\w/\\]|[.+-]\w|::)/i,
  },
  { says: "warning", clues: "warning", foreign: true, pattern: /[a-z]Warning:|⚠|警告|경고/ },
  { says: "warning", clues: "level", pattern: /"level": ?40\b/ },
  {
    says: "notice",
    clues: "deprecated deprecation breaking vulnerable vulnerability vulnerabilities cve ghsa rustsec security life",
    pattern:
      /\bdeprecat(?:ed|ion)(?:warning)?\b(?![/\\]|[.-]\w)|\bbreaking[ -]change|\bvulnerab(?:le|ility|ilities)\b|\b(?:CVE|GHSA|RUSTSEC)-\w|\bsecurity (?:advisor|notice|issue)|\bend[ -]of[ -]life\b/i,
  },
  { says: "notice", clues: SENSITIVE_WORDS, pattern: SENSITIVE_CHANGE },
  {
    says: "total",
    clues: `pass passed passing fail failed failing failure failures example examples assertions problem problems error errors warning
      warnings ran run success`,
    pattern:
      /\d (?:tests? |specs? )?(?:pass(?:ed|ing)?|fail(?:ed|ing|ures?)?|examples?|assertions(?!\/)|problems?|errors?|warnings?)\b|\bRan \d+ test|\bTests run: \d|\bBUILD SUCCESS\b|% tests passed\b/,
  },
  {
    says: "value",
    clues: "expected received actual got want wanted left right go",
    pattern: /^\s*(?:[-+] )?(?:expected|received|actual|got|want|wanted|left|right)(?: \w+)? ?[:=]|_test\.go:\d+: /i,
  },
];

/** The forms that a line's start gives away, which are cheap enough to try on every line. */
export const OPENINGS: Readonly<Record<"failure" | "total" | "diagnostic" | "value" | "any", RegExp>> = {
  failure: /^(?:\s*\*\*\* |[EF]\d{4} \d\d:)/,
  total: /^(?:\s*[#ℹ] (?:tests|pass|fail) \d|OK(?: \(|$))/,
  /** A compiler's or linter's `path:line:column: message`. */
  diagnostic: /^[^\s:(]+\.\w+(?::\d+:\d+(?::|(?= lint\/))|\(\d+,\d+\):) (?!note|help)\S/,
  /** pytest's explanation, a linter's `line:column` row under a file's name, and a place behind an arrow. */
  value: /^(?:E {3}| +\d+:\d+ +[A-Za-z]| +--> \S+:\d+:\d+$)/,
  /** Every line that one of the above matches. */
  any: /^(?:\s*[*#ℹ]|[EF][\d ]|OK| +(?:\d+:|-->)|[^\s:(.]*\.[^\s:(]*[:(]\d)/,
};

const SLOTS = 4096;
const MIX = 0x9e3779b1;

/** For each slot of word hashes, the forms that have a clue in it, as bits. */
const FORMS_BY_SLOT = new Uint16Array(SLOTS);
let foreignForms = 0;
for (const [index, { clues, foreign }] of FORMS.entries()) {
  if (foreign) foreignForms |= 1 << index;
  let hash = 0;
  for (let at = 0; at <= clues.length; at++) {
    const code = clues.charCodeAt(at);
    if (code > 32) hash = (hash * 33 + code) | 0;
    else if (hash !== 0) {
      FORMS_BY_SLOT[Math.imul(hash, MIX) >>> 20] =
        (FORMS_BY_SLOT[Math.imul(hash, MIX) >>> 20] as number) | (1 << index);
      hash = 0;
    }
  }
}

/** The forms that a line has a clue of, as one bit for each in `FORMS`. */
export function cluesIn(text: string): number {
  const { length } = text;
  let forms = 0;
  for (let at = 0; at < length;) {
    let code = text.charCodeAt(at);
    if (code < 65) {
      at++;
      continue;
    }
    let hash = 0;
    // A word is some capitals and then some small letters.
    for (; code >= 65 && code <= 90; code = ++at < length ? text.charCodeAt(at) : 0)
      hash = (Math.imul(hash, 33) + code + 32) | 0;
    for (; code >= 97 && code <= 122; code = ++at < length ? text.charCodeAt(at) : 0)
      hash = (Math.imul(hash, 33) + code) | 0;
    if (code > 127) forms |= foreignForms;
    if (code < 65 || code > 90) at++;
    if (hash !== 0) forms |= FORMS_BY_SLOT[Math.imul(hash, MIX) >>> 20] ?? 0;
  }
  return forms;
}
