import * as v from "valibot";
import { commonFields, described, flag, name, pattern, selectorFields, text } from "./rule-fields.ts";
import { addedArgumentsSchema, wholeOutputRules } from "./whole-output-schema.ts";

const neighbourFields = {
  previous: v.optional(pattern("Only if the line before matches")),
  next: v.optional(pattern("Only if the line after matches")),
  unlessNext: v.optional(pattern("Only if the line after does not match")),
};
const lineFields = { ...commonFields, ...selectorFields, ...neighbourFields };

const keep = v.strictObject({ action: described(v.literal("keep"), "Show the lines as they are"), ...lineFields });

const drop = v.strictObject({ action: described(v.literal("drop"), "Leave the lines out"), ...lineFields });

const fold = v.strictObject({
  action: described(v.literal("fold"), "Replace each run of the lines with a count"),
  ...lineFields,
  label: v.optional(text("What the count calls them; the id by default")),
});

const replace = v.strictObject({
  action: described(v.literal("replace"), "Rewrite every match; later rules see the result"),
  ...lineFields,
  with: text("The new text, with $1, $<name> and $& for what matched"),
});

const once = v.strictObject({
  action: described(v.literal("once"), "Leave out a line that this rule has let through before"),
  ...lineFields,
  key: v.optional(text("What makes two lines the same, from captures; the trimmed line by default")),
});

const hint = v.strictObject({
  action: described(v.literal("hint"), "Show as many new hints in each section as the settings allow"),
  ...lineFields,
  detail: v.optional(pattern("The lines that continue a hint")),
});

const heading = v.strictObject({
  action: described(v.literal("heading"), "Show the line only if a line beneath it is shown"),
  ...lineFields,
  indented: flag("Only lines indented further are beneath it"),
});

const preview = v.strictObject({
  action: described(v.literal("preview"), "Leave out lines that a later report repeats, unless it never comes"),
  ...commonFields,
  ...selectorFields,
  recap: pattern("The line that shows that the report has come"),
  key: v.optional(text("From the captures of both patterns: a recap then stands only for the lines with its key")),
});

const join = v.strictObject({
  action: described(v.literal("join"), "Put a line and the one after it on one line"),
  ...commonFields,
  ...selectorFields,
  next: pattern("The line that is added to it"),
  separator: v.optional(text("What goes between them; a space by default")),
});

const prefix = v.strictObject({
  action: described(v.literal("prefix"), "Take a prefix off, so that every profile sees the line beneath"),
  ...commonFields,
  ...selectorFields,
  restore: v.optional(text("What is put back on shown lines, such as $&; nothing by default")),
  erase: v.optional(pattern("What else the wrapper put into the line, to be taken out with the prefix")),
});

const group = v.strictObject({
  action: described(v.literal("group"), "Merge neighbouring lines that share a key into one line"),
  ...commonFields,
  ...selectorFields,
  key: text("What the lines share, from captures"),
  item: text("What each line adds, such as its place"),
  under: v.optional(text("Names a sublist of items, such as their file")),
  format: v.optional(text("The merged line, from $key, $items and $count; `$items: $key` by default")),
});

const stack = v.strictObject({
  action: described(v.literal("stack"), "Show a stack's top project frames and count the rest"),
  ...commonFields,
  ...selectorFields,
  library: pattern("Marks a frame as the runtime's or a dependency's"),
  detail: v.optional(pattern("The lines that continue a frame")),
  innermost: v.optional(described(v.picklist(["first", "last"]), "Where the innermost frame stands; first by default")),
});

const json = v.strictObject({
  action: described(v.literal("json"), "Summarise long arrays of like objects in a JSON document"),
  ...commonFields,
});

const sectionFields = {
  action: described(v.literal("section"), "Apply rules of its own to a stretch of lines"),
  ...commonFields,
  start: pattern("Its first line"),
  end: v.optional(pattern("Its last line")),
  until: v.optional(pattern("The first line after it")),
  while: v.optional(pattern("It lasts as long as lines match")),
  discard: v.optional(pattern("Leave the whole section out if one of its lines matches")),
  discardUnless: v.optional(pattern("Leave the whole section out if it ends and none of its lines matched")),
  overrules: flag("A discarded section also takes the lines that other profiles kept or folded"),
  key: v.optional(text("What makes two sections alike, from the captures of their first lines")),
  repeats: v.optional(pattern("The lines to leave out of a section that is like an earlier one")),
  distinct: flag("Leave out a section whose shown lines are those of an earlier one"),
  rest: v.optional(
    described(
      v.picklist(["keep", "drop", "fold"]),
      "What becomes of lines its rules leave; later rules decide by default",
    ),
  ),
  label: v.optional(text("Count discarded lines, or a folded rest, under this name")),
};

const flatRules = [
  keep,
  drop,
  fold,
  replace,
  once,
  hint,
  heading,
  preview,
  join,
  prefix,
  group,
  stack,
  json,
  ...wholeOutputRules,
] as const;

type SectionFields = v.InferOutput<v.StrictObjectSchema<typeof sectionFields, undefined>>;
interface SectionRule extends SectionFields {
  rules?: Rule[];
}
export type Rule = v.InferOutput<(typeof flatRules)[number]> | SectionRule;
export type RuleOf<Action extends Rule["action"]> = Extract<Rule, { action: Action }>;

const section = v.strictObject({
  ...sectionFields,
  rules: v.optional(v.array(v.lazy((): v.GenericSchema<Rule> => ruleSchema))),
});

/** The schema of each action. */
export const actionSchemas = [...flatRules, section] as const;

export const ruleSchema: v.GenericSchema<Rule> = v.variant("action", actionSchemas);

/** Every rule of a list, sections' own rules included, in order. */
export function flattenRules(rules: readonly Rule[]): Rule[] {
  return rules.flatMap((rule) => (rule.action === "section" ? [rule, ...flattenRules(rule.rules ?? [])] : [rule]));
}

const distinctIds = v.rawCheck<Rule[]>(({ dataset, addIssue }) => {
  if (!dataset.typed) return;
  const seen = new Set<string>();
  for (const { id } of flattenRules(dataset.value)) {
    if (seen.has(id)) addIssue({ message: `the id "${id}" is used twice` });
    seen.add(id);
  }
});

export const profileSchema = v.strictObject({
  $schema: v.optional(v.string()),
  version: described(v.literal(1), "The format's version"),
  name: name("A later profile of the same name replaces an earlier one"),
  description: v.optional(text("What output it is for")),
  match: v.optional(
    v.strictObject({
      command: v.optional(pattern("The command, without its folder and wrappers")),
      unless: v.optional(pattern("Commands it leaves alone")),
      output: v.optional(v.array(pattern("A line that gives the tool away; the profile applies from there on"))),
      tool: v.optional(pattern("The name of a tool of a wrapped MCP server")),
    }),
  ),
  content: flag("The command prints content, so no generic layer or other profile touches what these rules leave"),
  fallback: flag("Runs after the profiles of particular tools"),
  arguments: v.optional(addedArgumentsSchema),
  rules: v.pipe(v.array(ruleSchema), distinctIds),
});

export type Profile = v.InferOutput<typeof profileSchema>;
