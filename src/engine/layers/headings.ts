import { indentOf, type Line, spanOf } from "../line.ts";
import { append, type Flush, type Stage } from "../stage.ts";

const MOST_HELD = 5000;

/** Shows a heading once a line beneath it is shown. Holds cut lines behind an undecided heading, 5,000 at most. */
export class Headings implements Stage {
  /** Outermost first. */
  #pending: Line[] = [];
  #held: Line[] = [];

  push(lines: Line[]): Line[] {
    if (this.#pending.length === 0 && !lines.some((line) => line.claim.heads)) return lines;
    const passed: Line[] = [];
    for (const line of lines) {
      if (line.claim.heads && !line.shown) this.#open(line, passed);
      else if (line.shown && line.lead !== 0 && this.#pending.length > 0) this.#decide(line);
      else if (spanOf(this.#held) >= MOST_HELD) this.#decide(undefined);
      this.#held.push(line);
      if (this.#pending.length === 0) append(passed, this.#held.splice(0));
    }
    return passed;
  }

  flush(reason: Flush): Line[] {
    if (reason !== "end") return [];
    this.#pending = [];
    return this.#held.splice(0);
  }

  /** A heading ends the earlier ones of its rule that are not further out. */
  #open(heading: Line, passed: Line[]): void {
    const indent = indentOf(heading.text);
    const ended = this.#pending.findIndex(
      ({ claim, text }) => claim === heading.claim && (claim.heads === "any" || indentOf(text) >= indent),
    );
    if (ended >= 0) this.#pending.length = ended;
    if (ended === 0) append(passed, this.#held.splice(0));
    this.#pending.push(heading);
  }

  /** A marker needs no heading, nor does a summary that names it. With no line to judge by, headings are shown. */
  #decide(shown: Line | undefined): void {
    if (shown?.isNote && !shown.claim.keepsFacts) return;
    const named = shown?.isNote ? this.#pending.findIndex(({ claim }) => claim.handsDown) : -1;
    const spared = named < 0 ? [] : this.#pending.splice(named);
    for (const heading of this.#pending) {
      const isAbove =
        !shown || shown.isNote || heading.claim.heads === "any" || indentOf(heading.text) < indentOf(shown.text);
      if (isAbove) heading.keep(heading.claim);
    }
    this.#pending = spared.filter(({ claim }) => claim.heads === "indented");
  }
}
