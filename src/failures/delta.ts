import { type LineEvent, textOf } from "../engine/events.ts";
import { plain } from "./passages.ts";
import { type Failure, readFailures, shortName } from "./records.ts";

/** What an edit elsewhere or a second run changes in a failure that is otherwise the same. */
const INCIDENTAL =
  /(?<=\.[A-Za-z]\w{0,5}(?::|\(|", line | line ))\d+(?:[:,]\d+)?|^>? *\d+(?= ?[|│])|(?<=\bat |\+)0x[0-9a-f]+|(?<=' \()\d+(?=\) panicked)|(?<=duration_ms: |goroutine |pytest-)[\d.]+|(?<=⎯\[)\d+\/\d+/g;
/** Output that shows a run to have stopped before some of its tests. */
const CUT_SHORT =
  /ERROR collecting|during collection|stopping after|Interrupted|KeyboardInterrupt|failed to run|Failed Suites|\[(?:build|setup) failed\]|could not compile|error occurred (?:while loading|outside)|_FailedTest|Bail out|^panic: |COMPILATION ERROR|Cannot find (?:module|package)|\bSyntaxError\b|Segmentation fault/m;

function identityOf({ test, place, assertion }: Failure): string {
  return test ?? `${place?.replace(/(?::\d+)+$/, "") ?? ""} ${assertion ?? ""}`.trim();
}

function essenceOf(failure: Failure): string {
  const lines = failure.details.map((line) => Bun.stripANSI(line).trim().replace(INCIDENTAL, "").replace(/\s+/g, " "));
  return [identityOf(failure), ...lines.filter((line) => line !== "")].join("\n");
}

function briefly({ test, place, assertion }: Failure): string {
  return `unchanged: ${[test, place].filter(Boolean).join(" at ")}${assertion ? `${test || place ? ": " : ""}${assertion}` : ""}`;
}

/** Takes one item with that key out of a group, and says whether there was one. */
function takeFrom(groups: Map<string, Failure[]>, key: string): Failure | undefined {
  return groups.get(key)?.pop();
}

/** The earlier failures that this run does not name at all. */
function goneFrom(before: readonly Failure[], now: readonly Failure[], text: string): string[] {
  const current = new Set(now.map(identityOf));
  const lines = new Set(text.split("\n").map(plain));
  const gone = before.filter(
    (failure) => !current.has(identityOf(failure)) && !(failure.test && lines.has(shortName(failure.test))),
  );
  return [...new Set(gone.map(identityOf))];
}

/**
 * The filtered text of a run, with each failure that the run `earlier` showed word for word cut down to its name,
 * place and message, and the failures that are gone named. One that differs in any detail is shown in full.
 */
export function deltaOf(
  events: readonly LineEvent[],
  earlier: readonly LineEvent[],
  ending: { exit?: number | undefined; run?: string | undefined },
): string {
  const text = textOf(events);
  const { passages, failures } = readFailures(events);
  const before = readFailures(earlier).failures;
  const seen = Map.groupBy(before, essenceOf);
  const unchanged = new Map(
    failures.flatMap((failure) =>
      failure.passage && takeFrom(seen, essenceOf(failure)) ? [[failure.passage, briefly(failure)] as const] : [],
    ),
  );
  const gone = goneFrom(before, failures, text);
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
