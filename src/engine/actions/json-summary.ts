import { essenceOf, signalOf } from "../signal.ts";

const FEWEST_ROWS = 20;
const MOST_VALUES = 50;
const DEEPEST = 200;

type Row = Record<string, unknown>;

/** What one path, such as `items[].sku`, holds across an array's rows. */
interface Field {
  /** The rows that have each value, by its JSON text. */
  values: Map<string, number[]>;
  rows: Set<number>;
}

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

function typeOf(text: string): string {
  return text.startsWith('"') ? "string" : /^[-\d]/.test(text) ? "number" : /^[tf]/.test(text) ? "boolean" : text;
}

function hasFewValues({ values }: Field, count: number): boolean {
  return values.size <= Math.min(MOST_VALUES, count / 3);
}

function numbersIn({ values }: Field): number[] {
  return [...values.keys()]
    .map(Number)
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
}

function describe(field: Field, count: number): unknown {
  const { values } = field;
  if (hasFewValues(field, count)) {
    return Object.fromEntries(
      [...values].map(([text, rows]) => [text.startsWith('"') ? JSON.parse(text) : text, rows.length]),
    );
  }
  const numbers = numbersIn(field);
  const types = [...new Set([...values.keys()].map(typeOf))].join(" or ");
  return `${types}, ${values.size} distinct${numbers.length > 0 ? `, ${numbers[0]} to ${numbers.at(-1)}` : ""}`;
}

/** The rows that stand out in one field: by having or lacking it, or by a rare value, type, size or alarm. */
function oddRowsIn(field: Field, count: number): number[] {
  const rare = Math.max(2, count / 50);
  if (field.rows.size <= rare) return [...field.rows];
  const lacking = count - field.rows.size <= rare ? [...Array(count).keys()].filter((row) => !field.rows.has(row)) : [];
  const numbers = numbersIn(field);
  const [low = 0, high = 0] = [numbers[Math.floor(numbers.length * 0.05)], numbers[Math.floor(numbers.length * 0.9)]];
  const types = Map.groupBy(field.values, ([text]) => typeOf(text));
  const isEnum = field.values.size <= 12 || [...field.values.values()].some((rows) => rows.length > count / 2);
  const alarms = new Set<string>();
  const odd = [...field.values].flatMap(([text, rows]) => {
    const sameType = types.get(typeOf(text)) ?? [];
    const isRareType = sameType.length <= rare && sameType.reduce((sum, [, all]) => sum + all.length, 0) <= rare;
    const isOutlier = high > low && (Number(text) > high + 10 * (high - low) || (low >= 0 && Number(text) < 0));
    if (isRareType || isOutlier || (isEnum && rows.length <= rare)) return rows;
    const isNewAlarm = signalOf(text.replaceAll("_", " ")) && alarms.size < alarms.add(essenceOf(text)).size;
    return isNewAlarm ? (rows.length <= count / 5 ? rows : rows.slice(0, 1)) : [];
  });
  return lacking.concat(odd);
}

function summariseRows(rows: Row[]): unknown {
  const fields = new Map<string, Field>();
  for (const [index, row] of rows.entries()) collect(row, "", index, fields);
  const odd = new Set([0, ...[...fields.values()].flatMap((field) => oddRowsIn(field, rows.length))]);
  if (odd.size > rows.length / 2) return undefined;
  return {
    winnow: `array of ${rows.length} objects; the first and the odd ones are under "rows", by index`,
    fields: Object.fromEntries([...fields].map(([path, field]) => [path, describe(field, rows.length)])),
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
