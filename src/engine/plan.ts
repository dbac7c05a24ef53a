import type { Clues } from "./patterns/clues.ts";
import type { Profile } from "./profile.ts";
import type { Settings } from "./settings.ts";

/** A profile that is not loaded until it is needed. */
export interface Candidate {
  readonly name: string;
  readonly match?: Profile["match"];
  /** Those of `match.output`, where they are known beforehand. */
  readonly lookClues?: Clues;
  load(): Profile;
}

/** Everything that decides what becomes of an output, besides its bytes and exit status. */
export interface Plan {
  /** The profiles that apply from the first line. If one is `content`, nothing else applies. */
  readonly chosen: readonly Profile[];
  /** The profiles that apply from the first line that has their look. */
  readonly candidates: readonly Candidate[];
  readonly settings: Settings;
  /** The chosen profiles' rules alone: no other layer, no guard and no closing line. */
  readonly bare?: boolean;
}

/** What is known once the output is over. */
export interface Ending {
  exit?: number;
  /** The id under which the original is saved, for the closing line. */
  run?: string;
}
