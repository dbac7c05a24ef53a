import { type Field, hasFewValues, isAlarm, numbersIn, oddRowsIn, typeOf } from "./json-odd-rows.ts";

const FEWEST_ROWS = 20;
/** Up to this many rows are a list to be read, whose names and sentences all matter; more are bulk. */
const MOST_LISTED = 200;
/** A field with no more values than this is a state, and the rows in an uncommon one are named. */
const STATES = 5;
const DEEPEST = 200;

type Row = Record<string, unknown>;

const rawJson = JSON as unknown as { rawJSON(text: string): unknown; isRawJSON(value: unknown): boolean };

function isRow(value: unknown): value is Row {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !rawJson.isRawJSON(value);
}

/** Keeps the digits of numbers that a double would change, such as 64-bit ids. */
function exactNumbers(_key: string, value: unknown, context?: { source?: string }): unknown {
  return typeof value === "number" && context?.source && String(value) !== context.source
    ? rawJson.rawJSON(context.source)
    : value;
}

function collect(value: unknown, path: string, row: number, fields: Map<string, Field>): void {
  if (Array.isArray(value) && value.length > 0) {
    for (const item of value) collect(item, `${path}[]`, row, fields);
  } else if (isRow(value) && (path === "" || Object.keys(value).length > 0)) {
    for (const [key, item] of Object.entries(value)) collect(item, path ? `${path}.${key}` : key, row, fields);
  } else {
    const field = fields.get(path) ?? { values: new Map(), rows: new Set() };
    fields.set(path, field);
    const text = JSON.stringify(value);
    if (field.values.get(text)?.push(row) === undefined) field.values.set(text, [row]);
    field.rows.add(row);
  }
}

/** Whether a field holds names or sentences that differ in more than their numbers and hashes. */
function isWording({ values }: Field, count: number, isKey: boolean): boolean {
  if (count > MOST_LISTED) return false;
  const texts = [...values.keys()].filter((text) => (isKey ? /\p{L}/u : / \S+ /).test(text));
  return (
    new Set(texts.map((text) => text.replace(/[\da-z]+/gi, (part) => (/\d/.test(part) ? "" : part)))).size >
    (isKey ? 3 : count / 3)
  );
}

function plain(text: string): string {
  return text.startsWith('"') ? JSON.parse(text) : text;
}

/** The first field that every row has and that tells nearly all of them apart. */
function keyOf(fields: Map<string, Field>, count: number): Field | undefined {
  return [...fields.values()].find(
    ({ values, rows }) => rows.size === count && values.size <= count && values.size >= count * 0.95,
  );
}

/** What a field holds. `names` has each row's key, by which a minority and sentences are listed. */
function describe(field: Field, names: string[], isKey: boolean): unknown {
  const { values } = field;
  const count = names.length;
  if (hasFewValues(field, count)) {
    const isNamed = (text: string, { length }: number[]): boolean =>
      length <= MOST_LISTED && (isAlarm(text) || (length <= count / 10 && values.size <= STATES));
    const entries = [...values].map(([text, rows]) => {
      const isListed = rows.length > Math.max(2, count / 50) && rows.length < count && isNamed(text, rows);
      return [plain(text), isListed ? rows.map((row) => names[row]) : rows.length];
    });
    return Object.fromEntries(entries);
  }
  if (isWording(field, count, isKey)) {
    if (isKey) return names;
    return [...values].flatMap(([text, rows]) => rows.map((row) => `${names[row]}: ${plain(text)}`));
  }
  const numbers = numbersIn(field);
  const types = [...new Set([...values.keys()].map(typeOf))].join(" or ");
  return `${types}, ${values.size} distinct${numbers.length > 0 ? `, ${numbers[0]} to ${numbers.at(-1)}` : ""}`;
}

function summariseRows(rows: Row[]): unknown {
  const fields = new Map<string, Field>();
  for (const [index, row] of rows.entries()) collect(row, "", index, fields);
  const odd = new Set([0, ...[...fields.values()].flatMap((field) => oddRowsIn(field, rows.length))]);
  if (odd.size > rows.length / 2) return undefined;
  const key = keyOf(fields, rows.length);
  const names = rows.map((_, index) => `#${index}`);
  for (const [text, holders] of key?.values ?? []) for (const row of holders) names[row] = plain(text);
  return {
    winnow: `array of ${rows.length} objects; the first and the odd ones are under "rows", by index`,
    fields: Object.fromEntries([...fields].map(([path, field]) => [path, describe(field, names, field === key)])),
    rows: Object.fromEntries([...odd].map((index) => [index, rows[index]])),
  };
}

function summarise(value: unknown, shortest: number, depth: number): unknown {
  if (depth > DEEPEST) return value;
  const isLong = Array.isArray(value) && value.length >= FEWEST_ROWS && value.every(isRow);
  const summary = isLong && JSON.stringify(value).length >= shortest ? summariseRows(value) : undefined;
  if (summary !== undefined) return summary;
  if (!Array.isArray(value) && !isRow(value)) return value;
  const entries = Object.entries(value).map(
    ([key, item]) => [key, summarise(item, shortest, depth + 1), item] as const,
  );
  if (entries.every(([, after, before]) => after === before)) return value;
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

/**
 * A JSON document with each long array of like objects replaced by its count, its fields and its odd rows.
 * Returns `text` itself if it has no such array of `shortest` characters, and nothing if it is not JSON.
 */
export function summariseJson(text: string, shortest: number): string | undefined {
  try {
    const document = JSON.parse(text, /\d{16}|\d\.\d*0\b|\d[eE][-+\d]/.test(text) ? exactNumbers : undefined);
    const summary = summarise(document, shortest, 0);
    const shorter = summary === document ? text : JSON.stringify(summary);
    return shorter.length < text.length / 2 ? shorter : text;
  } catch {
    return undefined;
  }
}
