import { type LineEvent, textOf } from "../engine/events.ts";
import { type Passage, plain } from "./passages.ts";
import { type Failure, type Report, readFailures, shortName } from "./records.ts";

/** What an edit elsewhere or a second run changes in a failure that is otherwise the same. */
const INCIDENTAL =
  /(?<=\.[A-Za-z]\w{0,5}(?::|\(|", line | line ))\d+(?:[:,]\d+)?|^>? *\d+(?= ?[|│])|(?<=\bat |\+)0x[0-9a-f]+|(?<=' \()\d+(?=\) panicked)|(?<=duration_ms: |goroutine |pytest-)[\d.]+|(?<=⎯\[)\d+\/\d+/g;
/** Output that shows a run to have stopped before some of its tests. */
const CUT_SHORT =
  /ERROR collecting|during collection|stopping after|Interrupted|KeyboardInterrupt|failed to run|Failed Suites|\[(?:build|setup) failed\]|could not compile|error occurred (?:while loading|outside)|_FailedTest|Bail out|^panic: |COMPILATION ERROR|Cannot find (?:module|package)|\bSyntaxError\b|Segmentation fault/m;

const PASSED = /^(?:ok |[✓✔] |\(pass\)|--- PASS|\[ +OK \])| (?:PASSED|ok)\b/;
const REFERS_BACK = /^\s*\[.*\b(?:above|same|again)\b.*\]$/;

function identityOf({ test, place, assertion }: Failure): string {
  return test ?? `${place?.replace(/(?::\d+)+$/, "") ?? ""} ${assertion ?? ""}`.trim();
}

function essenceOf(lines: readonly string[]): string[] {
  return lines
    .map((line) => Bun.stripANSI(line).trim().replace(INCIDENTAL, "").replace(/\s+/g, " "))
    .filter((line) => line !== "");
}

/** The filter shows a hint or a source line once, under whichever failure has it first: `elsewhere` has those lines. */
function isShorterFormOf(
  shorter: readonly string[],
  longer: readonly string[],
  elsewhere: ReadonlySet<string>,
): boolean {
  let matched = 0;
  for (const line of longer) {
    if (line === shorter[matched]) matched++;
    else if (!elsewhere.has(line)) return false;
  }
  return matched === shorter.length;
}

function briefly({ test, place, assertion, passage }: Failure): string {
  return `${passage?.label ? `${passage.label} ` : ""}unchanged: ${[test, place].filter(Boolean).join(" at ")}${assertion ? `${test || place ? ": " : ""}${assertion}` : ""}`;
}

/** The one line for each failure that reads as an earlier one did. */
function unchangedIn(failures: readonly Failure[], before: readonly Failure[]): Map<Passage, string> {
  const keyOf = (failure: Failure): string => essenceOf([identityOf(failure), failure.assertion ?? ""]).join("\n");
  const linesOf = (all: readonly Failure[]): Set<string> => new Set(all.flatMap(({ details }) => essenceOf(details)));
  const [seen, linesNow, linesBefore] = [Map.groupBy(before, keyOf), linesOf(failures), linesOf(before)];
  // Of several failures with one name and message, the first is compared with the first.
  const wasShown = (failure: Failure): boolean => {
    const earlier = seen.get(keyOf(failure))?.shift();
    if (!earlier) return false;
    const [now, then] = [essenceOf(failure.details), essenceOf(earlier.details)];
    return isShorterFormOf(now, then, linesNow) || isShorterFormOf(then, now, linesBefore);
  };
  const unchanged = new Map<Passage, string>();
  for (const failure of failures) {
    // A diagnostic of one line is already no more than its place and message.
    if (!failure.passage || failure.passage.lines.filter((line) => line.trim() !== "").length === 1) continue;
    if (wasShown(failure)) unchanged.set(failure.passage, briefly(failure));
    // A new failure may stand on the text of those above it.
    else if (!failure.assertion || failure.details.some((line) => REFERS_BACK.test(line))) unchanged.clear();
  }
  return unchanged;
}

/** Whether text that was not read as a failure still speaks of this one, as a list of skipped tests might. */
function isMentioned({ test, assertion = "" }: Failure, text: string): boolean {
  const words = test ? shortName(test) : assertion.replace(/^error[^:]*: /, "");
  for (let at = text.indexOf(words); at >= 0 && words !== ""; at = text.indexOf(words, at + 1)) {
    if (!/[\w/[]/.test(text.charAt(at - 1) + text.charAt(at + words.length))) return true;
  }
  return false;
}

/** The earlier failures that this run does not report in any form. */
function goneFrom(before: readonly Failure[], { failures, passages }: Report): string[] {
  const current = new Set(failures.map(identityOf));
  const unplaced = passages.filter(({ heading }) => !heading).flatMap(({ lines }) => lines.map(plain));
  const text = unplaced.filter((line) => !PASSED.test(line)).join("\n");
  const missing = new Map(before.map((failure) => [identityOf(failure), failure]));
  return [...missing]
    .filter(([name, failure]) => !current.has(name) && !isMentioned(failure, text))
    .map(([name]) => name);
}

/**
 * The filtered text of a run, with each failure that the run `earlier` already showed cut down to its name,
 * place and message, and the failures that are gone named. One that differs in any detail is shown in full.
 */
export function deltaOf(
  events: readonly LineEvent[],
  earlier: readonly LineEvent[],
  ending: { exit?: number | undefined; run?: string | undefined },
): string {
  const text = textOf(events);
  const report = readFailures(events);
  const { passages, failures } = report;
  const before = readFailures(earlier).failures;
  const unchanged = unchangedIn(failures, before);
  const gone = goneFrom(before, report);
  if (unchanged.size === 0 && gone.length === 0) return text;
  // A test that never ran is not fixed.
  const ranThrough = ending.exit === 0 || (failures.length > 0 && (ending.exit ?? 0) < 126 && !CUT_SHORT.test(text));
  const lines = [
    ...gone.map((name) => `${ranThrough ? "fixed" : "not reported this time"}: ${name}`),
    ...passages.flatMap((passage) => unchanged.get(passage) ?? passage.lines),
  ];
  const hasPointer = unchanged.size === 0 || text.includes(`winnow show ${ending.run}`);
  return `${[...lines, ...(hasPointer ? [] : [`[unchanged failures in full: winnow show ${ending.run}]`])].join("\n")}\n`;
}
