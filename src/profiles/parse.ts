import * as v from "valibot";
import { checkDocument, parseJson } from "../platform/documents.ts";
import { actionSchemas, flattenRules, type Profile, profileSchema, type Rule } from "./schema.ts";

/** Throws an `InputError` that names the file, the field and the cause. */
export function checkProfile(value: unknown, file: string): Profile {
  return checkDocument(profileSchema, value, file);
}

export function parseProfile(text: string, file: string): Profile {
  return checkProfile(parseJson(text, file), file);
}

/** Whether a field's schema, optional or not, is that of a regular expression. */
function isPatternField(schema: v.GenericSchema): boolean {
  const inner = "wrapped" in schema ? (schema.wrapped as v.GenericSchema) : schema;
  return (v.getMetadata(inner) as { format?: string }).format === "regex";
}

/** Every regular expression in a list of rules. */
export function patternsIn(rules: readonly Rule[]): string[] {
  return flattenRules(rules).flatMap((rule) => {
    const schema = actionSchemas.find(({ entries }) => entries.action.literal === rule.action);
    const fields: Record<string, v.GenericSchema> = schema?.entries ?? {};
    return Object.entries(rule).flatMap(([field, value]) =>
      typeof value === "string" && fields[field] && isPatternField(fields[field]) ? [value] : [],
    );
  });
}
