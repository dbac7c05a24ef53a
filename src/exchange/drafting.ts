import * as v from "valibot";
import { patternFault } from "../engine/patterns/traits.ts";
import { InputError, messageOf } from "../platform/input-error.ts";
import { checkProfile } from "../profiles/parse.ts";
import type { Profile, Rule } from "../profiles/schema.ts";
import { acceptedLines, type Sample } from "../samples/sample.ts";
import { type Dialect, nativePattern } from "./foreign-patterns.ts";

/** What the importers of other filters' formats share. */

type WithoutId<Each> = Each extends unknown ? Omit<Each, "id"> : never;
export type Draft = WithoutId<Rule>;

/** Colours, which snip and rtk strip only when asked. Winnow's terminal layer does too, but not under `--bare`. */
export const STRIP_COLOURS = { action: "replace", pattern: String.raw`\x1b\[[0-9;]*[a-zA-Z]`, with: "" } as const;

/** A test that a filter carries within its file. */
export const inlineTestSchema = v.object({
  name: v.nullish(v.string()),
  input: v.nullish(v.string()),
  expected: v.nullish(v.string()),
});

/** Translates a pattern, naming `field` in the `InputError` for one that is invalid. */
export function importPattern(source: string, dialect: Dialect, field: string): string {
  let pattern: string;
  try {
    pattern = nativePattern(source, dialect);
  } catch (error) {
    throw new InputError(`${field}: invalid pattern: ${messageOf(error)}`);
  }
  const fault = patternFault(pattern);
  if (fault) throw new InputError(`${field}: ${fault}`);
  return pattern;
}

/** A template that prints `text` as it stands. */
export function literalTemplate(text: string): string {
  return text.replaceAll("{{", '{{"{{"}}');
}

/** Gives out `name`, then `name-2` and so on. */
function numbering(): (name: string) => string {
  const taken = new Set<string>();
  const last = new Map<string, number>();
  return (name) => {
    let free = name;
    for (let copy = last.get(name) ?? 1; taken.has(free); last.set(name, copy)) free = `${name}-${++copy}`;
    taken.add(free);
    return free;
  };
}

/** A checked profile whose rules are named after the steps that they come from. */
export function draftProfile(
  head: Omit<Profile, "version" | "rules">,
  steps: readonly (readonly [name: string, rule: Draft])[],
  file: string,
): Profile {
  const idFor = numbering();
  const rules = steps.map(([name, rule]) => ({ id: idFor(name.replaceAll("_", "-")), ...rule }));
  return checkProfile(JSON.parse(JSON.stringify({ version: 1, ...head, rules })), file);
}

/** Inline tests as samples of the profile's rules alone. Like their own tools, they ignore final blank lines. */
export function inlineSamples(
  profile: Profile,
  command: string,
  tests: readonly v.InferOutput<typeof inlineTestSchema>[],
): Sample[] {
  const nameFor = numbering();
  return tests.map(({ name, input, expected }) => {
    const slug =
      (name ?? "")
        .toLowerCase()
        .match(/[\p{L}\p{N}]+/gu)
        ?.join("-")
        .slice(0, 60) ?? "test";
    const accepted = acceptedLines((expected ?? "").replace(/\n+$/, ""));
    return {
      name: `${profile.name}/${nameFor(slug)}`,
      spec: { version: 1, ...(name && { description: name }), command, profile: profile.name, bare: true, accepted },
      raw: Buffer.from(input ?? ""),
    };
  });
}
