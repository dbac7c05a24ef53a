/** Tools report a failure several times: as it happens, in full, in a list, in totals, and again from each caller. */
import { isPassing, SignalReader, signalOf } from "../engine/signal.ts";
import { steadyText } from "./likeness.ts";
import type { Rewordings } from "./rewording.ts";
import { isSuiteTitle, type Lines } from "./surroundings.ts";
import { unwrapped } from "./wrappers.ts";

/** A line that names a failed test. The group is the name, and perhaps a message after it. */
const VERDICTS = [
  /^(?:\[gw\d+\] \[ ?\d+%\] )?(?:[✗✘✖✕×] (?:\[fail\]: |\d+ )?|(?:--- )?(?:FAIL(?:ED)?|ERROR):? )(.+?)(?: \((?:retry #\d+)?\))*$/,
  /^(?:test )?(.+?)(?: - should panic)? (?:\.\.\. )?(?:FAIL(?:ED)?|ERROR)(?: \(\)| \[ ?\d+%\])?$/,
];
const HOW_IT_FAILED = /^(?:(?:Error thrown in|Rejected promise returned by) test|Test timeout exceeded)$/;
/** A count of failures among totals. */
const FAILED_TOTAL = /(?<![\w.:-])([1-9]\d*) (?:tests? )?(?:fail(?:ed|ing|ures?)|errors?)\b(?!:? ?\w*[a-z]{3} [a-z])/i;
/** It says that something failed, and not what. */
const BARE_VERDICT = /^(?:FAIL(?:ED)?|exit status 1|Errors? while running \w+)$/;
/** An outer `make` passes on the status of an inner one. */
const PASSED_UP = /^g?make(?:\[\d+\])?: (?:\*\*\* \[.*\] Error 2|Target '.*' not remade because of errors\.)$/;
const MAKE_ERROR = /^g?make(?:\[\d+\])?: \*\*\* /;
const PLACE_ONLY = /^(?:\d+ )?(\S+\.\w+:\d+)$/;

const PLACES_TRIED = 12;
/** How far a test's name may stand from the first words of its report. */
const REPORT_START = 6;
const LONGEST_NAME = 16;
const CALLERS = 8;
const LONGEST = 1000;

function failedIn(totals: string): number {
  return Number(FAILED_TOTAL.exec(totals)?.[1]);
}

/** Tells whether the failure on a lost raw line is still reported by the compressed text in other words. */
export class Restatements {
  #showsFailure: boolean | undefined;
  #closing: { at: number; text: string } | undefined;

  constructor(
    private readonly raw: Lines,
    private readonly shown: Rewordings,
  ) {}

  covers(at: number): boolean {
    const line = this.raw.at(at);
    if (line.length > LONGEST) return false;
    const text = steadyText(line);
    if (BARE_VERDICT.test(text)) return this.#anyFailureShown();
    if (PASSED_UP.test(text)) return this.#isCauseShown(at);
    const place = PLACE_ONLY.exec(text)?.[1];
    if (place) return this.shown.linesWith(place, PLACES_TRIED).length > 0;
    if (/\bFAIL|^ERROR /.test(text) && this.shown.isRestated(text)) return true;
    const name = VERDICTS.map((verdict) => verdict.exec(text)?.[1]).find(Boolean);
    if (name && this.#isReported(name)) return true;
    if (text.includes("[fail]: ") && name && this.#isReportedWithMessage(name)) return true;
    // pytest's summary repeats an explanation, indented and without its `E`.
    if (line.startsWith("  ") && this.shown.linesWith(`E ${text}`, PLACES_TRIED).length > 0) return true;
    const isName = /^\s*failures:$/.test(this.raw.at(at - 1)) || isSuiteTitle(this.raw, at);
    if (isName && this.#isReported(text)) return true;
    return this.#isShownInParts(text) || (FAILED_TOTAL.test(text) && this.#isSubtotal(at, text));
  }

  /** Whether a shown line has the whole name, and is a failure or heads the report of one. */
  #isReported(name: string): boolean {
    return this.shown.linesWith(name, PLACES_TRIED).some((line) => {
      const text = this.#shownAt(line);
      const start = text.indexOf(name);
      const isPart = / [a-z]/.test(text.substr(start + name.length, 2)) && !text.endsWith(" stdout ----");
      if (isPart || (name.includes(" ") && /[a-z] $/.test(text.slice(0, start)))) return false;
      return this.#headsFailure(line);
    });
  }

  /** AVA puts the message after the name with only a space between them. */
  #isReportedWithMessage(text: string): boolean {
    return [...text.matchAll(/ /g)].slice(0, LONGEST_NAME).some(({ index }) => {
      const message = text.slice(index + 1);
      const isShown = HOW_IT_FAILED.test(message) || this.shown.linesWith(message, PLACES_TRIED).length > 0;
      return isShown && this.#isReported(text.slice(0, index));
    });
  }

  #headsFailure(line: number): boolean {
    const reader = new SignalReader();
    for (let next = line; next <= line + REPORT_START; next++) {
      const text = this.#shownAt(next);
      if (isPassing(text)) return false;
      if (/^● /.test(text) || reader.read(text) === "failure") return true;
    }
    return false;
  }

  /** `FAILED test - message` and `rerun place # name` may each be shown as two lines. */
  #isShownInParts(text: string): boolean {
    const [, first, second] = /^(.{8,}?) [-#] (?![^[\]]*\])(.+)$/.exec(text) ?? [];
    if (!first || !second) return false;
    const start = second.endsWith("...") ? second.slice(0, -3).replace(/(?:^| )\S*$/, "") : second;
    // Less than a word of the message was printed, which tells nothing.
    return [start, first].every((part) => part === "" || this.shown.linesWith(part, PLACES_TRIED).length > 0);
  }

  /** Totals of a part, when the closing totals are shown. */
  #isSubtotal(at: number, text: string): boolean {
    if (/\.\w+:\d/.test(text) || /\berror: /i.test(text)) return false;
    this.#closing ??= this.#closingTotals();
    return at < this.#closing.at && text !== this.#closing.text && failedIn(text) <= failedIn(this.#closing.text);
  }

  /** The last line that counts failures; its index is -1 unless it is shown. */
  #closingTotals(): { at: number; text: string } {
    let at = this.raw.length - 1;
    while (at >= 0 && (!FAILED_TOTAL.test(this.raw.at(at)) || this.raw.at(at).endsWith(":"))) at--;
    return { at: this.isShown(at) ? at : -1, text: steadyText(this.raw.at(at)) };
  }

  #isCauseShown(at: number): boolean {
    for (let line = at - 1; line >= at - CALLERS; line--) {
      if (MAKE_ERROR.test(this.raw.at(line)) && this.isShown(line)) return true;
    }
    return this.raw.at(at).endsWith("errors.") && this.#anyFailureShown();
  }

  #anyFailureShown(): boolean {
    this.#showsFailure ??= this.shown.steady.some((text) => signalOf(text) === "failure");
    return this.#showsFailure;
  }

  isShown(at: number): boolean {
    const text = steadyText(this.raw.at(at));
    return this.shown.linesWith(text, PLACES_TRIED).length > 0 || this.shown.find(text, 0) >= 0;
  }

  #shownAt(line: number): string {
    return unwrapped(this.shown.steady[line] ?? "").trim();
  }
}
