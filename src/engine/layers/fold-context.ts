import { type Claim, indentOf, type Line } from "../line.ts";
import { isLogRecord } from "../signal.ts";

const CLAIM: Claim = { name: "templates/context" };
/** How far above a line its heading is looked for, and how many steps of one job are shown. */
const REACH = 64;
const STEPS = 10;

/**
 * Brings back the folded lines that say what a shown line is about: the headings it is indented under, or the steps
 * that led to it. Holds the last 64 lines of a fold for that.
 */
export class FoldContext {
  #held: Line[] = [];

  constructor(private readonly label: string) {}

  /** The held lines, then `lines`. */
  resume(lines: Line[]): Line[] {
    return this.#held.length === 0 ? lines : this.#held.splice(0).concat(lines);
  }

  /** Holds the folded lines at the end, and returns the others. */
  hold(lines: Line[]): Line[] {
    const folded = this.#foldedAbove(lines, lines.length);
    this.#held = folded.reverse();
    return folded.length === 0 ? lines : lines.slice(0, -folded.length);
  }

  /** Shows the headings of line `at`, and up to `steps` lines before it. A record of a log names its own subject. */
  show(lines: Line[], at: number, steps: number): void {
    const line = lines[at] as Line;
    const above = this.#foldedAbove(lines, at);
    const stepIndent = indentOf(above[0]?.text ?? "");
    // Below indented steps, a line at the margin is the next heading, unless it reports on them.
    const showsSteps = indentOf(line.text) === 0 && (stepIndent === 0 || line.signal) && !isLogRecord(line.text);
    let indent = showsSteps ? stepIndent : indentOf(line.text);
    for (const earlier of above) {
      if (indentOf(earlier.text) >= indent) continue;
      indent = indentOf(earlier.text);
      earlier.keep(CLAIM);
    }
    if (showsSteps) for (const earlier of above.slice(0, steps > STEPS ? 1 : steps)) earlier.keep(CLAIM);
  }

  /** The nearest first. */
  #foldedAbove(lines: Line[], at: number): Line[] {
    const folded: Line[] = [];
    for (let line = lines[at - 1]; line?.verdict === "folded" && line.claim.label === this.label;) {
      if (folded.push(line) === REACH) break;
      line = lines[at - 1 - folded.length];
    }
    return folded;
  }
}
