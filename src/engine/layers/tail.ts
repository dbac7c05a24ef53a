import type { RunState } from "../actions/context.ts";
import type { Claim, Line } from "../line.ts";
import type { Flush, Stage } from "../stage.ts";

const CLAIM: Claim = { name: "guard/last-lines" };
const LAST_LINES = 10;

/** After a non-zero exit with no failure shown, brings back the last lines. Holds ten; a `tick` frees shown ones. */
export class Tail implements Stage {
  #held: Line[] = [];
  #failureShown = false;

  constructor(private readonly run: RunState) {}

  push(lines: Line[]): Line[] {
    this.#failureShown ||= lines.some((line) => line.signal === "failure" && line.shown);
    const passed = this.#held.concat(lines);
    this.#held = passed.splice(Math.max(0, passed.length - LAST_LINES));
    return passed;
  }

  flush(reason: Flush): Line[] {
    if (reason !== "end") return this.#held.splice(0, this.#held.findLastIndex((line) => line.shown) + 1);
    for (const line of this.run.exit && !this.#failureShown ? this.#held : []) {
      const { force, keepsFacts, provable } = line.claim;
      if (line.shown || line.isNote || line.lead === 0 || force || keepsFacts || provable) continue;
      line.overruled = line.claim.name;
      line.restore(CLAIM);
    }
    return this.#held.splice(0);
  }
}
