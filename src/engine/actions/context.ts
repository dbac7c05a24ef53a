import type { Claim } from "../line.ts";
import type { Rule } from "../profile.ts";
import type { Settings } from "../settings.ts";
import type { Stage } from "../stage.ts";

/** What one run of the engine shares with its rules. */
export interface RunState {
  readonly settings: Settings;
  /** The rules run alone, with no guard. */
  readonly bare: boolean;
  /** The command's exit status; known only once the input has ended, and not always then. */
  exit: number | undefined;
}

/** What an action needs to build its stage. */
export interface ActionContext {
  readonly run: RunState;
  /** This rule's name and force, to settle lines with. */
  readonly claim: Claim;
  /** Builds the stage for a nested list of rules. */
  compile(rules: readonly Rule[]): Stage;
}
