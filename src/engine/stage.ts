import type { Line } from "./line.ts";

/**
 * Why held lines are asked for.
 * - `tick`: a reader is waiting. Release only what cannot change the final text.
 * - `idle`: the command has been quiet for a while. Stop waiting for the rest of a block.
 * - `end`: the input, or the enclosing section, is over. Release everything and start afresh.
 */
export type Flush = "tick" | "idle" | "end";

/**
 * One step of the pipeline. It gets every line in order, settled ones too, and passes each on exactly once, in order.
 * Its result must not depend on how the lines were split into batches, and what it holds must be bounded.
 */
export interface Stage {
  push(lines: Line[]): Line[];
  flush?(reason: Flush): Line[];
}

/** Stages in a row, as one. */
export class Chain implements Stage {
  constructor(readonly stages: Stage[]) {}

  push(lines: Line[]): Line[] {
    let passed = lines;
    for (const stage of this.stages) {
      if (passed.length === 0) break;
      passed = stage.push(passed);
    }
    return passed;
  }

  flush(reason: Flush): Line[] {
    let passed: Line[] = [];
    for (const stage of this.stages) {
      if (passed.length > 0) passed = stage.push(passed);
      if (stage.flush) append(passed, stage.flush(reason));
    }
    return passed;
  }
}

/** `push(...items)` without its limit on arguments. */
export function append<T>(target: T[], items: readonly T[]): void {
  for (const item of items) target.push(item);
}
