import { headingOf } from "./headings.ts";

/** What a runner of several tasks puts before each line of one: `cart:test: `, `packages/cart test: `, `web-1  | `. */
const LABEL = /^(?:[a-z@][\w./@-]*[: ][a-z][\w:.-]*:|[a-z][\w.-]* +\|)(?: |$)/;
const FEWEST_LINES = 3;

/** Each line's label, or "". A start counts as one if several lines have it and it hides a failure's heading. */
export function labelsOf(lines: readonly string[]): string[] {
  const starts = lines.map((line) => LABEL.exec(line)?.[0].trimEnd() ?? "");
  const groups = Map.groupBy(lines, (_, at) => starts[at] ?? "");
  const labels = new Set<string>();
  for (const [start, group] of groups) {
    const hidesHeading = (line: string): boolean => !headingOf(line) && !!headingOf(line.slice(start.length).trim());
    if (start !== "" && group.length >= FEWEST_LINES && group.some(hidesHeading)) labels.add(start);
  }
  return starts.map((start) => (labels.has(start) ? start : ""));
}
