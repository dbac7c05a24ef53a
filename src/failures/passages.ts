import { CLOSING, type LineEvent } from "../engine/events.ts";
import { BOUNDARY, EXCUSED_LIST, FAILED_LIST, type Heading, headingOf } from "./headings.ts";
import { labelsOf } from "./labels.ts";

/** Patterns see this much of a line. */
export const LONGEST_READ = 1000;

/** A stretch of the filtered text: the details of one failure, or lines that belong to none. */
export interface Passage {
  lines: string[];
  heading?: Heading | undefined;
  /** The lines that hold nothing but the test's name. */
  titles: number[];
  /** What a runner of several tasks put before each of the lines. */
  label?: string;
}

interface ShownLine {
  text: string;
  isBoundary: boolean;
}

function shownLines(events: readonly LineEvent[]): ShownLine[] {
  const lines: ShownLine[] = [];
  let unfinished = "";
  for (const { text, signal, rule } of events) {
    if (text === "") continue;
    const parts = text.split("\n");
    parts[0] = unfinished + parts[0];
    unfinished = parts.pop() as string;
    for (const part of parts) lines.push({ text: part, isBoundary: signal === "total" || rule === CLOSING });
  }
  return unfinished === "" ? lines : [...lines, { text: unfinished, isBoundary: false }];
}

export function plain(line: string): string {
  return Bun.stripANSI(line.slice(0, LONGEST_READ)).trim();
}

/** Mocha spreads a name over lines that each stand deeper, and minitest puts it on the line after `1) Failure:`. */
function restOfName(test: string, lines: readonly ShownLine[], at: number): string[] {
  if (/^(?:Failure|Error):$/.test(test)) return [plain(lines[at + 1]?.text ?? "")];
  if (test.endsWith(":")) return [];
  const rest: string[] = [];
  let indent = (lines[at]?.text.search(/\S/) ?? 0) + 3;
  for (const { text } of lines.slice(at + 1, at + 9)) {
    if (text.search(/\S/) <= indent) break;
    indent = text.search(/\S/);
    rest.push(plain(text));
    if (text.endsWith(":")) return rest;
  }
  return [];
}

function opening(heading: Heading, lines: readonly ShownLine[], at: number): Passage {
  const line = plain(lines[at]?.text ?? "");
  if (heading.test === undefined || line.startsWith("thread ") || (heading.role !== "names" && heading.message))
    return { lines: [], heading, titles: [] };
  const rest = /^\d+\) /.test(line) ? restOfName(heading.test, lines, at) : [];
  const parts = /^(?:Failure|Error):$/.test(heading.test) ? rest : [heading.test, ...rest];
  const test = parts.join(" ").replace(/(?: \[\S+:\d+\])?:$/, "");
  return { lines: [], heading: { ...heading, test }, titles: [0, ...rest.map((_, index) => index + 1)] };
}

/** Whether a line that looks like a heading is only a part of the details that are being read. */
function continues({ heading: open, lines, label }: Passage, { role, test }: Heading, line: string): boolean {
  if (open === undefined || open.role === "names") return false;
  if (role !== "reports") return line.startsWith("thread ") && test !== undefined;
  if (open.role !== "reports") return true;
  // The exception that ends a traceback, or a further traceback of its chain.
  return (
    /^Traceback/.test(plain(lines[0]?.slice(label?.length) ?? "")) &&
    /^(?:Traceback|[\w.]+(?:Error|Exception): )/.test(line)
  );
}

/** Cuts the filtered text into passages, in order, leaving out no line. */
export function passagesOf(events: readonly LineEvent[]): Passage[] {
  const whole = shownLines(events);
  const labels = labelsOf(whole.map(({ text }) => text.slice(0, LONGEST_READ)));
  const lines = whole.map((line, at) => ({ ...line, text: line.text.slice(labels[at]?.length) }));
  const named = new Set<string>();
  const passages: Passage[] = [];
  let current: Passage = { lines: [], titles: [] };
  let isExcused = false;
  const begin = (next: Passage = { lines: [], titles: [] }): void => {
    if (current.lines.length > 0) passages.push(current);
    current = next;
  };
  lines.forEach(({ text, isBoundary }, at) => {
    const line = plain(text);
    if (current.lines.length > 0 && current.label !== labels[at]) begin();
    const isTitle = current.titles.includes(current.lines.length);
    isExcused = isExcused ? !FAILED_LIST.test(line) : EXCUSED_LIST.test(line);
    const found =
      isTitle || (isExcused && /^\d+\) /.test(line))
        ? undefined
        : (headingOf(line) ?? (named.has(line) ? { role: "opens" as const, test: line } : undefined));
    // On a terminal, bun marks a test beneath its error with the cross that others put above it.
    const isBeneath = found?.role === "may open" && line.startsWith("✗") && current.heading?.role === "reports";
    const heading: Heading | undefined = isBeneath ? { ...found, role: "closes" } : found;
    const ends = !heading && !isTitle && (isBoundary || BOUNDARY.test(line));
    if (heading?.role === "closes") {
      if (current.heading?.role.includes("open")) begin();
      current.heading = heading;
      current.titles.push(current.lines.length);
    } else if (heading && !continues(current, heading, line)) begin(opening(heading, lines, at));
    else if (ends) begin();
    current.label = labels[at];
    current.lines.push(whole[at]?.text ?? text);
    if (heading?.role === "names" && heading.test) named.add(heading.test);
    if (ends || heading?.role === "closes" || heading?.role === "names") begin();
  });
  begin();
  return passages;
}
