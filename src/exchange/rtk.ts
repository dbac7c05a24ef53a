import * as v from "valibot";
import { checkDocument } from "../platform/documents.ts";
import { InputError } from "../platform/input-error.ts";
import { count } from "../profiles/rule-fields.ts";
import { type Draft, draftProfile, importPattern, inlineSamples, inlineTestSchema, STRIP_COLOURS } from "./drafting.ts";
import { nativeReplacement } from "./foreign-patterns.ts";
import type { Parcel, ParcelReader } from "./formats.ts";

const texts = v.optional(v.array(v.string()));
const size = v.optional(count("A limit"));

const filterSchema = v.strictObject({
  description: v.optional(v.string()),
  match_command: v.string(),
  strip_ansi: v.optional(v.boolean()),
  replace: v.optional(v.array(v.strictObject({ pattern: v.string(), replacement: v.string() }))),
  match_output: v.optional(
    v.array(v.strictObject({ pattern: v.string(), message: v.string(), unless: v.optional(v.string()) })),
  ),
  strip_lines_matching: texts,
  keep_lines_matching: texts,
  truncate_lines_at: size,
  head_lines: size,
  tail_lines: size,
  max_lines: size,
  on_empty: v.optional(v.string()),
  filter_stderr: v.optional(v.boolean()),
});

const fileSchema = v.looseObject({
  schema_version: v.optional(v.literal(1)),
  filters: v.record(v.string(), v.unknown()),
  tests: v.optional(v.record(v.string(), v.array(inlineTestSchema))),
});

type Filter = v.InferOutput<typeof filterSchema>;

/** rtk's stages, in the fixed order in which it runs them. */
function* stepsOf(filter: Filter, place: string): Generator<[string, Draft]> {
  const pattern = (source: string, field: string): string => importPattern(source, "rust", `${place}: ${field}`);
  const {
    strip_lines_matching: strip = [],
    keep_lines_matching: keep = [],
    head_lines: head,
    tail_lines: tail,
  } = filter;
  if (strip.length > 0 && keep.length > 0) {
    throw new InputError(`${place}: strip_lines_matching and keep_lines_matching exclude each other`);
  }
  if (filter.strip_ansi) yield ["strip_ansi", STRIP_COLOURS];
  for (const [at, step] of (filter.replace ?? []).entries()) {
    const native = pattern(step.pattern, `replace[${at}].pattern`);
    yield ["replace", { action: "replace", pattern: native, with: nativeReplacement(step.replacement, native) }];
  }
  for (const [at, step] of (filter.match_output ?? []).entries()) {
    const unless = step.unless === undefined ? undefined : pattern(step.unless, `match_output[${at}].unless`);
    const when = pattern(step.pattern, `match_output[${at}].pattern`);
    yield ["match_output", { action: "message", when, unless, text: step.message, final: true }];
  }
  for (const [at, source] of strip.entries()) {
    yield ["strip_lines", { action: "drop", pattern: pattern(source, `strip_lines_matching[${at}]`) }];
  }
  if (keep.length > 0) {
    for (const [at, source] of keep.entries()) pattern(source, `keep_lines_matching[${at}]`);
    const either = keep.length === 1 ? keep : keep.map((source) => `(?:${source})`);
    yield ["keep_lines", { action: "drop", pattern: "", unless: pattern(either.join("|"), "keep_lines_matching") }];
  }
  if (filter.truncate_lines_at !== undefined)
    yield ["truncate_lines", { action: "clip", width: filter.truncate_lines_at }];
  if (head !== undefined || tail !== undefined) {
    yield ["head_tail", { action: "limit", head, tail, marker: "... ({{.count}} lines omitted)" }];
  }
  if (filter.max_lines !== undefined) {
    yield ["max_lines", { action: "limit", head: filter.max_lines, marker: "... ({{.count}} lines truncated)" }];
  }
  if (filter.on_empty !== undefined) yield ["on_empty", { action: "message", text: filter.on_empty }];
}

export function readRtk(document: object, file: string): ParcelReader[] {
  const { filters, tests = {} } = checkDocument(fileSchema, document, file);
  if (Object.keys(filters).length === 0) throw new InputError(`${file}: filters: holds no filter`);
  return Object.entries(filters).map(([name, value]) => (): Parcel => {
    const place = `${file}: filters.${name}`;
    const filter = checkDocument(filterSchema, value, place);
    const match = { command: importPattern(filter.match_command, "rust", `${place}: match_command`) };
    const profile = draftProfile({ name, description: filter.description, match }, [...stepsOf(filter, place)], place);
    const own = Object.hasOwn(tests, name) ? tests[name] : undefined;
    return { profiles: [profile], samples: inlineSamples(profile, name, own ?? []), notes: [] };
  });
}
