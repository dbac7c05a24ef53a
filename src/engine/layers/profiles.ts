import { compileRules, contextFor } from "../actions/compile.ts";
import type { RunState } from "../actions/context.ts";
import { type PrefixStage, prefix } from "../actions/prefix.ts";
import type { Line } from "../line.ts";
import { Pattern } from "../patterns/pattern.ts";
import type { Candidate } from "../plan.ts";
import type { Profile } from "../profile.ts";
import { append, Chain, type Flush, type Stage } from "../stage.ts";

interface Look {
  candidate: Candidate;
  pattern: Pattern;
}

/** Only the start of a line can give a tool away. */
const LOOKED_AT = 400;

/**
 * Runs the profiles: the chosen ones, then those found by the look of the output, the latest first, then the
 * fallbacks. Prefixes come off before any of them, so that a tool is found beneath a timestamp.
 */
export class ProfileLayer implements Stage {
  /** The profiles that have applied, in the order they began to. */
  readonly names: string[] = [];
  readonly #chain = new Chain([]);
  readonly #prefixes: PrefixStage[] = [];
  #chosen = 0;
  #looks: Look[] | undefined;
  /** The looks that a line with each lead can have. */
  #looksByLead: Look[][] = [];

  constructor(
    chosen: readonly Profile[],
    private readonly candidates: readonly Candidate[],
    private readonly run: RunState,
  ) {
    for (const profile of chosen) this.#activate(profile, true);
  }

  push(lines: Line[]): Line[] {
    const passed: Line[] = [];
    let done = 0;
    for (let at = 0; at < lines.length; at++) {
      const line = lines[at] as Line;
      for (const rule of this.#prefixes) rule.strip(line);
      for (let found = this.#detect(line); found; found = this.#detect(line)) {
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

  #activate({ name, rules, fallback }: Profile, isChosen: boolean): void {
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
    const { stages } = this.#chain;
    stages.splice(fallback ? stages.length : this.#chosen, 0, stage);
    if (isChosen && !fallback) this.#chosen++;
  }

  #detect(line: Line): Candidate | undefined {
    if (!line.open) return undefined;
    const looks = this.#looksByLead[line.lead] ?? this.#index(line.lead);
    const text = line.text.length > LOOKED_AT ? line.text.slice(0, LOOKED_AT) : line.text;
    for (const { candidate, pattern } of looks) {
      if (!pattern.test(text)) continue;
      this.#looks = this.#looks?.filter((look) => look.candidate !== candidate);
      this.#looksByLead = [];
      return candidate;
    }
    return undefined;
  }

  #index(lead: number): Look[] {
    this.#looks ??= this.candidates.flatMap((candidate) =>
      (candidate.match?.output ?? []).map((source) => ({ candidate, pattern: Pattern.of(source) })),
    );
    this.#looksByLead[lead] = this.#looks.filter(({ pattern }) => pattern.allows(lead));
    return this.#looksByLead[lead];
  }
}
