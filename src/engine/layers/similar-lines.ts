import type { Claim, Line } from "../line.ts";
import { Pattern } from "../patterns/pattern.ts";
import type { Settings } from "../settings.ts";
import { isLogRecord } from "../signal.ts";
import type { Flush, Stage } from "../stage.ts";
import type { TemplateMiner } from "../templates/miner.ts";
import { Counters } from "./counters.ts";
import { FoldContext } from "./fold-context.ts";
import { joinFolds } from "./fold-runs.ts";

const SIMILAR = { label: "similar lines", shortestRun: 3 };
const COUNTER: Claim = { name: "repetition/counters", ...SIMILAR, showLast: "always" };
const TEMPLATE: Claim = { name: "templates/common", ...SIMILAR, showLast: "context" };
const PROGRESS: Claim = { name: "repetition/progress", label: "progress lines", showLast: "always" };
const SAID_BEFORE: Claim = { name: "repetition/messages", label: "lines that repeat a message above", shortestRun: 3 };

/** A warning said again amid routine lines is about another subject; so many are shown, each with its context. */
const REPEATS_IN_CONTEXT = 30;

/**
 * Folds lines that are like earlier ones: those that differ only in counters, and, once enough unknown output has gone
 * by, those of a common template. It decides as each line comes, so the first of every kind is shown at once.
 */
export class SimilarLines implements Stage {
  readonly #counters: Counters | undefined;
  readonly #progress: Pattern[];
  readonly #context = new FoldContext(SIMILAR.label);
  #repeatsInContext = 0;
  /** After a routine line, how many lines one round of the work takes; otherwise 0. */
  #period = 0;
  /** The line before was a notice amid routine lines, and may be about this one. */
  #afterNotice = false;
  #miner: TemplateMiner | undefined;
  /** The unknown output so far, which the miner learns from when it starts. */
  #early: string[] = [];
  #length = 0;
  #justShown: string | undefined;

  constructor(private readonly settings: Settings) {
    this.#counters = settings.repeatWindow > 0 ? new Counters(settings.repeatWindow) : undefined;
    this.#progress = settings.progressPatterns.map((source) => Pattern.of(source));
  }

  push(arrived: Line[]): Line[] {
    const lines = this.#context.resume(arrived);
    for (let at = lines.length - arrived.length; at < lines.length; at++) {
      const line = lines[at] as Line;
      // An exact repeat of the line just shown is left to the layer that says so.
      if (!line.open || line.lead === 0 || line.ending === "" || line.text === this.#justShown) continue;
      const claim = this.#claimOn(line);
      const isFolded = claim !== undefined && !(claim === TEMPLATE && this.#afterNotice);
      this.#afterNotice = false;
      if (isFolded) line.settle("folded", claim);
      else if (this.#period > 0) this.#showContext(lines, at);
      const judge = claim === TEMPLATE ? this.#miner : claim === COUNTER ? this.#counters : undefined;
      this.#period = isFolded ? (judge?.period ?? 0) : 0;
      this.#justShown = isFolded ? undefined : line.text;
    }
    return joinFolds(this.#context.hold(lines), TEMPLATE);
  }

  flush(reason: Flush): Line[] {
    return reason === "tick" ? [] : this.#context.resume([]);
  }

  /** An event has a whole round of the work before it; a routine line with a rare value is itself one of the steps. */
  #showContext(lines: Line[], at: number): void {
    const { signal, text } = lines[at] as Line;
    const template = this.#miner?.template;
    const isEvent = signal !== undefined || (this.#miner !== undefined && !template?.isRoutine);
    this.#context.show(lines, at, isEvent ? this.#period : this.#period - 1);
    this.#afterNotice = isEvent && template !== undefined && !isLogRecord(text);
  }

  /** In a test report, which message belongs to which test matters; in a log it is the same event again. */
  #isSameEvent({ text, signal }: Line): boolean {
    if (isLogRecord(text)) return true;
    return signal === "warning" && !(this.#period > 0 && this.#repeatsInContext++ < REPEATS_IN_CONTEXT);
  }

  #claimOn(line: Line): Claim | undefined {
    if (line.signal)
      return line.isRepeat && this.#isSameEvent(line) && !this.#hasRareNumber(line) ? SAID_BEFORE : undefined;
    for (const pattern of this.#progress) if (pattern.matches(line)) return PROGRESS;
    const text = line.prefix === "" ? line.text : line.prefix + line.text;
    // Failures' reports are alike too, so no template is learnt from them.
    if (this.#miner) return this.#miner.observe(text, !line.isBelowFailure) ? TEMPLATE : undefined;
    if (this.settings.templatesAfter > 0 && !line.isBelowFailure) this.#remember(text);
    return this.#counters?.isRoutine(text) ? COUNTER : undefined;
  }

  /** A warning counts as said before whatever its numbers, so the templates look for the odd one among them. */
  #hasRareNumber({ signal, text }: Line): boolean {
    if (signal !== "warning" || !isLogRecord(text)) return false;
    if (this.#miner) return !this.#miner.observe(text) && (this.#miner.template?.isRoutine ?? false);
    if (this.settings.templatesAfter > 0) this.#remember(text);
    return false;
  }

  #remember(text: string): void {
    this.#early.push(text);
    this.#length += text.length + 1;
    if (this.#length < this.settings.templatesAfter) return;
    const { TemplateMiner } = require("../templates/miner.ts") as typeof import("../templates/miner.ts");
    this.#miner = new TemplateMiner();
    for (const early of this.#early.splice(0)) this.#miner.observe(early);
  }
}
