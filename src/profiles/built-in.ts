import type { Traits } from "../engine/patterns/traits.ts";
import type { Profile } from "./schema.ts";

/** A built-in profile as the program holds it: what choosing it needs, and the rest as JSON to parse if it is chosen. */
export interface EmbeddedProfile {
  name: string;
  match: Profile["match"];
  traits: Record<string, Traits>;
  body: string;
}

export interface EmbeddedBody {
  profile: Profile;
  traits: Record<string, Traits>;
}
