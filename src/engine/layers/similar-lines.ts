import type { Claim, Line } from "../line.ts";
import { Pattern } from "../patterns/pattern.ts";
import type { Settings } from "../settings.ts";
import { isLogRecord } from "../signal.ts";
import type { Flush, Stage } from "../stage.ts";
import type { TemplateMiner } from "../templates/miner.ts";
import { Counters } from "./counters.ts";
import { FoldContext } from "./fold-context.ts";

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
  #afterRoutine = false;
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
      if (claim) line.settle("folded", claim);
      else if (this.#afterRoutine) this.#context.show(lines, at, this.#isEvent(line));
      this.#afterRoutine = claim === TEMPLATE || claim === COUNTER;
      this.#justShown = claim ? undefined : line.text;
    }
    return this.#context.hold(lines);
  }

  flush(reason: Flush): Line[] {
    return reason === "tick" ? [] : this.#context.resume([]);
  }

  /** Whether a shown line is of another kind than the routine ones, and not one of them with a rare value. */
  #isEvent({ signal }: Line): boolean {
    return signal !== undefined || (this.#miner !== undefined && !this.#miner.template?.isRoutine);
  }

  /** In a test report, which message belongs to which test matters; in a log it is the same event again. */
  #isSameEvent({ text, signal }: Line): boolean {
    if (isLogRecord(text)) return true;
    return signal === "warning" && !(this.#afterRoutine && this.#repeatsInContext++ < REPEATS_IN_CONTEXT);
  }

  #claimOn(line: Line): Claim | undefined {
    if (line.signal) return line.isRepeat && this.#isSameEvent(line) ? SAID_BEFORE : undefined;
    for (const pattern of this.#progress) if (pattern.matches(line)) return PROGRESS;
    const text = line.prefix === "" ? line.text : line.prefix + line.text;
    // Failures' reports are alike too, so no template is learnt from them.
    if (this.#miner) return this.#miner.observe(text, !line.isBelowFailure) ? TEMPLATE : undefined;
    if (this.settings.templatesAfter > 0 && !line.isBelowFailure) this.#remember(text);
    return this.#counters?.isRoutine(text) ? COUNTER : undefined;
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
