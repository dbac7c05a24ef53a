import type { Reviewed } from "../engine/patterns/pattern.ts";
import type { Profile } from "./schema.ts";

/** A built-in profile as the program holds it: what choosing it needs, and the rest as JSON to parse if it is chosen. */
export interface EmbeddedProfile {
  name: string;
  match: Profile["match"];
  /** The leads that a command it matches can have. */
  commandLeads: string | undefined;
  body: string;
}

export interface EmbeddedRules {
  profiles(): EmbeddedProfile[];
  /** Every pattern of theirs, by its source. */
  patterns: Pick<Map<string, Reviewed>, "get">;
}
