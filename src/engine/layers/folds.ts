import { type Claim, Line } from "../line.ts";
import { append, type Flush, type Stage } from "../stage.ts";

const MOST_HELD = 512;

/** The folded lines of one label in the current run. */
interface Tally {
  claim: Claim;
  count: number;
  /** The characters of its lines; infinite once some have been passed on, as they can then no longer be shown. */
  size: number;
  last: Line;
}

function markerOf({ claim, count }: Tally): string {
  return `[${count} ${count === 1 ? claim.label?.replace(/\blines\b/, "line") : claim.label}]`;
}

/**
 * Ends each run of cut lines with a marker for every label folded in it, or shows those lines where the marker would
 * be no shorter. Holds the last 512 lines of a run.
 */
export class Folds implements Stage {
  readonly #tallies = new Map<string, Tally>();
  #held: Line[] = [];
  #latest: Tally | undefined;

  /** With `always`, a marker stands even for less text than its own. */
  constructor(private readonly always: boolean) {}

  push(lines: Line[]): Line[] {
    const passed: Line[] = [];
    for (const line of lines) {
      if (line.verdict === "folded" && line.claim.label !== undefined) this.#count(line, line.claim.label);
      else if (this.#latest && line.shown) append(passed, this.#close(line.signal !== undefined));
      if (!this.#latest) passed.push(line);
      else if (this.#held.push(line) >= MOST_HELD) this.#spill(passed);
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
    tally.count += line.span;
    tally.size += line.text.length + 1;
    tally.last = line;
    this.#latest = tally;
  }

  #spill(passed: Line[]): void {
    const spilled = this.#held.splice(0, MOST_HELD - 8);
    for (const tally of this.#tallies.values()) tally.size = Number.POSITIVE_INFINITY;
    append(passed, spilled);
  }

  #close(wantsContext: boolean): Line[] {
    const lines = this.#held;
    const latest = this.#latest as Tally;
    const { showLast } = latest.claim;
    if ((showLast === "always" || (showLast && wantsContext)) && lines.includes(latest.last)) {
      latest.last.keep(latest.claim);
      latest.count -= latest.last.span;
      latest.size -= latest.last.text.length + 1;
    }
    for (const tally of this.#tallies.values()) {
      const marker = markerOf(tally);
      const { label, shortestRun = 0, name } = tally.claim;
      const isOwn = (line: Line): boolean => line.verdict === "folded" && line.claim.label === label;
      const isSmall = tally.size <= marker.length + 1 || (tally.count < shortestRun && Number.isFinite(tally.size));
      if (tally.count === 0) continue;
      if (this.always || !isSmall || name === "terminal/binary") {
        const at = lines.findLastIndex(isOwn) + 1;
        lines.splice(at, 0, Line.note(lines[at]?.from ?? tally.last.after, marker, tally.claim));
      } else for (const line of lines.filter(isOwn)) line.keep(line.claim);
    }
    this.#tallies.clear();
    [this.#held, this.#latest] = [[], undefined];
    return lines;
  }
}
