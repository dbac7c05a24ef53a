/**
 * The fast lane for long runs of noise. Stages know a line only by which patterns it matches, so once one line has been
 * cut by a plain rule, the lines after it that match the same patterns share its fate and can go by as one.
 */
import { isKnownNoiseRule, isPlainCut } from "./actions/plain-cuts.ts";
import type { Looks } from "./layers/looks.ts";
import { isIndented, Line, leadOf } from "./line.ts";
import { Pattern } from "./patterns/pattern.ts";
import type { Profile, Rule } from "./profile.ts";
import { hasSignal } from "./signal.ts";

const LONGEST_LINE = 400;
const SHORTEST_RUN = 256;
const MOST_LANES = 32;

/** The actions whose stages the lane can reason about; the first seven pass over a line that is already cut. */
const OF_OPEN_LINES = ["drop", "fold", "replace", "once", "heading", "group", "preview"];
const UNDERSTOOD = [...OF_OPEN_LINES, "keep", "hint", "join", "prefix", "stack", "json", "section"];
/** Fields whose match makes something happen, and fields whose match only lets a state go on. */
const TRIGGERS = ["pattern", "start", "end", "until", "discard", "discardUnless", "repeats", "recap"];
const CONDITIONS = ["unless", "while", "previous", "next", "unlessNext", "detail", "library"];

function* rulesIn(name: string, rules: readonly Rule[]): Generator<[name: string, rule: Rule]> {
  for (const rule of rules) {
    if (rule.disabled) continue;
    yield [`${name}/${rule.id}`, rule];
    if (rule.action === "section") yield* rulesIn(name, rule.rules ?? []);
  }
}

/** Whether each pattern that matters matches the line; nothing if a second such line could have another effect. */
function signatureOf(line: Line, profiles: readonly Profile[]): Map<Pattern, boolean> | undefined {
  const signature = new Map<Pattern, boolean>();
  let isCut = false;
  for (const [name, rule] of profiles.flatMap((profile) => [...rulesIn(profile.name, profile.rules)])) {
    if (!UNDERSTOOD.includes(rule.action) || (name === line.claim.name && !isPlainCut(rule))) return undefined;
    const fields = rule as unknown as Record<string, string | undefined>;
    const isExempt = fields.unless !== undefined && Pattern.of(fields.unless).matches(line);
    const isPassedOver = isCut && OF_OPEN_LINES.includes(rule.action);
    for (const field of [...TRIGGERS, ...CONDITIONS]) {
      const pattern = Pattern.optional(fields[field]);
      if (!pattern?.allows(line.lead, isIndented(line.text)) || (field === "pattern" && (isExempt || isPassedOver)))
        continue;
      if (field === "unless" && isPassedOver) continue;
      const matches = pattern.test(line.text);
      if (matches && TRIGGERS.includes(field) && !isPlainCut(rule)) return undefined;
      signature.set(pattern, matches);
    }
    isCut ||= name === line.claim.name;
  }
  return isCut ? signature : undefined;
}

/** The lines that start alike, match the same patterns, and give no tool away. */
class Lane {
  readonly #matched: Pattern[] = [];
  readonly #unmatched: Pattern[] = [];
  readonly #lead: number;
  readonly #isIndented: boolean;

  constructor(
    model: Line,
    signature: Map<Pattern, boolean>,
    private readonly looks: Looks | undefined,
  ) {
    this.#lead = model.lead;
    this.#isIndented = isIndented(model.text);
    for (const [pattern, matches] of signature) (matches ? this.#matched : this.#unmatched).push(pattern);
  }

  takes(line: string): boolean {
    if (line.length > LONGEST_LINE || leadOf(line) !== this.#lead || isIndented(line) !== this.#isIndented)
      return false;
    for (const pattern of this.#matched) if (!pattern.test(line)) return false;
    for (const pattern of this.#unmatched) if (pattern.test(line)) return false;
    return !hasSignal(line) && !this.looks?.find(line, this.#lead);
  }
}

/** The lanes of one set of active profiles. */
export class Lanes {
  readonly #byRule = new Map<string, Lane[]>();
  #attempts = 0;

  constructor(
    private readonly profiles: readonly Profile[],
    private readonly looks: Looks,
  ) {}

  /**
   * One line that stands for the run, from `start` in `text`, of lines like `model`. The run's last line is left out,
   * since the line after it may matter to a rule.
   */
  merge(model: Line, text: string, start: number): Line | undefined {
    const lane = this.#laneOf(model);
    if (!lane) return undefined;
    let beforeLast = start;
    let last = start;
    let count = 0;
    for (let at = start; at < text.length; count++) {
      const end = text.indexOf("\n", at);
      if (!lane.takes(text.slice(at, end))) break;
      beforeLast = last;
      last = at;
      at = end + 1;
    }
    if (count < 3 || last - start < SHORTEST_RUN) return undefined;
    const run = text.slice(start, last - 1);
    const merged = new Line(model.after, run, run);
    merged.setText(text.slice(beforeLast, last - 1));
    merged.span = count - 1;
    merged.isRun = true;
    merged.settle(model.verdict, model.claim);
    return merged;
  }

  #laneOf(model: Line): Lane | undefined {
    const known = this.#byRule.get(model.claim.name) ?? [];
    const fitting = known.find((lane) => lane.takes(model.text));
    if (fitting || ++this.#attempts > MOST_LANES) return fitting;
    const signature = signatureOf(model, this.profiles);
    if (!signature) return undefined;
    const isKnownNoise = this.profiles.some(({ name, rules }) =>
      rules.some((rule) => `${name}/${rule.id}` === model.claim.name && isKnownNoiseRule(rule)),
    );
    const lane = new Lane(model, signature, isKnownNoise ? undefined : this.looks);
    this.#byRule.set(model.claim.name, [...known, lane]);
    return lane;
  }
}
