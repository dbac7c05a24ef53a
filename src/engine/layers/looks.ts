import type { Line } from "../line.ts";
import { allowsLead, hasNeedle } from "../patterns/clues.ts";
import { Pattern } from "../patterns/pattern.ts";
import { withoutCaptures } from "../patterns/syntax.ts";
import type { Candidate } from "../plan.ts";

/** Only the start of a line can give a tool away. */
const LOOKED_AT = 400;
/** Up to this many lines with one lead, a search for needles costs less than the first use of every pattern. */
const FEW_LINES = 50;
/** After this many, compiling the patterns into one costs less than trying each. */
const MERGE_AFTER = 500;

interface Look {
  candidate: Candidate;
  pattern: Pattern;
}

/** The looks that a line with one lead can have. */
class Shortlist {
  #tried = 0;
  #looks: Look[] | undefined;
  #merged: RegExp | undefined;
  #unmerged: Look[] | undefined;

  constructor(
    readonly candidates: readonly Candidate[],
    private readonly lead: number,
  ) {}

  get looks(): Look[] {
    this.#looks ??= this.candidates.flatMap((candidate) => this.#looksOf(candidate));
    return this.#looks;
  }

  find(text: string): Candidate | undefined {
    if (++this.#tried < FEW_LINES) {
      const hasLook = (candidate: Candidate): boolean =>
        hasNeedle(candidate.lookClues, text) && this.#looksOf(candidate).some(({ pattern }) => pattern.test(text));
      return this.candidates.find(hasLook);
    }
    if (this.#tried === MERGE_AFTER) this.#merge();
    const possible = this.#unmerged && !this.#merged?.test(text) ? this.#unmerged : this.looks;
    for (const { candidate, pattern } of possible) if (pattern.test(text)) return candidate;
    return undefined;
  }

  #looksOf(candidate: Candidate): Look[] {
    const looks = (candidate.match?.output ?? []).map((source) => ({ candidate, pattern: Pattern.of(source) }));
    return looks.filter(({ pattern }) => pattern.allows(this.lead));
  }

  #merge(): void {
    const mergeable = this.looks.filter(({ pattern }) => pattern.isAnchored && pattern.isEmbeddable(LOOKED_AT));
    if (mergeable.length < 2) return;
    this.#merged = new RegExp(`^(?:${mergeable.map(({ pattern }) => withoutCaptures(pattern.source)).join("|")})`);
    this.#unmerged = this.looks.filter((look) => !mergeable.includes(look));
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
    const text = line.text.length > LOOKED_AT ? line.text.slice(0, LOOKED_AT) : line.text;
    const found = this.#shortlist(line.lead).find(text);
    if (!found || this.isKnownNoise(line)) return undefined;
    this.candidates = this.candidates.filter((candidate) => candidate !== found);
    for (const [lead, list] of this.#byLead.entries())
      if (list?.candidates.includes(found)) this.#byLead[lead] = undefined;
    return found;
  }

  /** The patterns that a line with this lead is still tried on. */
  patternsFor(lead: number): Pattern[] {
    return this.#shortlist(lead).looks.map(({ pattern }) => pattern);
  }

  #shortlist(lead: number): Shortlist {
    this.#byLead[lead] ??= new Shortlist(
      this.candidates.filter(({ lookClues }) => allowsLead(lookClues, lead)),
      lead,
    );
    return this.#byLead[lead];
  }
}
