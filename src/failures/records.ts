import type { LineEvent } from "../engine/events.ts";
import { type Fields, fieldsOf } from "./fields.ts";
import { type Passage, passagesOf, plain } from "./passages.ts";

export interface Failure extends Fields {
  /** Absent for an error outside any test, such as a compiler's. */
  test: string | undefined;
  /** Its lines of the filtered text, without those that only name it. */
  details: string[];
  /** Absent for a test that is only named. */
  passage: Passage | undefined;
}

export interface Report {
  /** The whole filtered text, in order. */
  passages: Passage[];
  failures: Failure[];
}

/** A name without the file and suites before it, which a tool gives in one place and not in another. */
export function shortName(test: string): string {
  const name = test.replace(/^ERROR (?:at \w+ of|collecting) /, "");
  const [, path = "", parameters = ""] = /^([^[]*)(.*)$/s.exec(name) ?? [];
  const last = path.split(/::| [>›] /).at(-1) ?? "";
  return (/^\w+(?:\.\w+)+$/.test(last) && !last.endsWith(".py") ? last.replace(/^.*\./, "") : last) + parameters;
}

function failureOf(passage: Passage): Failure {
  const details = passage.lines.filter((_, index) => !passage.titles.includes(index));
  const titles = passage.titles.map((index) => passage.lines[index] ?? "");
  const unlabelled = (line: string): string => line.slice(passage.label?.length);
  return {
    test: passage.heading?.test,
    ...fieldsOf(details.map(unlabelled), titles.map(unlabelled)),
    details,
    passage,
  };
}

/** A suite that is said to fail because a test in it did. */
function isSuite({ test, details }: Failure, parents: ReadonlySet<string>): boolean {
  if (details.some((line) => /\bsubtestsFailed\b|\d+ subtests? failed/.test(line))) return true;
  return test !== undefined && parents.has(test) && details.every((line) => plain(line) === "");
}

/** Finds the failures in what the engine let through. Text that it cannot place stays in `passages`. */
export function readFailures(events: readonly LineEvent[]): Report {
  const passages = passagesOf(events);
  const tests = passages.flatMap(({ heading }) => (heading?.test && heading.role !== "runs" ? [heading.test] : []));
  const failed = new Set(tests);
  const parents = new Set(tests.map((test) => test.slice(0, Math.max(0, test.lastIndexOf("/")))));
  const all = passages
    .filter(({ heading }) => heading && (heading.role !== "runs" || failed.has(heading.test ?? "")))
    .map(failureOf)
    .filter(({ passage, place, type }) => passage?.heading?.role !== "may open" || place || type)
    .filter((failure) => !isSuite(failure, parents));
  const hasDetails = ({ details }: Failure): boolean => details.some((line) => plain(line) !== "");
  const failures = all.filter(hasDetails);
  const known = new Set(failures.map(({ test }) => shortName(test ?? "")));
  // The last mention of a test is its tool's summary, which says most.
  const named = new Map<string, Failure>();
  for (const { passage, ...failure } of all.filter((failure) => !hasDetails(failure))) {
    const test = failure.test ?? "";
    if (passage?.heading?.role === "runs" || known.has(shortName(test))) continue;
    named.set(test, { ...failure, assertion: passage?.heading?.message, passage: undefined });
  }
  return { passages, failures: [...failures, ...named.values()] };
}
