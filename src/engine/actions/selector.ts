import type { Line } from "../line.ts";
import { type Match, Pattern } from "../patterns/pattern.ts";
import type { Flush, Stage } from "../stage.ts";

export interface SelectorFields {
  pattern: string;
  unless?: string;
  previous?: string;
  next?: string;
  unlessNext?: string;
}

/** The lines that a rule's `pattern` and `unless` choose. */
export class Selector {
  readonly pattern: Pattern;
  readonly #unless: Pattern | undefined;

  constructor({ pattern, unless }: SelectorFields) {
    this.pattern = Pattern.of(pattern);
    this.#unless = Pattern.optional(unless);
  }

  matches(line: Line): boolean {
    return this.pattern.matches(line) && !this.#unless?.matches(line);
  }

  /** The match in an open line that is chosen. */
  exec(line: Line): Match | undefined {
    const match = line.open && this.pattern.allows(line.lead) ? this.pattern.exec(line.text) : undefined;
    return match && !this.#unless?.matches(line) ? match : undefined;
  }
}

type Act = (line: Line) => void;
type Reaches = (line: Line) => boolean;

/** Acts on chosen lines whose neighbours also fit. Holds a chosen line until the next one, or until `idle`. */
class NeighbourStage implements Stage {
  readonly #previous: Pattern | undefined;
  readonly #next: Pattern | undefined;
  readonly #unlessNext: Pattern | undefined;
  #before: string | undefined;
  #waiting: Line | undefined;

  constructor(
    fields: SelectorFields,
    private readonly chosen: Reaches,
    private readonly act: Act,
  ) {
    this.#previous = Pattern.optional(fields.previous);
    this.#next = Pattern.optional(fields.next);
    this.#unlessNext = Pattern.optional(fields.unlessNext);
  }

  push(lines: Line[]): Line[] {
    const passed: Line[] = [];
    for (const line of lines) {
      if (this.#waiting) {
        if ((this.#next?.matches(line) ?? true) && !this.#unlessNext?.matches(line)) this.act(this.#waiting);
        passed.push(this.#waiting);
        this.#waiting = undefined;
      }
      const before = this.#before;
      this.#before = line.text;
      const fits = this.chosen(line) && (!this.#previous || (before !== undefined && this.#previous.test(before)));
      if (fits && (this.#next || this.#unlessNext)) {
        this.#waiting = line;
        continue;
      }
      if (fits) this.act(line);
      passed.push(line);
    }
    return passed;
  }

  flush(reason: Flush): Line[] {
    if (reason === "end") this.#before = undefined;
    const line = this.#waiting;
    if (!line || reason === "tick") return [];
    this.#waiting = undefined;
    if (reason === "end" && !this.#next) this.act(line);
    return [line];
  }
}

/** A stage that calls `act` on each line the fields choose: on open lines, or on those that `reaches` allows. */
export function eachChosen(fields: SelectorFields, act: Act, reaches?: Reaches): Stage {
  const selector = new Selector(fields);
  if (fields.previous !== undefined || fields.next !== undefined || fields.unlessNext !== undefined) {
    return new NeighbourStage(fields, (line) => (line.open || !!reaches?.(line)) && selector.matches(line), act);
  }
  return {
    push(lines: Line[]): Line[] {
      for (const line of lines) if ((line.open || reaches?.(line)) && selector.matches(line)) act(line);
      return lines;
    },
  };
}
