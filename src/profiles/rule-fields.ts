import * as v from "valibot";
import { patternFault } from "../engine/patterns/traits.ts";

/** A schema with the sentence that the JSON Schema and the workbench show for it. */
export function described<Schema extends v.GenericSchema>(
  schema: Schema,
  description: string,
): v.SchemaWithPipe<readonly [Schema, v.DescriptionAction<v.InferOutput<Schema>, string>]> {
  return v.pipe(schema, v.description(description));
}

/** A regular expression. Its metadata, `{format: "regex"}`, tells it apart from plain text. */
export function pattern(description: string): v.GenericSchema<string> {
  return v.pipe(
    v.string(),
    v.rawCheck(({ dataset, addIssue }) => {
      const message = dataset.typed ? patternFault(dataset.value) : undefined;
      if (message) addIssue({ message });
    }),
    v.description(description),
    v.metadata({ format: "regex" }),
  );
}

export function text(description: string): v.GenericSchema<string> {
  return described(v.string(), description);
}

export function flag(description: string): v.OptionalSchema<v.GenericSchema<boolean>, undefined> {
  return v.optional(described(v.boolean(), description));
}

export function count(description: string): v.GenericSchema<number> {
  const message = "expected a whole number, 0 or more";
  return v.pipe(v.number(), v.integer(message), v.minValue(0, message), v.description(description));
}

/** A name that is safe as a file name and in `profile/id`. */
export function name(description: string): v.GenericSchema<string> {
  return v.pipe(
    v.string(),
    v.regex(
      /^[^\s\x00-\x1f\x7f/\\:*?"<>|.][^\x00-\x1f\x7f/\\:*?"<>|]{0,79}$/,
      'expected 1 to 80 characters, none of / \\ : * ? " < > |, and no leading dot or space',
    ),
    v.description(description),
  );
}

/** The fields of every rule. */
export const commonFields = {
  id: name("Names the rule within its profile"),
  description: v.optional(text("What the rule is for")),
  force: flag("Cut even what the guard would keep"),
  disabled: flag("Leave the rule out"),
};

/** The fields that choose the lines a rule applies to. */
export const selectorFields = {
  pattern: pattern("The lines it applies to; empty for all"),
  unless: v.optional(pattern("Lines it leaves alone")),
};
