import { escapePattern } from "../engine/patterns/syntax.ts";
import { essenceOf } from "../engine/signal.ts";
import { FRAGMENTS, isFleeting, shapeOf } from "./generalise.ts";

/** A value is rare below this share of its slot's lines, and below this many lines. */
const RARE_SHARE = 0.02;
const RARE_COUNT = 3;
/** The most values that a pattern lists. */
const MOST_LISTED = 12;
/** The share of a slot that a shape must cover for the rest to be odd ones out. */
const MOSTLY = 0.85;
/** A number this many times the next largest is an outlier. */
const OUTLIER = 10;
const SHAPES_TRIED = 4;

type Counts = [value: string, count: number][];

function countsOf(values: Iterable<[string, number]>): Counts {
  const counts = new Map<string, number>();
  for (const [value, count] of values) counts.set(value, (counts.get(value) ?? 0) + count);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

function total(counts: Counts): number {
  return counts.reduce((sum, [, count]) => sum + count, 0);
}

/** Times, decimals, hashes and numbers with units: no single value of these means anything. */
function isMeasure(value: string): boolean {
  return /^\d+(?:\.\d|%|[a-zµ]{1,3}$)/i.test(value) || essenceOf(value) !== value || isFleeting(value);
}

/** Narrows a shape that starts with a number to the digits of the usual values, if a few are far larger. */
function withoutOutliers(shape: string, values: readonly string[]): string {
  const sizes = values.map((value) => Number.parseInt(value, 10) || 0).sort((a, b) => b - a);
  const few = sizes.slice(0, Math.max(RARE_COUNT, sizes.length * RARE_SHARE));
  const usual = few.findLast((size, at) => at > 0 && (few[at - 1] as number) > OUTLIER * (size + 1));
  if (usual === undefined) return shape;
  const digits = String.raw`\d{1,${String(usual).length}}`;
  if (shape.startsWith(FRAGMENTS.decimal))
    return String.raw`${digits}(?:\.[\d.]+)?${shape.slice(FRAGMENTS.decimal.length)}`;
  return shape.startsWith(FRAGMENTS.number) ? digits + shape.slice(FRAGMENTS.number.length) : shape;
}

/** Narrows a shape that starts with a whole number, if a few values are 0 and the rest far from it. */
function withoutRareZero(shape: string, values: readonly string[]): string {
  const small = values.map((value) => Number.parseInt(value, 10)).filter((size) => size <= OUTLIER);
  const isRare = small.length > 0 && small.length < RARE_COUNT && small.every((size) => size === 0);
  return isRare && shape.startsWith(FRAGMENTS.number)
    ? String.raw`0*[1-9]\d*` + shape.slice(FRAGMENTS.number.length)
    : shape;
}

/** The shape that covers most of the values, and how many. */
function bestShape(counts: Counts): [shape: string, covered: number] {
  const shapes = countsOf(counts.map(([value, count]) => [shapeOf(value), count])).slice(0, SHAPES_TRIED);
  const covering = shapes.map(([shape]): [string, number] => {
    const pattern = new RegExp(`^(?:${shape})$`);
    return [shape, total(counts.filter(([value]) => pattern.test(value)))];
  });
  return covering.reduce((best, other) => (other[1] > best[1] ? other : best));
}

function anyOf(counts: Counts): string {
  const listed = counts.map(([value]) => escapePattern(value)).sort();
  return listed.length === 1 ? (listed[0] as string) : `(?:${listed.join("|")})`;
}

/** A pattern for the usual values of one place in a template, and for none of its rare ones; nothing if any word is usual. */
export function slotPattern(values: readonly string[]): string | undefined {
  const counts = countsOf(values.map((value) => [value, 1]));
  const [shape, covered] = bestShape(counts);
  const shaped =
    covered >= MOSTLY * values.length ? withoutRareZero(withoutOutliers(shape, values), values) : undefined;
  const commonest = counts[0]?.[0] ?? "";
  if (isMeasure(commonest) && shaped) return shaped;
  const common = counts.filter(([, count]) => count >= Math.max(RARE_COUNT, RARE_SHARE * values.length));
  const needed = /^\d/.test(commonest) && counts.length > MOST_LISTED ? MOSTLY : 0.5;
  if (common.length > MOST_LISTED || total(common) < needed * values.length) return shaped;
  // Process ids and a handful of counters will be others next time. Status and error codes will not.
  const counter = /^\d{4,}$/.test(commonest) || (counts.length > 2 && !/^(?:\d{3}|[A-Z]+\d+)$/.test(commonest));
  return counter && common.length === counts.length && covered === values.length ? shape : anyOf(common);
}
