import { type Claim, Line, spanOf } from "../line.ts";
import { append, type Flush, type Stage } from "../stage.ts";

const MOST_HELD = 512;
const CONTEXT = 8;

/** The folded lines of one label in the current run. */
interface Tally {
  claim: Claim;
  count: number;
  /** The characters of its lines. */
  size: number;
  last: Line;
}

function markerOf({ claim, count }: Tally): string {
  return `[${count} ${count === 1 ? claim.label?.replace(/\blines\b/, "line") : claim.label}]`;
}

/**
 * Ends each run of cut lines with a marker for every label folded in it, or shows those lines where the marker would
 * be no shorter. Holds a run of up to 512 lines.
 */
export class Folds implements Stage {
  readonly #tallies = new Map<string, Tally>();
  #held: Line[] = [];
  #latest: Tally | undefined;
  /** Some of the run has been passed on, so none of it can be shown instead of its marker. */
  #isLong = false;

  /** With `always`, a marker stands even for less text than its own. */
  constructor(private readonly always: boolean) {}

  push(lines: Line[]): Line[] {
    const passed: Line[] = [];
    for (const line of lines) {
      if (line.verdict === "folded" && line.claim.label !== undefined) this.#count(line, line.claim.label);
      else if (this.#latest && line.shown) append(passed, this.#close(line.signal !== undefined));
      if (this.#latest) this.#hold(line, passed);
      else passed.push(line);
    }
    return passed;
  }

  flush(reason: Flush): Line[] {
    // The last of a run of progress lines is the state that a waiting reader wants.
    const isDue = reason === "end" || (reason === "idle" && this.#latest?.claim.showLast !== undefined);
    return this.#latest && isDue ? this.#close(true) : [];
  }

  #count(line: Line, label: string): void {
    let tally = this.#latest?.claim === line.claim ? this.#latest : this.#tallies.get(label);
    if (!tally) {
      tally = { claim: line.claim, count: 0, size: 0, last: line };
      this.#tallies.set(label, tally);
    }
    tally.claim = line.claim;
    tally.count += line.rows;
    tally.size += (line.isRun ? line.seen : line.text).length + 1;
    tally.last = line;
    this.#latest = tally;
  }

  /** A long run keeps only its last folded line, and that only while it is near enough to be context. */
  #hold(line: Line, passed: Line[]): void {
    const { last } = this.#latest as Tally;
    if (this.#isLong && line === last && this.#held.length === 1) {
      passed.push(this.#held[0] as Line);
      this.#held[0] = line;
      return;
    }
    this.#held.push(line);
    this.#isLong ||= spanOf(this.#held) >= MOST_HELD;
    if (!this.#isLong || (line !== last && spanOf(this.#held) < CONTEXT)) return;
    const kept = line === last ? this.#held.pop() : undefined;
    append(passed, this.#held);
    this.#held = kept ? [kept] : [];
  }

  #close(wantsContext: boolean): Line[] {
    const lines = this.#held;
    const latest = this.#latest as Tally;
    const { showLast } = latest.claim;
    if ((showLast === "always" || (showLast && wantsContext)) && lines.includes(latest.last)) {
      latest.last.keep(latest.claim);
      latest.count -= latest.last.rows;
      latest.size -= latest.last.text.length + 1;
    }
    for (const tally of this.#tallies.values()) {
      const marker = markerOf(tally);
      const { label, shortestRun = 0, unprintable } = tally.claim;
      const isOwn = (line: Line): boolean => line.verdict === "folded" && line.claim.label === label;
      const isSmall = !this.#isLong && (tally.size <= marker.length + 1 || tally.count < shortestRun);
      if (tally.count === 0) continue;
      if (this.always || !isSmall || unprintable) {
        const at = lines.findLastIndex((line) => isOwn(line) || (this.#isLong && line.isNote)) + 1;
        lines.splice(at, 0, Line.note(lines[at]?.from ?? tally.last.after, marker, tally.claim));
      } else for (const line of lines.filter(isOwn)) line.keep(line.claim);
    }
    this.#tallies.clear();
    this.#held = [];
    this.#latest = undefined;
    this.#isLong = false;
    return lines;
  }
}
