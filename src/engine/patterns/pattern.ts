import type { RE2JS } from "re2js";
import { type Captures, isIndented, type Line } from "../line.ts";
import { splitFlags } from "./syntax.ts";
import type { Traits } from "./traits.ts";

/** A match: the whole text and each group, as `RegExp.exec` gives them. */
export interface Match extends ReadonlyArray<string | undefined> {
  index: number;
  groups?: Captures;
}

/** Steps of backtracking that one line may cost at worst. Reviewed patterns are not written to reach their worst. */
const STEPS = 2e6;
const STEPS_IF_REVIEWED = 2e8;
const CACHED = 5000;

/** A built-in pattern, analysed and compiled by the build. */
export interface Reviewed {
  traits: Traits;
  native(): RegExp;
}

let reviewed: Pick<Map<string, Reviewed>, "get"> | undefined;
const analysed = new Map<string, Traits>();
const compiled = new Map<string, Pattern>();

/** Hands in the built-in patterns, so that start-up neither loads the analysis nor compiles them. */
export function presetPatterns(patterns: typeof reviewed): void {
  reviewed = patterns;
}

/** Hands in the traits that an earlier run found for a user's patterns. */
export function presetTraits(traits: Readonly<Record<string, Traits>>): void {
  for (const source in traits) analysed.set(source, traits[source] as Traits);
}

function longestSafeText({ degree, factor }: Traits, steps: number): number {
  if (factor > steps || degree > 12) return -1;
  let orderings = 1;
  for (let k = 2; k <= degree; k++) orderings *= k;
  return degree <= 1 ? Number.POSITIVE_INFINITY : ((steps * orderings) / factor) ** (1 / degree);
}

/**
 * A pattern that cannot hang. It runs natively on texts too short for its worst case to matter and in linear time on
 * the rest. One that a linear-time engine cannot run, for its lookarounds, does not match those longer texts.
 */
export class Pattern {
  readonly leads: string;
  /** The longest text it runs natively on. */
  readonly safeLength: number;
  readonly isAnchored: boolean;
  readonly #regular: boolean;
  readonly #preset: Reviewed | undefined;
  #native: RegExp | undefined;
  #matchesNothing: boolean | undefined;
  #everywhere: RegExp | undefined;
  #linear: RE2JS | null | undefined;

  private constructor(readonly source: string) {
    const preset = reviewed?.get(source);
    this.#preset = preset;
    const traits =
      preset?.traits ??
      analysed.get(source) ??
      (require("./traits.ts") as typeof import("./traits.ts")).traitsOf(source);
    this.leads = traits.leads;
    this.isAnchored = traits.anchored;
    this.#regular = traits.regular;
    this.safeLength = longestSafeText(traits, preset || !traits.regular ? STEPS_IF_REVIEWED : STEPS);
  }

  /** Throws a `SyntaxError` for an invalid pattern. */
  static of(source: string): Pattern {
    let pattern = compiled.get(source);
    if (!pattern) {
      if (compiled.size >= CACHED) compiled.clear();
      pattern = new Pattern(source);
      compiled.set(source, pattern);
    }
    return pattern;
  }

  static optional(source: string | undefined): Pattern | undefined {
    return source === undefined ? undefined : Pattern.of(source);
  }

  /** Whether a text with this lead could match, if it is indented or if it is not. */
  allows(lead: number, indented = true): boolean {
    return this.leads.charCodeAt(lead) > (indented ? 48 : 49);
  }

  /** As `test`, and quick to pass over a line that starts wrong. */
  matches(line: Line): boolean {
    return this.allows(line.lead, isIndented(line.text)) && this.test(line.text);
  }

  test(text: string): boolean {
    if (text.length > this.safeLength) return this.#linearForm()?.test(text) ?? false;
    return (this.#native ?? this.#regExp()).test(text);
  }

  exec(text: string): Match | undefined {
    return text.length <= this.safeLength ? (this.#regExp().exec(text) ?? undefined) : this.all(text).next().value;
  }

  /** Every match, from left to right. */
  *all(text: string): Generator<Match, undefined> {
    if (text.length <= this.safeLength) yield* text.matchAll(this.#global());
    else yield* (this.#linearForm()?.matchAll(text) ?? []) as Iterable<Match>;
  }

  /** Replaces every match with `template`, as `expand` fills it. As in sed, no empty match follows a match. */
  replace(text: string, template: string): string {
    this.#matchesNothing ??= this.test("");
    if (text.length <= this.safeLength && !this.#matchesNothing) return text.replace(this.#global(), template);
    let result = "";
    let done = 0;
    for (const match of this.all(text)) {
      if (match[0] === "" && match.index === done && done > 0) continue;
      result += text.slice(done, match.index) + expand(template, match);
      done = match.index + (match[0]?.length ?? 0);
    }
    return result + text.slice(done);
  }

  #regExp(): RegExp {
    this.#native ??= this.#preset?.native() ?? new RegExp(...splitFlags(this.source));
    return this.#native;
  }

  #global(): RegExp {
    this.#everywhere ??= new RegExp(this.#regExp(), `${this.#regExp().flags}g`);
    return this.#everywhere;
  }

  #linearForm(): RE2JS | null {
    if (this.#linear === undefined) {
      const { linearForm } = require("./linear.ts") as typeof import("./linear.ts");
      this.#linear = this.#regular ? linearForm(this.#regExp()) : null;
    }
    return this.#linear;
  }
}

/** Fills `$1`, `$<name>`, `$&` and `$$` from a match. A name it lacks is looked up in `outer`. */
export function expand(template: string, match: Match, outer?: Captures): string {
  return template.replace(
    /\$(?:(\d\d?)|<([^>]*)>|([$&]))/g,
    (_whole, number?: string, name?: string, sign?: string) => {
      if (name !== undefined) return match.groups?.[name] ?? outer?.[name] ?? "";
      return sign === "$" ? "$" : (match[Number(number ?? 0)] ?? "");
    },
  );
}
