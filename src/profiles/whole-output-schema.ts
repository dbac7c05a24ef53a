import * as v from "valibot";
import { compileTemplate } from "../engine/actions/whole/template-syntax.ts";
import { messageOf } from "../platform/input-error.ts";
import { commonFields, count, described, flag, pattern, text } from "./rule-fields.ts";

/** Why a template cannot be used, if it cannot. */
export function templateFault(source: string): string | undefined {
  try {
    compileTemplate(source);
    return undefined;
  } catch (error) {
    return `invalid template: ${messageOf(error)}`;
  }
}

function templateText(description: string): v.GenericSchema<string> {
  return v.pipe(
    v.string(),
    v.rawCheck(({ dataset, addIssue }) => {
      const message = dataset.typed ? templateFault(dataset.value) : undefined;
      if (message) addIssue({ message });
    }),
    v.description(description),
  );
}

const append = flag("Show the lines too, and put the result after them");

const limit = v.strictObject({
  action: described(v.literal("limit"), "Show only the first and last lines, and mark the cut"),
  ...commonFields,
  head: v.optional(count("Lines shown from the start")),
  tail: v.optional(count("Lines shown from the end")),
  bytes: v.optional(count("In place of head and tail: the most bytes shown, marker included")),
  marker: v.optional(templateText("The marker, from {{.count}}, when the rule is forced or run bare")),
});

const clip = v.strictObject({
  action: described(v.literal("clip"), "Shorten long lines"),
  ...commonFields,
  width: count("The most characters in a line, ellipsis included"),
  ellipsis: v.optional(text("What ends a shortened line; three dots by default")),
});

const tally = v.strictObject({
  action: described(v.literal("tally"), "Replace the lines with a count for each key"),
  ...commonFields,
  pattern: v.optional(pattern("Its first group is the key; the trimmed line by default")),
  field: v.optional(text("The lines are JSON objects, and this field is the key")),
  ignore: v.optional(described(v.array(pattern("Text that makes no difference")), "Taken out of each key")),
  order: v.optional(described(v.picklist(["count", "seen"]), "Most frequent first, by default, or as first seen")),
  top: v.optional(count("How many keys are shown; all by default")),
  text: v.optional(templateText("Each key's line, from {{.key}}, {{.count}} and, with field, {{.events}}")),
  append,
});

const counting = v.strictObject({
  action: described(v.literal("count"), "Replace the lines with how many match each of some patterns"),
  ...commonFields,
  counters: described(v.record(v.string(), pattern("The lines it counts")), "A pattern for each name"),
  text: v.optional(templateText("The result, from each {{.name}}; a line for each by default")),
  append,
});

const template = v.strictObject({
  action: described(v.literal("template"), "Put the lines into a text of your own"),
  ...commonFields,
  text: templateText("The output, from {{.lines}}, {{.count}}, {{.stats}} and {{.groups}}"),
});

const message = v.strictObject({
  action: described(v.literal("message"), "Replace empty or matching output with a message, never after a failure"),
  ...commonFields,
  text: text("The message"),
  when: v.optional(pattern("Tested on the lines as one text; without it, the lines must all be blank")),
  unless: v.optional(pattern("Output it leaves alone")),
  final: flag("Later rules leave the message alone"),
});

const state = v.strictObject({
  name: text("Names the state"),
  keep: v.optional(pattern("The lines that it lets through; all by default")),
  until: v.optional(pattern("A line that is left out, and moves on to the next state")),
  next: v.optional(text("That state; this one by default")),
});

const states = v.strictObject({
  action: described(v.literal("states"), "Let lines through by the state that earlier lines have led to"),
  ...commonFields,
  states: v.pipe(
    v.array(state),
    v.nonEmpty("expected at least one state"),
    v.checkItems(
      ({ next }, _, all) => next === undefined || all.some(({ name }) => name === next),
      "next names no state",
    ),
    v.description("The states; the first is the start"),
  ),
});

const extract = v.strictObject({
  action: described(v.literal("extract"), "Replace a JSON object with some of its fields"),
  ...commonFields,
  fields: described(v.array(text("A field of the object itself")), "The fields that are shown"),
  text: v.optional(templateText("The result, from each {{.field}}; a line for each by default")),
});

const shape = v.strictObject({
  action: described(v.literal("shape"), "Replace a JSON document with an outline of its types"),
  ...commonFields,
  depth: v.optional(count("How many levels are shown; 3 by default")),
});

/** The actions that work on the output as a whole. */
export const wholeOutputRules = [limit, clip, tally, counting, template, message, states, extract, shape] as const;

export const addedArgumentsSchema = described(
  v.strictObject({
    enabled: flag("Without this the profile applies to no command"),
    add: v.optional(v.array(text("An argument that is always added"))),
    defaults: v.optional(v.record(v.string(), text("The value added after this option, unless the command has it"))),
    unless: v.optional(v.array(text("Nothing is added if an argument begins with this"))),
  }),
  "Arguments that winnow run adds to the command, for rules that need its output in another form",
);
