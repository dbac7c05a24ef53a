import type { Line } from "../line.ts";
import { allowsLead, hasNeedle } from "../patterns/clues.ts";
import { Pattern } from "../patterns/pattern.ts";
import { Sieve } from "../patterns/sieve.ts";
import type { Candidate } from "../plan.ts";

/** Only the start of a line can give a tool away. */
const LOOKED_AT = 400;
/** Up to this many lines with one lead, a search for each needle costs less than making a sieve. */
const FEW_LINES = 20;

/** The profiles whose look a line with one lead can have. Their patterns are made when a needle first turns up. */
class Shortlist {
  #tried = 0;
  #sieve: Sieve | undefined;
  readonly #patterns: (Pattern[] | undefined)[];

  constructor(
    readonly candidates: readonly Candidate[],
    private readonly lead: number,
  ) {
    this.#patterns = candidates.map(() => undefined);
  }

  find(text: string): Candidate | undefined {
    const { candidates } = this;
    if (this.#tried < FEW_LINES) {
      this.#tried++;
      return candidates.find(({ lookClues }, index) => hasNeedle(lookClues, text) && this.#hasLook(index, text));
    }
    this.#sieve ??= new Sieve(candidates.map(({ lookClues }) => lookClues));
    const bits = this.#sieve.sift(text);
    for (let first = 0; first < candidates.length; first += 32) {
      for (let rest = bits; rest !== 0; rest &= rest - 1) {
        const index = first + 31 - Math.clz32(rest & -rest);
        if (index < candidates.length && this.#hasLook(index, text)) return candidates[index];
      }
    }
    return undefined;
  }

  #hasLook(index: number, text: string): boolean {
    for (const pattern of this.#patterns[index] ?? this.#patternsOf(index)) if (pattern.test(text)) return true;
    return false;
  }

  #patternsOf(index: number): Pattern[] {
    this.#patterns[index] ??= (this.candidates[index]?.match?.output ?? [])
      .map((source) => Pattern.of(source))
      .filter((pattern) => pattern.allows(this.lead));
    return this.#patterns[index];
  }
}

/** Finds profiles by the look of the output, each once. */
export class Looks {
  readonly #byLead: (Shortlist | undefined)[] = [];

  constructor(
    private candidates: readonly Candidate[],
    private readonly isKnownNoise: (line: Line) => boolean,
  ) {}

  /** A profile that this line gives away and that has not been returned before. */
  claim(line: Line): Candidate | undefined {
    if (!line.open) return undefined;
    const found = this.find(line.text, line.lead);
    if (!found || this.isKnownNoise(line)) return undefined;
    this.candidates = this.candidates.filter((candidate) => candidate !== found);
    for (const [lead, list] of this.#byLead.entries())
      if (list?.candidates.includes(found)) this.#byLead[lead] = undefined;
    return found;
  }

  /** The first profile not yet claimed whose look a text has. */
  find(text: string, lead: number): Candidate | undefined {
    return this.#shortlist(lead).find(text.length > LOOKED_AT ? text.slice(0, LOOKED_AT) : text);
  }

  #shortlist(lead: number): Shortlist {
    this.#byLead[lead] ??= new Shortlist(
      this.candidates.filter(({ lookClues }) => allowsLead(lookClues, lead)),
      lead,
    );
    return this.#byLead[lead];
  }
}
