/** Recognises the lines that go with a failure or a warning and state no fact of it, whatever words they use. */
import { isLibraryLine } from "./signal.ts";

/** The level that npm, Maven and others put before every line of a report. */
const LABEL = /^\s*(?:npm (?:error|ERR!|warn|WARN)(?: gyp ERR!(?: stack)?)?|\[(?:error|warn(?:ing)?)\])(?: |$)/i;

/** It announces a report. */
const TITLE =
  /^\W*(?:(?:summary of (?:all )?)?(?:failures?|errors|fail(?:ed|ing) (?:tests|suites|examples)(?: \d+)?)|\d+ tests? failed:|errors +files|console|traceback(?: \(most recent call last\))?|message:|stack(?: ?trace)?:|E)\W*$|^\W*$/i;

/** Code behind a gutter of line numbers. */
const NUMBERED_SOURCE = /^\s*[>❯]? ?\d[\d ]*[|│]|^\s*\d+ [-+] /;

/** It says how to learn more, or what to try. */
const ADVICE =
  /^\s*(?:= )?(?:note|help|hint):|^(?:\S+:\d+: note: |\W*)(?:For (?:more|further|a full|lists? of) |To see |Please refer |See https?:|Re-run |Check your |Run ["`']\S+ (?:--)?help|A complete log |\[Help \d|https?:\/\/\S+ -- )|^\s*(?:E +)?(?:\.\.\.Full output|Use -v)|\b(?:has|have) detailed (?:explanations|information)|\bis reported only once\b|\bRecompile with -|\bresume the build with\b/i;

/** What a test runner notes of every failure alike, and a nested tool's log at a low level. */
const BOOKKEEPING =
  /^\s*(?:duration_ms: [\d.]+|type: '(?:test|suite)'|failureType: '(?:testCodeFailure|subtestsFailed)'|code: 'ERR_(?:ASSERTION|TEST_FAILURE)',?|stack: \|-|signal: ~|\[ *\d+%\])$|^gyp (?:info|http|verb) /;

/** A line without its level. */
export function withoutLabel(text: string): string {
  return text.replace(LABEL, "");
}

/** Whether a line is a title, numbered source, advice, bookkeeping, or a frame or a note within a library. */
export function isAside(text: string): boolean {
  const said = withoutLabel(text);
  if (TITLE.test(said)) return !/[^\0-\x7f\u2500-\u25ff⎯]/.test(said);
  if (NUMBERED_SOURCE.test(said) || ADVICE.test(said) || BOOKKEEPING.test(said)) return true;
  return (
    /^\s*(?:at |❯ |--> |#\d+ |(?:In file included )?from )|^\s*\S+:\d+:(?: note: |$)/.test(said) && isLibraryLine(said)
  );
}
