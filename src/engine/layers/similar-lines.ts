import type { Claim, Line } from "../line.ts";
import { Pattern } from "../patterns/pattern.ts";
import type { Settings } from "../settings.ts";
import { isLogRecord } from "../signal.ts";
import type { Stage } from "../stage.ts";
import type { TemplateMiner } from "../templates/miner.ts";
import { Counters } from "./counters.ts";

const SIMILAR = { label: "similar lines", shortestRun: 3 };
const COUNTER: Claim = { name: "repetition/counters", ...SIMILAR, showLast: "always" };
const TEMPLATE: Claim = { name: "templates/common", ...SIMILAR, showLast: "context" };
const PROGRESS: Claim = { name: "repetition/progress", label: "progress lines", showLast: "always" };
const SAID_BEFORE: Claim = { name: "repetition/messages", label: "lines that repeat a message above", shortestRun: 3 };

/**
 * Folds lines that are like earlier ones: those that differ only in counters, and, once enough unknown output has gone
 * by, those of a common template. It decides as each line comes, so the first of every kind is shown at once.
 */
export class SimilarLines implements Stage {
  readonly #counters: Counters | undefined;
  readonly #progress: Pattern[];
  #miner: TemplateMiner | undefined;
  /** The unknown output so far, which the miner learns from when it starts. */
  #early: string[] = [];
  #length = 0;
  #justShown: string | undefined;

  constructor(private readonly settings: Settings) {
    this.#counters = settings.repeatWindow > 0 ? new Counters(settings.repeatWindow) : undefined;
    this.#progress = settings.progressPatterns.map((source) => Pattern.of(source));
  }

  push(lines: Line[]): Line[] {
    for (const line of lines) {
      // An exact repeat of the line just shown is left to the layer that says so.
      if (!line.open || line.lead === 0 || line.ending === "" || line.text === this.#justShown) continue;
      const claim = this.#claimOn(line);
      if (claim) line.settle("folded", claim);
      this.#justShown = claim ? undefined : line.text;
    }
    return lines;
  }

  #claimOn(line: Line): Claim | undefined {
    // In a test report, which message belongs to which test matters; in a log it is the same event again.
    if (line.signal)
      return line.isRepeat && (line.signal === "warning" || isLogRecord(line.text)) ? SAID_BEFORE : undefined;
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
