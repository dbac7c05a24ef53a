/**
 * The fast lane for long runs of noise. Stages know a line only by which patterns it matches, so once one line has been
 * cut by a plain rule, the lines after it that match the same patterns share its fate and can go by as one.
 */
import { isKnownNoiseRule, isPlainCut } from "./actions/plain-cuts.ts";
import { Line, leadOf } from "./line.ts";
import { Pattern } from "./patterns/pattern.ts";
import { withinLine, withoutCaptures } from "./patterns/syntax.ts";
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
function signatureOf(
  line: Line,
  profiles: readonly Profile[],
  looks: readonly Pattern[],
): Map<Pattern, boolean> | undefined {
  const isKnownNoise = profiles.some(({ name, rules }) =>
    rules.some((rule) => `${name}/${rule.id}` === line.claim.name && isKnownNoiseRule(rule)),
  );
  const signature = new Map(isKnownNoise ? [] : looks.map((look) => [look, false]));
  let isCut = false;
  for (const [name, rule] of profiles.flatMap((profile) => [...rulesIn(profile.name, profile.rules)])) {
    if (!UNDERSTOOD.includes(rule.action) || (name === line.claim.name && !isPlainCut(rule))) return undefined;
    const fields = rule as unknown as Record<string, string | undefined>;
    const isExempt = fields.unless !== undefined && Pattern.of(fields.unless).matches(line);
    const isPassedOver = isCut && OF_OPEN_LINES.includes(rule.action);
    for (const field of [...TRIGGERS, ...CONDITIONS]) {
      const pattern = Pattern.optional(fields[field]);
      if (!pattern?.allows(line.lead) || (field === "pattern" && (isExempt || isPassedOver))) continue;
      if (field === "unless" && isPassedOver) continue;
      const matches = pattern.test(line.text);
      if (matches && TRIGGERS.includes(field) && !isPlainCut(rule)) return undefined;
      signature.set(pattern, matches);
    }
    isCut ||= name === line.claim.name;
  }
  return isCut ? signature : undefined;
}

/** The lines of one lead and signature, as they stand within a larger text. */
class Lane {
  /** Matches at the start of a line that is alike, but for the unanchored patterns that it must not match. */
  readonly #alike: RegExp;
  /** Those are quicker to look for in the whole text at once. */
  readonly #obstacles: RegExp[];

  constructor(
    private readonly lead: number,
    signature: Map<Pattern, boolean>,
  ) {
    const sourceOf = ({ source }: Pattern): string => `(?:${withinLine(withoutCaptures(source))})`;
    const having = (matches: boolean): Pattern[] =>
      [...signature.keys()].filter((one) => signature.get(one) === matches);
    const barred = having(false).filter(({ isAnchored }) => isAnchored);
    const [last, ...others] = having(true).map((pattern) => (pattern.isAnchored ? "" : ".*?") + sourceOf(pattern));
    const conditions = barred
      .map((pattern) => `(?!${sourceOf(pattern)})`)
      .concat(others.map((source) => `(?=${source})`));
    this.#alike = new RegExp(conditions.join("") + last, "my");
    this.#obstacles = having(false).flatMap((pattern) =>
      pattern.isAnchored ? [] : new RegExp(sourceOf(pattern), "gm"),
    );
  }

  /** Where each line starts, from `start` on for as long as they are alike. */
  startsIn(text: string, start: number): number[] {
    const starts: number[] = [];
    for (let at = start; at < text.length;) {
      const end = text.indexOf("\n", at);
      if (end - at > LONGEST_LINE || leadOf(text, at, end) !== this.lead) break;
      this.#alike.lastIndex = at;
      if (!this.#alike.test(text) || hasSignal(text, at, end)) break;
      starts.push(at);
      at = end + 1;
    }
    const run = starts.length === 0 ? "" : text.slice(start, text.indexOf("\n", starts[starts.length - 1]));
    const limit = Math.min(...this.#obstacles.map((obstacle) => run.search(obstacle)).filter((at) => at >= 0));
    return limit === Number.POSITIVE_INFINITY ? starts : starts.filter((at) => at <= start + limit).slice(0, -1);
  }
}

/** The lanes of one set of active profiles. */
export class Lanes {
  readonly #byRule = new Map<string, Lane[]>();
  #attempts = 0;

  constructor(
    private readonly profiles: readonly Profile[],
    private readonly looksFor: (lead: number) => Pattern[],
  ) {}

  /**
   * One line that stands for the run, from `start` in `text`, of lines like `model`. The run's last line is left out,
   * since the line after it may matter to a rule.
   */
  merge(model: Line, text: string, start: number): Line | undefined {
    const starts = this.#laneOf(model)?.startsIn(text, start) ?? [];
    const [beforeLast = start, last = start] = starts.slice(-2);
    if (starts.length < 3 || last - start < SHORTEST_RUN) return undefined;
    const run = text.slice(start, last - 1);
    const merged = new Line(model.after, run, run);
    merged.setText(text.slice(beforeLast, last - 1));
    merged.span = starts.length - 1;
    merged.isRun = true;
    merged.settle(model.verdict, model.claim);
    return merged;
  }

  #laneOf(model: Line): Lane | undefined {
    const known = this.#byRule.get(model.claim.name) ?? [];
    const fitting = known.find((lane) => lane.startsIn(`${model.text}\n`, 0).length > 0);
    if (fitting || ++this.#attempts > MOST_LANES) return fitting;
    const signature = signatureOf(model, this.profiles, this.looksFor(model.lead));
    if (!signature || ![...signature.keys()].every((pattern) => pattern.isEmbeddable(LONGEST_LINE))) return undefined;
    const lane = new Lane(model.lead, signature);
    this.#byRule.set(model.claim.name, [...known, lane]);
    return lane;
  }
}
