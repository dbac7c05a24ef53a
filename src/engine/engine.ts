import { type LineEvent, textOf } from "./events.ts";
import type { Ending, Plan } from "./plan.ts";

export interface Engine {
  write(bytes: Uint8Array): LineEvent[];
  /**
   * `tick`: call within about 50 ms of a write, so that kept lines reach a waiting reader.
   * `quiet`: call after about 50 ms without input; also releases a prompt that has no line ending.
   * `idle`: call after about a second without input; also releases unfinished blocks and redrawn regions.
   */
  pause(kind: "tick" | "quiet" | "idle"): LineEvent[];
  /** From here on only provable noise goes, because the original can no longer be saved. */
  keepAll(): void;
  end(ending?: Ending): LineEvent[];
  /** The profiles that have applied so far. */
  readonly profiles: readonly string[];
}

export interface Filtered {
  output: string;
  events: LineEvent[];
  profiles: readonly string[];
}

export declare function createEngine(plan: Plan): Engine;

export function filterBytes(bytes: Uint8Array, plan: Plan, ending?: Ending): Filtered {
  const engine = createEngine(plan);
  const events = engine.write(bytes).concat(engine.end(ending));
  return { output: textOf(events), events, profiles: engine.profiles };
}
