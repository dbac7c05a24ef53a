/** Which rows of an array of like objects stand out, judged one field at a time. */
import { essenceOf, signalOf } from "../signal.ts";

/** What one path, such as `items[].sku`, holds across an array's rows. */
export interface Field {
  /** The rows that have each value, by its JSON text. */
  values: Map<string, number[]>;
  rows: Set<number>;
}

const MOST_VALUES = 50;
const ENUM_VALUES = 12;
const MOST_FORMS = 6;

export function typeOf(text: string): string {
  return text.startsWith('"') ? "string" : /^[-\d]/.test(text) ? "number" : /^[tf]/.test(text) ? "boolean" : text;
}

export function hasFewValues({ values }: Field, count: number): boolean {
  return values.size <= Math.min(MOST_VALUES, count / 3);
}

function isEnum({ values }: Field, count: number): boolean {
  return values.size <= ENUM_VALUES || [...values.values()].some((rows) => rows.length > count / 2);
}

export function isAlarm(text: string): boolean {
  return signalOf(text.replaceAll("_", " ")) !== undefined;
}

/** A field's numbers in order, each as often as it occurs. */
export function numbersIn({ values }: Field): Float64Array {
  return Float64Array.from(
    [...values].flatMap(([text, rows]) => (typeOf(text) === "number" ? rows.map(() => Number(text)) : [])),
  ).sort();
}

/** A value's type; for a string, its punctuation, and the decade if it is a date. */
function formOf(text: string): string {
  if (!text.startsWith('"')) return typeOf(text);
  return (/^"(\d{3})\d-\d\d-/.exec(text)?.[1] ?? "") + text.replace(/[\p{L}\p{N}]+(?:[-_ ][\p{L}\p{N}]+)*/gu, "a");
}

/** The rows of every class that few belong to, unless there are too many classes for any to be the rule. */
function rareBy({ values }: Field, classOf: (text: string) => unknown, rare: number, most: number): number[] {
  const classes = Map.groupBy(values, ([text]) => classOf(text));
  if (classes.size > most) return [];
  return [...classes.values()].flatMap((members) => {
    const rows = members.length > rare ? [] : members.flatMap(([, holders]) => holders);
    return rows.length > rare ? [] : rows;
  });
}

function rareValues(field: Field, count: number, rare: number): number[] {
  if (isEnum(field, count)) return rareBy(field, (text) => text, rare, Number.POSITIVE_INFINITY);
  const single = hasFewValues(field, count) ? rareBy(field, (text) => text, 1, MOST_VALUES) : [];
  return single.length <= 2 ? single : [];
}

function outliers(field: Field, rare: number): number[] {
  const numbers = numbersIn(field);
  const [low = 0, high = 0] = [0.05, 0.9].map((share) => numbers[Math.floor(numbers.length * share)]);
  const distanceOf = (text: string): number => Math.max(Number(text) - high, low - Number(text));
  const isFar = (text: string): boolean => distanceOf(text) > 3 * (high - low) || (low >= 0 && Number(text) < low / 10);
  return [...field.values]
    .filter(([text]) => high > low && isFar(text))
    .sort(([a], [b]) => distanceOf(b) - distanceOf(a))
    .flatMap(([, rows]) => rows)
    .slice(0, 2 * rare);
}

/** A value that occurs twice where all others are unique, as a duplicated key does. */
function duplicates({ values }: Field, count: number): number[] {
  const isKey = values.size >= count - 2 && values.size < count;
  return isKey ? [...values].flatMap(([text, rows]) => (rows.length > 1 && text.startsWith('"') ? rows : [])) : [];
}

/** Every row of an alarm that few have, and the first row of one that many have. */
function alarms({ values }: Field, count: number): number[] {
  const seen = new Set<string>();
  return [...values].flatMap(([text, rows]) => {
    if (!isAlarm(text) || seen.size === seen.add(essenceOf(text)).size) return [];
    return rows.length <= count / 5 ? rows : rows.slice(0, 1);
  });
}

/** The rows that stand out in one field: by having or lacking it, or by a rare value, form, size or alarm. */
export function oddRowsIn(field: Field, count: number): number[] {
  const rare = Math.max(2, count / 50);
  if (field.rows.size <= rare) return [...field.rows];
  const lengths = Uint32Array.from(field.values.keys(), ({ length }) => length).sort();
  const long = 3 * (lengths[Math.floor(lengths.length * 0.9)] as number);
  return [
    count - field.rows.size <= rare ? [...Array(count).keys()].filter((row) => !field.rows.has(row)) : [],
    rareValues(field, count, rare),
    rareBy(field, typeOf, rare, MOST_FORMS),
    rareBy(field, formOf, rare, MOST_FORMS),
    rareBy(field, ({ length }) => length > long, rare, 2),
    outliers(field, rare),
    duplicates(field, count),
    alarms(field, count),
  ].flat();
}
