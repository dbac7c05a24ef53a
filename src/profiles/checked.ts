/** All that checking a user's profile finds out, as JSON, so that it need not be done again for each command. */
import type { Clues } from "../engine/patterns/clues.ts";
import { cluesOf } from "../engine/patterns/needles.ts";
import { type Traits, traitsOf } from "../engine/patterns/traits.ts";
import { messageOf } from "../platform/input-error.ts";
import { parseProfile, patternsIn } from "./parse.ts";
import type { Profile } from "./schema.ts";

export interface MatchClues {
  commandClues: Clues;
  lookClues: Clues;
}

export interface SoundProfile extends MatchClues {
  name: string;
  match: Profile["match"];
  addsArguments: boolean;
  matchTraits: Record<string, Traits>;
  /** Those of its rules' patterns, as JSON to parse if it is chosen. */
  ruleTraits: string;
}

export type CheckedProfile = SoundProfile | { problem: string };

export function traitsFor(patterns: readonly string[]): Record<string, Traits> {
  return Object.fromEntries(patterns.map((pattern) => [pattern, traitsOf(pattern)]));
}

export function cluesFor({ command, output = [] }: Profile["match"] = {}): MatchClues {
  return { commandClues: cluesOf(command === undefined ? [] : [command]), lookClues: cluesOf(output) };
}

export function checkedProfile(text: string, file: string): CheckedProfile {
  try {
    const { name, match, rules, arguments: added } = parseProfile(text, file);
    const matchTraits = traitsFor(Object.values(match ?? {}).flat());
    return {
      name,
      match,
      ...cluesFor(match),
      addsArguments: !!added,
      matchTraits,
      ruleTraits: JSON.stringify(traitsFor(patternsIn(rules))),
    };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}
