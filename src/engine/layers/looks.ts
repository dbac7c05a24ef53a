import type { Line } from "../line.ts";
import { Pattern } from "../patterns/pattern.ts";
import { withoutCaptures } from "../patterns/syntax.ts";
import type { Candidate } from "../plan.ts";

/** Only the start of a line can give a tool away. */
const LOOKED_AT = 400;
/** After this many lines with one lead, compiling its patterns into one costs less than trying each. */
const MERGE_AFTER = 50;

interface Look {
  candidate: Candidate;
  pattern: Pattern;
}

/** The looks that a line with one lead can have. */
class Shortlist {
  #tried = 0;
  #merged: RegExp | undefined;
  #unmerged: Look[];

  constructor(readonly looks: Look[]) {
    this.#unmerged = looks;
  }

  find(text: string): Look | undefined {
    if (++this.#tried === MERGE_AFTER) this.#merge();
    for (const look of this.#merged?.test(text) ? this.looks : this.#unmerged) if (look.pattern.test(text)) return look;
    return undefined;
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
  #looks: Look[] | undefined;
  readonly #byLead: (Shortlist | undefined)[] = [];

  constructor(
    private readonly candidates: readonly Candidate[],
    private readonly isKnownNoise: (line: Line) => boolean,
  ) {}

  /** A profile that this line gives away and that has not been returned before. */
  claim(line: Line): Candidate | undefined {
    if (!line.open) return undefined;
    const text = line.text.length > LOOKED_AT ? line.text.slice(0, LOOKED_AT) : line.text;
    const found = this.#shortlist(line.lead).find(text)?.candidate;
    if (!found || this.isKnownNoise(line)) return undefined;
    const isOther = ({ candidate }: Look): boolean => candidate !== found;
    this.#looks = this.#looks?.filter(isOther);
    for (const [lead, list] of this.#byLead.entries()) if (!list?.looks.every(isOther)) this.#byLead[lead] = undefined;
    return found;
  }

  /** The patterns that a line with this lead is still tried on. */
  patternsFor(lead: number): Pattern[] {
    return this.#shortlist(lead).looks.map(({ pattern }) => pattern);
  }

  #shortlist(lead: number): Shortlist {
    this.#looks ??= this.candidates.flatMap((candidate) =>
      (candidate.match?.output ?? []).map((source) => ({ candidate, pattern: Pattern.of(source) })),
    );
    this.#byLead[lead] ??= new Shortlist(this.#looks.filter(({ pattern }) => pattern.allows(lead)));
    return this.#byLead[lead];
  }
}
