import { profileOf } from "./events.ts";
import type { Guard } from "./layers/guard.ts";
import type { ProfileLayer } from "./layers/profiles.ts";
import { Line } from "./line.ts";
import type { LineSink } from "./terminal/terminal.ts";

/** How many lines go the ordinary way before the lane is tried again; it doubles with each try that fails. */
const FEWEST = 2;
const MOST = 4096;

/** Splits plain text into lines for the stages, and sends runs of noise down the fast lane. */
export class Feeder implements LineSink {
  #batch = FEWEST;

  constructor(
    readonly lines: (lines: Line[]) => void,
    private readonly guard: Guard,
    private profiles: ProfileLayer | undefined,
  ) {}

  closeLanes(): void {
    this.profiles = undefined;
  }

  plain(text: string, from: number): number {
    let number = from;
    for (let at = 0; at < text.length;) {
      const lines: Line[] = [];
      while (at < text.length && lines.length < this.#batch) {
        const raw = text.slice(at, text.indexOf("\n", at));
        lines.push(new Line(number++, raw, raw));
        at += raw.length + 1;
      }
      const last = lines[lines.length - 1] as Line;
      this.lines(lines);
      if (at === text.length) {
        // The next text gets one early try, so that a late run is not missed.
        this.#batch = Math.min(this.#batch, 64);
        break;
      }
      const run = this.#runAfter(last, text, at);
      this.#batch = run ? FEWEST : Math.min(this.#batch * 2, MOST);
      if (!run) continue;
      number = run.after;
      at += run.seen.length + 1;
      this.lines([run]);
    }
    return number - from;
  }

  #runAfter(last: Line, text: string, at: number): Line | undefined {
    const { profiles } = this;
    const isModel = !last.shown && last.text === last.raw && this.guard.restsAfter(last);
    const isProfiles = isModel && profiles?.names.includes(profileOf(last.claim.name));
    return isProfiles ? profiles?.lanes.merge(last, text, at) : undefined;
  }
}
