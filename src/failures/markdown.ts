import { CLOSING, type LineEvent, textOf } from "../engine/events.ts";
import { isFrame } from "./fields.ts";
import { LONGEST_READ, plain } from "./passages.ts";
import { type Failure, readFailures } from "./records.ts";

/** More backticks than any run in the text, so that nothing in it can end the code and become markup. */
function fenceFor(text: string, least: number): string {
  let longest = least - 1;
  for (const [run] of text.matchAll(/`+/g)) longest = Math.max(longest, run.length);
  return "`".repeat(longest + 1);
}

function code(text: string): string {
  const fence = fenceFor(text, 1);
  const space = text.includes("`") ? " " : "";
  return fence + space + text.replace(/\s*[\r\n]\s*/g, " ") + space + fence;
}

function block(lines: readonly string[]): string[] {
  const text = Bun.stripANSI(lines.join("\n"))
    .replace(/^(?:[ \t]*\r?\n)+/, "")
    .trimEnd();
  const fence = fenceFor(text, 3);
  return text === "" ? [] : [`${fence}text\n${text}\n${fence}`];
}

/** The details without what the fields repeat. Frames stay where their order among other lines tells something. */
function unlisted(details: readonly string[], assertion: string | undefined): string[] {
  const frames = details.flatMap((line, index) => (line.length <= LONGEST_READ && isFrame(plain(line)) ? [index] : []));
  const first = frames[0] ?? 0;
  const areTogether = frames.at(-1) === first + frames.length - 1;
  const rest = areTogether ? details.toSpliced(first, frames.length) : [...details];
  const opening = rest.findIndex((line) => line.trim() !== "");
  return rest[opening]?.trim() === assertion ? rest.slice(opening + 1) : rest;
}

function section({ test, type, assertion, place, stack, details }: Failure, index: number): string[] {
  const fields = Object.entries({ Type: type, Assertion: assertion, Place: place });
  const list = [
    ...fields.flatMap(([label, value]) => (value ? [`- **${label}:** ${code(value)}`] : [])),
    ...(stack.length > 0 ? ["- **Stack:**", ...stack.map((frame) => `  - ${code(frame)}`)] : []),
  ];
  return [
    `## ${index + 1}. ${code(test ?? place ?? type ?? "error")}`,
    ...(list.length > 0 ? [list.join("\n")] : []),
    ...block(unlisted(details, assertion)),
  ];
}

/** A summary of the failures in a filtered output. Whatever belongs to no failure follows it, so no fact is lost. */
export function markdownOf(
  events: readonly LineEvent[],
  { command, exit }: { command?: string | undefined; exit?: number | undefined } = {},
): string {
  const { passages, failures } = readFailures(events.filter(({ rule }) => rule !== CLOSING));
  const summarised = new Set(failures.map(({ passage }) => passage));
  const rest = block(passages.filter((passage) => !summarised.has(passage)).flatMap(({ lines }) => lines));
  const closing = textOf(events.filter(({ rule }) => rule === CLOSING)).trim();
  const parts = [
    `# ${command ? code(command) : "Output"}`,
    ...(exit === undefined ? [] : [`Exit status ${exit}.`]),
    ...failures.flatMap(section),
    ...(failures.length > 0 && rest.length > 0 ? ["## Other output"] : []),
    ...rest,
    ...(closing ? [code(closing)] : []),
  ];
  return `${parts.join("\n\n")}\n`;
}
