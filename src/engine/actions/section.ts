import { profileOf } from "../events.ts";
import { SeenTexts } from "../fingerprints.ts";
import type { Captures, Claim, Line } from "../line.ts";
import { expand, type Match, Pattern } from "../patterns/pattern.ts";
import type { RuleOf } from "../profile.ts";
import { signalOf } from "../signal.ts";
import { append, type Flush, type Stage } from "../stage.ts";
import type { ActionContext } from "./context.ts";
import { DistinctSections } from "./distinct.ts";
import { foldingClaim } from "./line-actions.ts";

/** A section that is still undecided after this many lines stays. */
const MOST_UNDECIDED = 20_000;

/**
 * Sends the lines of each section through its own rules. Boundaries are found on every line, settled or not, and a
 * line that matches `start` inside a section begins the next one.
 */
class SectionStage implements Stage {
  readonly #start: Pattern;
  readonly #end: Pattern | undefined;
  readonly #until: Pattern | undefined;
  readonly #while: Pattern | undefined;
  readonly #discard: Pattern | undefined;
  readonly #discardUnless: Pattern | undefined;
  readonly #repeats: Pattern | undefined;
  readonly #claim: Claim;
  readonly #distinct: Stage | undefined;
  readonly #keys = new SeenTexts();
  #isRepeat = false;
  #rules: Stage | undefined;
  #state: "outside" | "inside" | "undecided" | "discarded" = "outside";
  #captures: Captures | undefined;
  /** The section's lines that its rules have not been given yet. */
  #batch: Line[] = [];

  constructor(
    private readonly rule: RuleOf<"section">,
    private readonly context: ActionContext,
  ) {
    this.#start = Pattern.of(rule.start);
    this.#end = Pattern.optional(rule.end);
    this.#until = Pattern.optional(rule.until);
    this.#while = Pattern.optional(rule.while);
    this.#discard = Pattern.optional(rule.discard);
    this.#discardUnless = Pattern.optional(rule.discardUnless);
    this.#repeats = Pattern.optional(rule.repeats);
    this.#claim = foldingClaim(context.claim, rule);
    this.#distinct = rule.distinct ? new DistinctSections(this.#claim, this.#cut) : undefined;
  }

  push(lines: Line[]): Line[] {
    if (this.#state === "outside" && !lines.some((line) => this.#starts(line))) return lines;
    const passed: Line[] = [];
    for (const line of lines) {
      const isText = !line.isNote && !line.continues;
      if (this.#state !== "outside" && isText && this.#isPast(line)) this.#close(passed);
      const ends = this.#state !== "outside" && isText && this.#end?.matches(line);
      if (!ends && this.#starts(line)) this.#open(line, passed);
      if (this.#state === "outside") passed.push(line);
      else this.#add(line);
      if (ends) this.#close(passed);
    }
    if (this.#state !== "undecided") append(passed, this.#apply());
    return passed;
  }

  flush(reason: Flush): Line[] {
    if (this.#state === "outside" || (this.#state === "undecided" && reason === "tick")) return [];
    if (this.#state === "undecided") this.#state = "inside";
    const lines = this.#apply();
    append(lines, this.#settleRest(this.#rules?.flush?.(reason) ?? []));
    append(lines, this.#distinct?.flush?.(reason) ?? []);
    if (reason === "end") this.#state = "outside";
    return lines;
  }

  /** What becomes of a section that is left out as a whole. */
  get #cut(): "dropped" | "folded" {
    return this.rule.label === undefined ? "dropped" : "folded";
  }

  #starts(line: Line): boolean {
    return this.#start.matches(line) && !line.isNote && !line.continues;
  }

  #isPast(line: Line): boolean {
    return (this.#until?.matches(line) ?? false) || !(this.#while?.matches(line) ?? true);
  }

  /** Only a boundary closes a section; one that the input breaks off may have been cut short, and stays. */
  #close(passed: Line[]): void {
    if (this.#state === "undecided" && this.#discardUnless) this.#state = "discarded";
    append(passed, this.flush("end"));
  }

  #open(line: Line, passed: Line[]): void {
    this.#close(passed);
    this.#state = this.#discard || this.#discardUnless ? "undecided" : "inside";
    const match = this.#start.exec(line.text) as Match;
    this.#captures = match.groups;
    this.#isRepeat =
      this.#repeats !== undefined && !this.#keys.add(expand(this.rule.key ?? "$&", match, line.captures));
  }

  #add(line: Line): void {
    if (this.#captures) line.capture(this.#captures);
    if (this.#isRepeat && line.open && this.#repeats?.matches(line)) line.settle("dropped", this.#claim);
    this.#batch.push(line);
    if (this.#state !== "undecided") return;
    if (this.#discard?.matches(line)) this.#state = "discarded";
    else if (this.#discardUnless?.matches(line) || this.#batch.length >= MOST_UNDECIDED) this.#state = "inside";
  }

  #apply(): Line[] {
    const batch = this.#batch;
    if (batch.length === 0) return [];
    this.#batch = [];
    if (this.#state === "discarded") {
      if (this.rule.overrules) this.#reopen(batch);
      for (const line of batch) if (line.open) line.settle(line.isNote ? "dropped" : this.#cut, this.#claim);
      return batch;
    }
    this.#rules ??= this.context.compile(this.rule.rules ?? []);
    return this.#settleRest(this.#rules.push(batch));
  }

  /** Undoes what other profiles kept or folded, except for their summaries of signal. The guard reviews the rest. */
  #reopen(lines: Line[]): void {
    const own = `${profileOf(this.#claim.name)}/`;
    const spared = new Set(lines.filter((line) => line.isNote && signalOf(line.text)).map(({ claim }) => claim));
    for (const line of lines) {
      const { claim, verdict } = line;
      // A line that a section kept still has the claim of the rule that last rewrote it.
      const isOwn = claim.name.startsWith(own) && !line.touched?.includes(claim);
      if (line.open || verdict === "dropped" || spared.has(claim) || isOwn) continue;
      if (claim.force && !line.shown) line.settle("dropped", claim);
      else line.open = true;
    }
  }

  #settleRest(lines: Line[]): Line[] {
    const { rest } = this.rule;
    for (const line of rest ? lines : []) {
      if (line.open && rest === "keep") line.keep(line.verdict === "rewritten" ? line.claim : this.#claim);
      else if (line.open) line.settle(rest === "drop" ? "dropped" : "folded", this.#claim);
    }
    return this.#distinct?.push(lines) ?? lines;
  }
}

export function section(rule: RuleOf<"section">, context: ActionContext): Stage {
  return new SectionStage(rule, context);
}
