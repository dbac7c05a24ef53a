import { fingerprint, SeenTexts } from "../fingerprints.ts";
import type { Claim, Line } from "../line.ts";
import type { Flush, Stage } from "../stage.ts";

const MOST_HELD = 5000;

/**
 * Cuts a section that reads like an earlier one, indents and blank lines aside. Each `end` closes a section. Holds it
 * until then; one that `idle` or 5,000 lines release is shown whole.
 */
export class DistinctSections implements Stage {
  readonly #seen = new SeenTexts();
  readonly #claim: Claim;
  #held: Line[] = [];
  #digest = 0;
  #isReleased = false;

  constructor(
    claim: Claim,
    private readonly verdict: "dropped" | "folded",
  ) {
    this.#claim = { ...claim, keepsFacts: true };
  }

  push(lines: Line[]): Line[] {
    const passed: Line[] = [];
    for (const line of lines) {
      if (line.shown && line.lead !== 0)
        this.#digest = fingerprint(`${this.#digest} ${line.prefix}${line.text.trim()}`);
      (this.#isReleased ? passed : this.#held).push(line);
      if (this.#held.length >= MOST_HELD) passed.push(...this.flush("idle"));
    }
    return passed;
  }

  flush(reason: Flush): Line[] {
    if (reason === "tick") return [];
    const lines = this.#held.splice(0);
    this.#isReleased = reason === "idle";
    if (reason === "idle") return lines;
    if (!this.#seen.add(String(this.#digest))) {
      for (const line of lines) if (line.shown) line.settle(this.verdict, this.#claim);
    }
    this.#digest = 0;
    return lines;
  }
}
