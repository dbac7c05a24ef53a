/** The text of the answers, the same on the command line and over MCP. */

import { textOf } from "../engine/events.ts";
import { printable } from "../platform/printable.ts";
import type { Answer, CallersAnswer, Dependent, Found, ImpactAnswer, UseReport } from "./answers.ts";
import type { Outline } from "./outline.ts";

const DOUBTS = { name: "uncertain, by name alone", override: "uncertain, through an override" };

function page(lines: string[]): string {
  return printable(
    lines
      .map(
        (line) => `${line}
`,
      )
      .join(""),
  );
}

function heading({ file, line, kind, name }: Found): string {
  return `${file}:${line} ${kind} ${name}`;
}

function section(title: string, lines: string[], count: number = lines.length): string[] {
  return count > 0 ? ["", `${title} (${count}):`, ...lines] : [];
}

function useLine({ file, line, kind, within, uncertain, text }: UseReport): string {
  return `${file}:${line} ${kind}${within ? ` in ${within}` : ""}${uncertain ? ` (${DOUBTS[uncertain]})` : ""}: ${text}`;
}

function useSections(uses: UseReport[]): string[] {
  if (uses.length === 0) return ["", "Nothing calls, imports, extends or uses it."];
  const groups = Map.groupBy(uses, ({ uncertain, target }) =>
    uncertain ? "Possible uses" : target ? `Uses of ${target.file}:${target.line}` : "Uses",
  );
  return [...groups].flatMap(([title, group]) => section(title, group.map(useLine)));
}

/** One line for each file, and another for what is uncertain in it. */
function dependentLines(dependents: Dependent[], quoted = false): string[] {
  const files = Map.groupBy(dependents, ({ file, uncertain }) => (uncertain ? `${file} (uncertain)` : file));
  const label = ({ name = "top level", line }: Dependent): string =>
    `${quoted && name.includes(",") ? `"${name}"` : name}:${line}`;
  return [...files].map(([file, places]) => `${file}: ${places.map(label).join(", ")}`);
}

function noted(lines: string[], { notes }: Answer): string {
  return page(lines.length > 0 && notes.length > 0 ? [...lines, "", ...notes] : [...lines, ...notes]);
}

export function outlineReport(file: string, { events, unparsed }: Outline, titled: boolean): string {
  const errors = unparsed.length > 0 ? [`[syntax errors, kept as written, from line ${unparsed.join(", ")}]`] : [];
  const text = textOf(events).replace(/\n$/, "");
  return page([...(titled ? [`==> ${file} <==`] : []), ...(text ? [text] : []), ...errors]);
}

export function symbolReport(answer: Answer): string {
  const lines = answer.definitions.flatMap(({ file, first, last, line, kind, name, source = "" }, at) => [
    ...(at > 0 ? [""] : []),
    `${file}:${line} ${kind} ${name}${last > first ? ` (lines ${first}-${last})` : ""}`,
    source,
  ]);
  return noted(lines, answer);
}

export function callersReport(answer: CallersAnswer): string {
  const { definitions, uses } = answer;
  return noted(definitions.length > 0 ? [...definitions.map(heading), ...useSections(uses)] : [], answer);
}

export function impactReport(answer: ImpactAnswer): string {
  const { definitions, removed, uses, onward, tests, notes } = answer;
  if (definitions.length + removed.length === 0) return page(notes.length > 0 ? notes : ["No definition has changed."]);
  const steps = [...Map.groupBy(onward, ({ depth }) => depth)].sort(([a], [b]) => a - b);
  const testFiles = new Set(tests.map(({ file }) => file)).size;
  const lines = [
    ...definitions.map(heading),
    ...removed.map((found) => `${heading(found)} (removed)`),
    ...useSections(uses),
    ...steps.flatMap(([depth, step]) => section(`${depth} steps away`, dependentLines(step), step.length)),
    ...(testFiles > 0
      ? section("Test files reached", dependentLines(tests, true), testFiles)
      : ["", "No test is reached."]),
  ];
  return noted(lines, answer);
}
