/** The profile format's types. Their one definition is the schema; no code of it is imported. */
export type { Profile, Rule, RuleOf } from "../profiles/schema.ts";
