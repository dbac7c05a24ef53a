import { isAside } from "../asides.ts";
import type { SignalKind } from "../events.ts";
import { fingerprint, SeenTexts } from "../fingerprints.ts";
import type { Claim, Line } from "../line.ts";
import { essenceOf, hasProjectPlace, keepsFacts, SignalReader, signalOf } from "../signal.ts";
import type { Stage } from "../stage.ts";
import { EscapedValues } from "./escaped-values.ts";

const [PLUS, MINUS] = [43, 45];

/** A place whose file is named in a heading above, so the same text elsewhere is another fact. */
const UNDER_A_FILE = /^\s*(?:[Ll]ine )?\d+:\d+:?\s/;

const FAILED_TEST = /^\s*[✗✘✖✕×] (?:\[fail\]: )?(.+)/;
const MOST_PROMISED = 1000;

/** Warnings with no place that differ only in numbers, such as an order's id, are one warning after so many. */
const VARIANTS = 20;
const MOST_WARNINGS = 5000;

/** Marks each line's signal, and takes back every cut or rewrite that would lose a fact not shown before. */
export class Guard implements Stage {
  readonly #reader = new SignalReader();
  readonly #shown = new SeenTexts();
  readonly #variants = new Map<number, number>();
  readonly #escapedValues = new EscapedValues();
  /** Failed tests that one rule left to a later report, whose heading another rule must then not cut. */
  readonly #promised = new Set<string>();
  /** The failure that the coming details belong to had been shown before. */
  #isRepeatedFailure = false;
  /** The rule that cut the first piece of an overlong line. */
  #cutPiece: Pick<Line, "verdict" | "claim"> | undefined;

  #last: Line | undefined;

  /** Whether this is the last line it has seen, and the lines after it will be judged each by itself. */
  restsAfter(line: Line): boolean {
    return this.#last === line && this.#reader.isAtRest;
  }

  push(lines: Line[]): Line[] {
    for (const line of lines) {
      this.#last = line;
      if (line.isRun) continue;
      if (line.isNote) {
        line.signal = line.claim.keepsFacts ? signalOf(line.text) : undefined;
        continue;
      }
      if (line.continues && this.#cutPiece && line.shown) line.settle(this.#cutPiece.verdict, this.#cutPiece.claim);
      const kind = this.#reader.read(line.seen);
      line.isBelowFailure = this.#reader.isBelowFailure;
      if (kind) this.#review(line, kind);
      else if (this.#promised.size > 0 && this.#promised.delete(line.seen.trim())) this.#review(line, "failure");
      if (line.shown && (kind || line.lead === PLUS || line.lead === MINUS)) this.#escapedValues.compare(line);
      if (!line.continues) this.#cutPiece = line.ending === "" && !line.shown ? line : undefined;
    }
    return lines;
  }

  #review(line: Line, kind: SignalKind): void {
    const fact = this.#factOf(line, kind);
    const isRepeat = this.#shown.has(fact) && !UNDER_A_FILE.test(line.seen);
    if (kind === "failure") this.#isRepeatedFailure = isRepeat;
    line.isRepeat = isRepeat && (kind !== "detail" || this.#isRepeatedFailure);
    if (!line.isRepeat && this.#loses(line)) {
      const rescue: Claim = { name: `guard/${kind}` };
      line.overruled = line.claim.name;
      line.restore(rescue);
      // Later layers may still count its exact repeats.
      line.open = !line.continues;
    }
    if (line.shown || line.claim.keepsFacts) this.#shown.add(fact);
    if (!line.shown && line.claim.keepsFacts && this.#promised.size < MOST_PROMISED) {
      const name = FAILED_TEST.exec(line.seen)?.[1];
      if (name) this.#promised.add(name);
    }
    if (line.shown || !(line.isRepeat || line.claim.keepsFacts || isAside(line.seen))) line.signal = kind;
  }

  /** What makes two signal lines the same fact. */
  #factOf({ seen, prefix }: Line, kind: SignalKind): string {
    const fact = prefix + essenceOf(seen);
    if (kind !== "warning" || hasProjectPlace(seen) || this.#shown.has(fact)) return fact;
    const general = fact.replace(/(?<![\w.-])\d+(?![\w.-])/g, "#");
    const key = fingerprint(general);
    const variants = (this.#variants.get(key) ?? 0) + 1;
    if (this.#variants.size >= MOST_WARNINGS) this.#variants.clear();
    this.#variants.set(key, variants);
    return variants < VARIANTS ? fact : general;
  }

  #loses({ shown, claim, touched, seen, text }: Line): boolean {
    if (!shown) return !claim.force && !claim.keepsFacts;
    return text !== seen && !touched?.some(({ force }) => force) && !keepsFacts(seen, text);
  }
}
