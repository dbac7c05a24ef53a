import { CLOSING, type LineEvent, type Verdict } from "./events.ts";
import { type Line, NO_CLAIM } from "./line.ts";

const ESCAPES = "terminal/escapes";
const REDRAW = "terminal/redraw";

/** Turns decided lines into events. It covers every raw line once and keeps count of what is left out. */
export class EventWriter {
  /** Characters of output so far. */
  length = 0;
  leftOut = 0;
  rewritten = 0;
  #events: LineEvent[] = [];
  #next = 1;
  #isMidLine = false;

  constructor(private readonly keepsEscapes: boolean) {}

  take(): LineEvent[] {
    return this.#events.splice(0);
  }

  write(line: Line): void {
    if (line.span > 0 && line.from > this.#next) this.coverUpTo(line.from - 1);
    if (line.isNote) {
      if (line.shown) this.say(line.prefix + line.text, line.claim.name).signal = line.signal;
    } else if (line.shown) this.#show(line);
    else if (line.span > 0) this.#cut(line.after - 1, line.verdict, line.claim.name, line);
  }

  /** A line of Winnow's own. */
  say(text: string, rule: string = CLOSING): LineEvent {
    return this.#add(this.#next - 1, "folded", rule, `${this.#isMidLine ? "\n" : ""}${text}\n`);
  }

  /** Accounts for the raw lines up to `last` that no line stands for: a redraw erased them. */
  coverUpTo(last: number): void {
    if (last >= this.#next) this.#cut(last, "dropped", REDRAW);
  }

  #show(line: Line): void {
    const { raw, claim, touched } = line;
    const wasResolved = raw !== line.seen && line.stripped === "" && !line.isPlain && line.verdict === "kept";
    const isColoured = wasResolved && this.keepsEscapes && !/[\r\b](?!$)|\x1b\[[0-?]*[^0-?mK]/.test(raw);
    const body = isColoured ? raw.replace(/\r$/, "") : line.prefix + line.text;
    const isRewritten = line.verdict === "rewritten" || line.stripped !== line.prefix;
    const byTerminal = wasResolved && !isColoured && claim === NO_CLAIM;
    const text = (this.#isMidLine && !line.continues ? "\n" : "") + body + line.ending;
    const verdict = isRewritten || byTerminal ? "rewritten" : "kept";
    const event = this.#add(Math.max(line.after, this.#next) - 1, verdict, byTerminal ? ESCAPES : claim.name, text);
    if (isRewritten) this.rewritten += line.span;
    if (line.signal) event.signal = line.signal;
    if (line.overruled) event.overruled = line.overruled;
    if (touched?.some((rule) => rule !== claim)) event.touched = touched.map(({ name }) => name);
  }

  #cut(to: number, verdict: Verdict, rule: string, line?: Line): void {
    this.leftOut += to + 1 - this.#next;
    const signal = line?.claim.provable || line?.isRepeat ? undefined : line?.signal;
    const last = this.#events[this.#events.length - 1];
    const touched = line?.touched?.map(({ name }) => name);
    const isAlike = last?.rule === rule && last.verdict === verdict && last.touched?.join() === touched?.join();
    if (isAlike && last.text === "" && !signal && !last.signal) {
      last.to = to;
      this.#next = to + 1;
    } else {
      const event = this.#add(to, verdict, rule, "");
      if (signal) event.signal = signal;
      if (touched) event.touched = touched;
    }
  }

  #add(to: number, verdict: Verdict, rule: string, text: string): LineEvent {
    const event: LineEvent = { from: this.#next, to, verdict, rule, text };
    this.#events.push(event);
    this.#next = to + 1;
    this.length += text.length;
    if (text !== "") this.#isMidLine = !text.endsWith("\n");
    return event;
  }
}
