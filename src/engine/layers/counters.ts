import { CLOCK } from "../signal.ts";
import { isContent } from "../templates/content-shapes.ts";

/** Numbers that change as a matter of course: clocks, percentages, sizes so far and `3/10`. */
const MEASURE = new RegExp(`${CLOCK.source}|(?<![\\w/.])(?:\\d+(?:\\.\\d+)? ?%|\\d+ ?/ ?\\d+(?![\\w/]))`, "g");
const BAR = /[█▉▊▋▌▍▎▏░▒▓━─#=>. -]{8,}|[⠀-⣿]/g;
const NUMBER = /\d+/g;
const LONGEST = 500;
const SHOWN_FIRST = 2;
/** Progress moves forward, by at most this many points in a hundred. */
const LONGEST_STEP = 35;

interface Series {
  count: number;
  position: number;
  numbers: number[];
  /** By how much each number last changed. */
  steps: number[];
  /** The largest of each duration or rate so far. */
  peaks: number[];
  /** Each percentage and fraction, out of a hundred. */
  shares: number[];
}

function shareOf(measure: string): number {
  const [part = 0, whole = 100] = measure.split("/").map(Number.parseFloat);
  return whole > 0 ? (100 * part) / whole : 0;
}

function isProgress(share: number, before = share): boolean {
  return share >= before && share <= before + LONGEST_STEP;
}

/** Finds lines that differ from recent ones only in timings, progress, or a number that keeps going up by one. */
export class Counters {
  /** How many lines before the last routine line one like it stood. */
  period = 0;
  readonly #series = new Map<string, Series>();
  #position = 0;

  constructor(private readonly window: number) {}

  isRoutine(text: string): boolean {
    this.#position++;
    if (text.length > LONGEST || !/\d/.test(text) || !/[\p{L}%]/u.test(text)) return false;
    const peaks: number[] = [];
    const shares: number[] = [];
    const unmeasured = text.replace(MEASURE, (measure) => {
      if (/%|^\d+ ?\/ ?\d+$/.test(measure)) shares.push(shareOf(measure));
      else if (!/[/:-]/.test(measure)) peaks.push(Number.parseFloat(measure));
      return measure.replace(/[\d.]+/g, "");
    });
    const numbers = (unmeasured.match(NUMBER) ?? []).map(Number);
    const shape = unmeasured.replace(NUMBER, "0").replace(BAR, " ").replace(/ +/g, " ");
    const last = this.#series.get(shape);
    const steps = numbers.map((number, at) => number - (last?.numbers[at] ?? number));
    const follows = last !== undefined && this.#follows(last, steps, peaks, shares);
    if (this.#series.size > this.window * 4) this.#series.clear();
    if (follows) this.period = this.#position - last.position;
    const count = follows ? last.count + 1 : 1;
    const highest = peaks.map((peak, at) => Math.max(peak, last?.peaks[at] ?? 0));
    this.#series.set(shape, { count, position: this.#position, numbers, steps, peaks: highest, shares });
    return count > SHOWN_FIRST && !isContent(text);
  }

  #follows(last: Series, steps: number[], peaks: number[], shares: number[]): boolean {
    return (
      this.#position - last.position <= this.window &&
      steps.every((step, at) => step === 0 || (step === 1 && (last.count === 1 || last.steps[at] === 1))) &&
      shares.every((share, at) => isProgress(share, last.shares[at])) &&
      peaks.every((peak, at) => peak <= 10 * Math.max(1, last.peaks[at] ?? 0))
    );
  }
}
