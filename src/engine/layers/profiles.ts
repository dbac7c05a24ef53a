import { compileRules, contextFor } from "../actions/compile.ts";
import type { RunState } from "../actions/context.ts";
import { isKnownNoiseRule } from "../actions/plain-cuts.ts";
import { type PrefixStage, prefix } from "../actions/prefix.ts";
import { Selector } from "../actions/selector.ts";
import type { Lanes } from "../lane.ts";
import type { Line } from "../line.ts";
import type { Candidate } from "../plan.ts";
import type { Profile } from "../profile.ts";
import { append, Chain, type Flush, type Stage } from "../stage.ts";
import { Looks } from "./looks.ts";

/**
 * Runs the profiles: the chosen ones, then those found by the look of the output, the latest first, then the
 * fallbacks. Prefixes come off before any of them, so that a tool is found beneath a timestamp.
 */
export class ProfileLayer implements Stage {
  /** The profiles that have applied, in the order they began to. */
  readonly names: string[] = [];
  readonly #chain = new Chain([]);
  readonly #prefixes: PrefixStage[] = [];
  /** The profile of each stage of the chain. */
  readonly #active: Profile[] = [];
  #lanes: Lanes | undefined;
  #chosen = 0;
  readonly #looks: Looks;

  constructor(
    chosen: readonly Profile[],
    candidates: readonly Candidate[],
    private readonly run: RunState,
  ) {
    this.#looks = new Looks(candidates, (line) =>
      this.#active.some(({ rules }) =>
        rules.some((rule) => isKnownNoiseRule(rule) && new Selector(rule).matches(line)),
      ),
    );
    for (const profile of chosen) this.#activate(profile, true);
  }

  push(lines: Line[]): Line[] {
    const passed: Line[] = [];
    let done = 0;
    for (let at = 0; at < lines.length; at++) {
      const line = lines[at] as Line;
      for (const rule of this.#prefixes) rule.strip(line);
      for (let found = this.#looks.claim(line); found; found = this.#looks.claim(line)) {
        append(passed, this.#chain.push(lines.slice(done, at)));
        done = at;
        const known = this.#prefixes.length;
        this.#activate(found.load(), false);
        for (const rule of this.#prefixes.slice(known)) rule.strip(line);
      }
    }
    if (done === 0) return this.#chain.push(lines);
    append(passed, this.#chain.push(lines.slice(done)));
    return passed;
  }

  flush(reason: Flush): Line[] {
    return this.#chain.flush(reason);
  }

  get lanes(): Lanes {
    const { Lanes } = require("../lane.ts") as typeof import("../lane.ts");
    this.#lanes ??= new Lanes(this.#active, this.#looks);
    return this.#lanes;
  }

  #activate(profile: Profile, isChosen: boolean): void {
    const { name, rules, fallback, content } = profile;
    this.names.push(name);
    for (const rule of rules) {
      if (rule.action === "prefix" && !rule.disabled)
        this.#prefixes.push(prefix(rule, contextFor(name, rule, this.run)));
    }
    const stage = compileRules(
      name,
      rules.filter(({ action }) => action !== "prefix"),
      this.run,
    );
    const at = fallback ? this.#active.length : this.#chosen;
    this.#chain.stages.splice(at, 0, stage);
    this.#active.splice(at, 0, profile);
    this.#lanes = undefined;
    // A patch may quote any tool, so its profile stays ahead of those that are found later.
    if ((isChosen || content) && !fallback) this.#chosen++;
  }
}
