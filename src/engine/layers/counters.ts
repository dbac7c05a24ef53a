import { CLOCK } from "../signal.ts";

/** Numbers that change as a matter of course: clocks, percentages, sizes so far and `3/10`. */
const MEASURE = new RegExp(`${CLOCK.source}|(?<![\\w/.])(?:\\d+(?:\\.\\d+)? ?%|\\d+ ?/ ?\\d+(?![\\w/]))`, "g");
const BAR = /[█▉▊▋▌▍▎▏░▒▓━─#=>. -]{8,}|[⠀-⣿]/g;
const NUMBER = /\d+/g;
const LONGEST = 500;
const SHOWN_FIRST = 2;

interface Series {
  count: number;
  position: number;
  numbers: number[];
  /** The largest of each measure so far. */
  peaks: number[];
}

/** Finds lines that differ from recent ones only in timings, progress, or a number that goes up by one. */
export class Counters {
  readonly #series = new Map<string, Series>();
  #position = 0;

  constructor(private readonly window: number) {}

  isRoutine(text: string): boolean {
    this.#position++;
    if (text.length > LONGEST || !/\d/.test(text) || !/[\p{L}%]/u.test(text)) return false;
    const peaks: number[] = [];
    const unmeasured = text.replace(MEASURE, (measure) => {
      peaks.push(/[%/:-]/.test(measure) ? 0 : Number.parseFloat(measure));
      return measure.replace(/[\d.]+/g, "");
    });
    const numbers = (unmeasured.match(NUMBER) ?? []).map(Number);
    const shape = unmeasured.replace(NUMBER, "0").replace(BAR, " ").replace(/ +/g, " ");
    const last = this.#series.get(shape);
    const follows = last !== undefined && this.#follows(last, numbers, peaks);
    if (this.#series.size > this.window * 4) this.#series.clear();
    const count = follows ? last.count + 1 : 1;
    const highest = peaks.map((peak, at) => Math.max(peak, last?.peaks[at] ?? 0));
    this.#series.set(shape, { count, position: this.#position, numbers, peaks: highest });
    return count > SHOWN_FIRST;
  }

  #follows(last: Series, numbers: number[], peaks: number[]): boolean {
    return (
      this.#position - last.position <= this.window &&
      numbers.every((number, at) => number === last.numbers[at] || number - 1 === last.numbers[at]) &&
      peaks.every((peak, at) => peak <= 10 * Math.max(1, last.peaks[at] ?? 0))
    );
  }
}
