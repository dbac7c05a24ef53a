import * as v from "valibot";
import { escapePattern } from "../../engine/patterns/syntax.ts";
import { checkDocument } from "../../platform/documents.ts";
import type { Profile } from "../../profiles/schema.ts";
import { draftProfile, inlineSamples, inlineTestSchema } from "../drafting.ts";
import type { Parcel } from "../formats.ts";
import { importStep } from "./import-actions.ts";

/** YAML reads `-1` and `10` as numbers, and snip takes them as words. */
const word = v.union([v.string(), v.number(), v.boolean()]);
const words = v.nullish(v.array(word));
const filled = v.pipe(v.string(), v.nonEmpty("missing"));

const filterSchema = v.looseObject({
  name: filled,
  description: v.nullish(v.string()),
  match: v.object({
    command: filled,
    subcommand: v.nullish(v.union([word, v.pipe(v.array(word), v.nonEmpty("the list is empty"))])),
    exclude_flags: words,
    require_flags: words,
  }),
  inject: v.nullish(v.object({ args: words, defaults: v.nullish(v.record(v.string(), word)), skip_if_present: words })),
  pipeline: v.nullish(v.array(v.looseObject({ action: filled }))),
  tests: v.nullish(v.array(inlineTestSchema)),
});

type Filter = v.InferOutput<typeof filterSchema>;
type Words = v.InferOutput<typeof words>;

/** Fields that mean nothing here: Winnow filters both streams, and `on_error` is dead in snip too. */
const WITHOUT_EFFECT = ["version", "streams", "on_error"];

function strings(list: Words): string[] | undefined {
  return list?.length ? list.map(String) : undefined;
}

function anyOf(options: string[]): string {
  const escaped = options.map(escapePattern);
  return escaped.length === 1 ? escaped.join("") : `(?:${escaped.join("|")})`;
}

/** snip compares the program and the first argument whole, and flags by their beginnings. */
function matchOf({ command, subcommand, exclude_flags, require_flags }: Filter["match"]): Profile["match"] {
  const firsts = strings([subcommand ?? []].flat()) ?? [];
  const named = firsts.filter(Boolean);
  const required = strings(require_flags)?.map((flag) => `(?=.* ${escapePattern(flag)})`) ?? [];
  let rest = named.length > 0 ? ` ${anyOf(named)}(?: |$)` : "(?: |$)";
  if (firsts.includes("")) rest = named.length > 0 ? `(?:$|${rest})` : "$";
  const excluded = strings(exclude_flags);
  return {
    command: `^${escapePattern(command)}${required.join("")}${rest}`,
    unless: excluded && ` ${anyOf(excluded)}`,
  };
}

function argumentsOf({ inject }: Filter): Profile["arguments"] {
  const add = strings(inject?.args);
  const pairs = Object.entries(inject?.defaults ?? {}).map(([flag, value]) => [flag, String(value)]);
  if (!add && pairs.length === 0) return undefined;
  const defaults = pairs.length > 0 ? Object.fromEntries(pairs) : undefined;
  return { enabled: false, add, defaults, unless: strings(inject?.skip_if_present) };
}

export function readSnip(document: unknown, file: string): Parcel {
  const filter = checkDocument(filterSchema, document, file);
  const notes = Object.keys(filter)
    .filter((key) => !Object.hasOwn(filterSchema.entries, key) && !WITHOUT_EFFECT.includes(key))
    .map((key) => `${file}: ${key}: unknown field, ignored as snip ignores it`);
  const steps = (filter.pipeline ?? []).flatMap((step, at) =>
    importStep(step, `${file}: pipeline[${at}]`, notes).map((rule) => [step.action, rule] as const),
  );
  const { name, description, match } = filter;
  const head = { name, description: description ?? undefined, match: matchOf(match), arguments: argumentsOf(filter) };
  const profile = draftProfile(head, steps, file);
  const command = `${match.command} ${[match.subcommand].flat()[0] ?? ""}`.trim();
  return { profiles: [profile], samples: inlineSamples(profile, command, filter.tests ?? []), notes };
}
