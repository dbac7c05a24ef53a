/** What a template's values mean and how they print. Both follow Go's text/template, whose syntax templates use. */

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** An object's or array's own member; never one it inherits. */
export function memberOf(value: unknown, key: unknown): unknown {
  if (typeof value !== "object" || value === null) return undefined;
  return Object.hasOwn(value, String(key)) ? (value as Record<string, unknown>)[String(key)] : undefined;
}

/** An array's items in order, or an object's members by name. */
export function entriesOf(value: unknown): [unknown, unknown][] {
  if (Array.isArray(value)) return [...value.entries()];
  return isRecord(value) ? Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)) : [];
}

export function isTrue(value: unknown): boolean {
  return typeof value === "object" && value !== null ? Object.keys(value).length > 0 : Boolean(value);
}

export function display(value: unknown): string {
  if (value === null || value === undefined) return "<nil>";
  if (typeof value !== "object") return String(value);
  if (Array.isArray(value)) return `[${value.map(display).join(" ")}]`;
  const members = entriesOf(value).map(([key, member]) => `${key}:${display(member)}`);
  return `map[${members.join(" ")}]`;
}

function printf(format: unknown, ...values: unknown[]): string {
  const verbs = /%([-0]?)(\d{0,3})(?:\.(\d{1,2}))?(.)/g;
  return String(format).replace(verbs, (_, flag: string, width: string, precision = "", verb: string) => {
    if (verb === "%") return verb;
    const value = values.shift();
    let text = display(value);
    if (verb === "f") text = Number(value).toFixed(Number(precision || 6));
    else if (precision && typeof value === "string") text = [...value].slice(0, Number(precision)).join("");
    if (verb === "q") text = JSON.stringify(text);
    return flag === "-" ? text.padEnd(Number(width)) : text.padStart(Number(width), flag || " ");
  });
}

function print(...values: unknown[]): string {
  const spaced = (at: number): boolean =>
    at > 0 && typeof values[at] !== "string" && typeof values[at - 1] !== "string";
  return values.map((value, at) => (spaced(at) ? " " : "") + display(value)).join("");
}

function slice(value: unknown, from?: unknown, to?: unknown): unknown {
  if (typeof value !== "string" && !Array.isArray(value)) return undefined;
  return value.slice(from as number | undefined, to as number | undefined);
}

export const FUNCTIONS: Record<string, (...values: unknown[]) => unknown> = {
  and: (...values) => values.at(values.findIndex((value) => !isTrue(value))),
  or: (...values) => values.at(values.findIndex(isTrue)),
  not: (value) => !isTrue(value),
  eq: (value, ...others) => others.includes(value),
  ne: (a, b) => a !== b,
  lt: (a, b) => (a as number) < (b as number),
  le: (a, b) => (a as number) <= (b as number),
  gt: (a, b) => (a as number) > (b as number),
  ge: (a, b) => (a as number) >= (b as number),
  len: (value) => (typeof value === "string" ? Buffer.byteLength(value) : entriesOf(value).length),
  index: (value, ...keys) => keys.reduce(memberOf, value),
  slice,
  print,
  printf,
  println: (...values) => `${values.map(display).join(" ")}\n`,
};
