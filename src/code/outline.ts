import { type LineEvent, textOf, type Verdict } from "../engine/events.ts";
import { readerFor } from "./grammar.ts";
import { type Cut, type OutlinePlan, planOutline } from "./outline-plan.ts";
import { linesOf, readSource, type Source } from "./source.ts";

export interface Outline {
  bytes: Uint8Array;
  events: LineEvent[];
  /** The first line of each stretch that did not parse. */
  unparsed: number[];
}

/** One line of the file after the cuts. */
interface Row {
  text: string;
  /** Why it shows nothing, if it does not. */
  cut?: Cut["kind"];
  /** It belongs on the same output line as the row before. */
  joined?: true;
  unparsed?: true;
  /** The last row of the longest declaration that starts here. */
  reach: number;
  /** A declaration that started on an earlier row ends here. */
  closes?: true;
}

const ELLIPSIS = "…";
const BRACKETS = new Set(["{}", "[]", "()", '""', "''", "``"]);

function markerFor({ kind, start, end }: Cut, text: string): string {
  if (kind === "comment") return "";
  const [opener, closer] = [text[start], text[end - 1]];
  return BRACKETS.has(`${opener}${closer}`) ? `${opener}${ELLIPSIS}${closer}` : ELLIPSIS;
}

function rowsOf(text: string, { cuts, joins, extents, errors }: OutlinePlan): Row[] {
  let remaining = "";
  let at = 0;
  for (const cut of cuts) {
    const breaks = cut.last - cut.first + Number(text[cut.end - 1] === "\n");
    remaining += text.slice(at, cut.start) + markerFor(cut, text) + "\n".repeat(breaks);
    at = cut.end;
  }
  const left = (remaining + text.slice(at)).split("\n");
  const rows = linesOf(text).map((_, n): Row => ({ text: left[n]?.trimEnd() ?? "", reach: n }));
  const mark = (first: number, last: number, change: Partial<Row>): void => {
    for (const row of rows.slice(first, last + 1)) Object.assign(row, change);
  };
  for (const { first, last, kind } of cuts) {
    mark(first, last, { cut: kind });
    if (kind === "body") mark(first + 1, last, { joined: true });
  }
  for (const { first, last } of joins) mark(first + 1, last, { joined: true });
  for (const { first, last } of errors) mark(first, last, { unparsed: true });
  for (const { first, last } of extents) {
    if (last <= first) continue;
    mark(first, first, { reach: Math.max(last, rows[first]?.reach ?? 0) });
    mark(last, last, { closes: true });
  }
  return rows;
}

/** What goes between a line so far and the text of a row that continues it. */
function glue(before: string, after: string): string {
  return after === "" || /[([]$/.test(before) || /^[)\],;.]/.test(after) ? "" : " ";
}

function continues(row: Row): boolean {
  return row.joined === true || (row.cut === "body" && /^\s*\{?…\}?$/.test(row.text));
}

/** The output line that each row starts, if any: its line range, then its text with that of the rows joined to it. */
function outputLines(rows: Row[]): Map<number, string> {
  const lines: { first: number; last: number; pieces: string[] }[] = [];
  for (const [n, row] of rows.entries()) {
    const line = lines.at(-1);
    if (line && continues(row)) {
      const more = row.text.trimStart();
      if (more !== "") line.pieces.push(glue(line.pieces.at(-1)?.at(-1) ?? "", more) + more);
      line.last = Math.max(line.last, row.reach);
    } else if (row.text !== "" && (row.unparsed || !row.closes || !/^[\s)\]};,]+$/.test(row.text))) {
      lines.push({ first: n, last: row.reach, pieces: [row.text] });
    }
  }
  const range = (first: number, last: number): string => (last > first ? `${first + 1}-${last + 1}` : `${first + 1}`);
  return new Map(lines.map(({ first, last, pieces }) => [first, `${range(first, last)} ${pieces.join("")}\n`]));
}

function fateOf(row: Row, shown: boolean): [Verdict, string] {
  if (shown) return row.unparsed ? ["kept", "unparsed"] : ["rewritten", "signature"];
  if (row.cut === "body") return ["folded", "body"];
  if (row.text !== "") return ["folded", "signature"];
  return ["dropped", row.cut ?? "blank"];
}

function eventsOf(rows: Row[]): LineEvent[] {
  const lines = outputLines(rows);
  const events: LineEvent[] = [];
  for (const [n, row] of rows.entries()) {
    const text = lines.get(n) ?? "";
    const [verdict, id] = fateOf(row, text !== "");
    const rule = `outline/${id}`;
    const previous = events.at(-1);
    if (text === "" && previous?.text === "" && previous.rule === rule) previous.to++;
    else events.push({ from: n + 1, to: n + 1, verdict, rule, text });
  }
  return events;
}

function wholeFile(text: string): LineEvent[] {
  const lines = text.match(/[^\n]*\n|[^\n]+/g) ?? [];
  return lines.map((line, n) => ({ from: n + 1, to: n + 1, verdict: "kept", rule: "outline/whole", text: line }));
}

/** A file's declarations, each led by its line range. A file that this would not shorten comes back whole. */
export async function outlineSource(source: Source): Promise<Outline> {
  const read = await readerFor(source.language, "outline");
  const plan = read(source, planOutline);
  const events = eventsOf(rowsOf(source.text, plan));
  const length = Buffer.byteLength(textOf(events));
  return {
    bytes: source.bytes,
    events: length > 0 && length < Buffer.byteLength(source.text) ? events : wholeFile(source.text),
    unparsed: [...new Set(plan.errors.map(({ first }) => first + 1))],
  };
}

export async function outlineFile(file: string): Promise<Outline> {
  return outlineSource(readSource(file));
}
