import { isRecord, memberOf } from "../../engine/actions/whole/template-values.ts";
import { InputError } from "../../platform/input-error.ts";
import { templateFault } from "../../profiles/whole-output-schema.ts";
import { type Draft, importPattern, literalTemplate, STRIP_COLOURS } from "../drafting.ts";
import { groupReference, groupsOf, nativeReplacement } from "../foreign-patterns.ts";

/** The markers that snip's `head` and `tail` print when a filter gives none. */
export const HEAD_MARKER = "+{{.count}} more lines";
export const TAIL_MARKER = "+{{.count}} earlier lines";
export const EVENTS_TEXT = "{{.key}}: {{.count}} events";

/** The parameters of one step. snip takes the default for one that is misspelt or of the wrong type, unannounced. */
class Parameters {
  readonly used = new Set(["action"]);

  constructor(
    private readonly values: Record<string, unknown>,
    private readonly place: string,
    private readonly notes: string[],
  ) {}

  private get<T>(key: string, fits: (value: unknown) => boolean): T | undefined {
    const value = this.values[key] ?? undefined;
    if (value !== undefined && !fits(value)) return undefined;
    this.used.add(key);
    return value as T | undefined;
  }

  fail(key: string, cause = "missing"): never {
    throw new InputError(`${this.place}.${key}: ${cause}`);
  }

  text(key: string): string | undefined {
    return this.get<string>(key, (value) => typeof value === "string") || undefined;
  }

  number(key: string, fallback: number): number {
    return Math.max(0, Math.trunc(this.get<number>(key, Number.isFinite) ?? fallback));
  }

  flag(key: string): true | undefined {
    return this.get<boolean>(key, (value) => typeof value === "boolean") || undefined;
  }

  list(key: string): string[] | undefined {
    return this.get(key, (value) => Array.isArray(value) && value.every((item) => typeof item === "string"));
  }

  table(key: string): [string, unknown][] {
    const table = this.get<object>(key, isRecord) ?? this.fail(key);
    return Object.entries(table).sort(([a], [b]) => (a < b ? -1 : 1));
  }

  translate(source: unknown, key: string): string | undefined {
    if (typeof source !== "string") return undefined;
    if (/(?<!\\)\\u/.test(source))
      this.notes.push(`${this.place}.${key}: snip cannot compile \\u; here it works as meant`);
    return importPattern(source, "re2", `${this.place}.${key}`);
  }

  pattern(): string {
    return this.translate(this.text("pattern"), "pattern") ?? this.fail("pattern");
  }

  template(key: string): string | undefined {
    const source = this.text(key);
    const fault = source && templateFault(source);
    return fault ? this.fail(key, fault) : source;
  }

  marker(fallback: string): string {
    const message = this.text("overflow_msg");
    return message === undefined ? fallback : literalTemplate(message);
  }
}

/** The first match takes the whole line's place. It becomes group 1, so every other group moves up by one. */
function regexExtract(given: Parameters): Draft[] {
  const pattern = given.pattern();
  const groups = groupsOf(pattern).length;
  const captures = Array.from({ length: groups - 1 }, (_, at) => groupReference(at + 2, ""));
  const format = given.text("format");
  const text = format?.replace(/\$(\d?)/g, (whole, digit: string, at: number) =>
    digit && Number(digit) < groups ? groupReference(Number(digit) + 1, format.slice(at + 2)) : `$${whole}`,
  );
  const whole = pattern.replace(/^(\(\?i\))?(.*)$/s, "$1^[\\s\\S]*?($2)[\\s\\S]*");
  return [
    { action: "drop", pattern: "", unless: pattern },
    { action: "replace", pattern: whole, with: text ?? (captures.join(" ") || "$1") },
  ];
}

/** snip starts at `start`, or else at the first name in the alphabet. A state that it lacks drops the rest. */
function stateMachine(given: Parameters): Draft[] {
  const table = given.table("states").filter(([, state]) => isRecord(state));
  const states = table.map(([name, state]) => {
    const [keep, until] = ["keep", "until"].map((key) =>
      given.translate(memberOf(state, key), `states.${name}.${key}`),
    );
    return { name, keep, until, next: String(memberOf(state, "next") ?? "") || undefined };
  });
  if (states.length === 0) return [{ action: "drop", pattern: "" }];
  for (const { next } of [...states]) {
    if (next && !states.some(({ name }) => name === next))
      states.push({ name: next, keep: undefined, until: "", next: undefined });
  }
  return [{ action: "states", states: states.sort((a, b) => Number(b.name === "start") - Number(a.name === "start")) }];
}

function aggregate(given: Parameters): Draft[] {
  const counters = given.table("patterns").flatMap(([name, source]) => {
    const pattern = given.translate(source, `patterns.${name}`);
    return pattern ? [[name, pattern]] : [];
  });
  return [
    {
      action: "count",
      counters: Object.fromEntries(counters),
      text: given.template("format"),
      append: given.flag("append"),
    },
  ];
}

const ACTIONS: Record<string, (given: Parameters) => Draft[]> = {
  keep_lines: (given) => [{ action: "drop", pattern: "", unless: given.pattern() }],
  remove_lines: (given) => [{ action: "drop", pattern: given.pattern() }],
  strip_ansi: () => [STRIP_COLOURS],
  compact_path: () => [{ action: "replace", pattern: "^(?:src|lib|internal|pkg|vendor)/", with: "" }],
  replace: (given) => {
    const pattern = given.pattern();
    return [{ action: "replace", pattern, with: nativeReplacement(given.text("replacement") ?? "", pattern) }];
  },
  regex_extract: regexExtract,
  truncate_lines: (given) => {
    const ellipsis = given.text("ellipsis");
    return [
      { action: "clip", width: Math.max(given.number("max", 80), [...(ellipsis ?? "...")].length + 1), ellipsis },
    ];
  },
  truncate_bytes: (given) => {
    const bytes = given.number("max", 0);
    const marker = given.marker(`... truncated at ${bytes} bytes`);
    return bytes > 0 ? [{ action: "limit", bytes, marker }] : [];
  },
  head: (given) => [{ action: "limit", head: given.number("n", 10), marker: given.marker(HEAD_MARKER) }],
  tail: (given) => [{ action: "limit", tail: given.number("n", 10), marker: given.marker(TAIL_MARKER) }],
  dedup: (given) => {
    const ignore = given.list("normalize")?.map((source, at) => given.translate(source, `normalize[${at}]`) as string);
    return [{ action: "tally", ignore, top: given.number("top", 0) || undefined }];
  },
  group_by: (given) => {
    const [text, top] = [given.template("format"), given.number("top", 0) || undefined];
    return [{ action: "tally", pattern: given.pattern(), text, top, append: given.flag("append") }];
  },
  ndjson_stream: (given) => [
    {
      action: "tally",
      field: given.text("group_by") ?? "",
      order: "seen",
      text: given.template("format") ?? EVENTS_TEXT,
    },
  ],
  aggregate,
  state_machine: stateMachine,
  format_template: (given) => [{ action: "template", text: given.template("template") ?? given.fail("template") }],
  match_output: (given) => {
    const unless = given.translate(given.text("unless"), "unless");
    return [{ action: "message", when: given.pattern(), unless, text: given.text("message") ?? "ok" }];
  },
  on_empty: (given) => [{ action: "message", text: given.text("message") ?? "ok" }],
  json_extract: (given) => [
    { action: "extract", fields: given.list("fields") ?? given.fail("fields"), text: given.template("format") },
  ],
  json_schema: (given) => [{ action: "shape", depth: given.number("max_depth", 3) }],
};

/** The rules for one step of a pipeline. Parameters that snip would ignore are added to `notes`. */
export function importStep(step: { action: string }, place: string, notes: string[]): Draft[] {
  const given = new Parameters(step, place, notes);
  const convert = memberOf(ACTIONS, step.action) as (typeof ACTIONS)[string] | undefined;
  const rules = convert?.(given) ?? given.fail("action", `unknown action "${step.action}"`);
  for (const key of Object.keys(step)) {
    if (!given.used.has(key))
      notes.push(`${place}.${key}: unknown or of the wrong type, and ignored as snip ignores it`);
  }
  return rules;
}
