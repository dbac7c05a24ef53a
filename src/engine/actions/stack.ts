import { type Claim, indentOf, Line } from "../line.ts";
import { Pattern } from "../patterns/pattern.ts";
import type { RuleOf } from "../profile.ts";
import { signalOf } from "../signal.ts";
import { append, type Flush, type Stage } from "../stage.ts";
import type { ActionContext } from "./context.ts";
import { Selector } from "./selector.ts";

const MOST_HELD = 3000;

interface Frame {
  lines: Line[];
  /** The `origin` capture: each run of frames from one origin gets the limit afresh. */
  origin: string | undefined;
}

/**
 * Shows the innermost project frames, or the innermost frame if none is the project's, and counts the others.
 * Holds a stack until it ends, `idle`, or 3,000 lines; its leading project frames pass at once where they can.
 */
class StackStage implements Stage {
  readonly #selector: Selector;
  readonly #library: Pattern;
  readonly #detail: Pattern | undefined;
  readonly #claim: Claim;
  #frames: Frame[] = [];
  #heldLines = 0;
  /** Project frames shown of the current origin, and of the whole stack. */
  #shown = 0;
  #anyShown = false;
  #origin: string | undefined;

  constructor(
    private readonly rule: RuleOf<"stack">,
    private readonly context: ActionContext,
  ) {
    this.#selector = new Selector(rule);
    this.#library = Pattern.of(rule.library);
    this.#detail = Pattern.optional(rule.detail);
    this.#claim = { ...context.claim, keepsFacts: true };
  }

  push(lines: Line[]): Line[] {
    const passed: Line[] = [];
    for (const line of lines) {
      const match = this.#selector.exec(line);
      const current = this.#frames.at(-1);
      if (match) {
        const frame = { lines: [line], origin: match.groups?.origin };
        const isDecidable = !current && !this.#detail && this.rule.innermost !== "last" && !this.#isLibrary(frame);
        if (isDecidable && this.#shows(frame)) passed.push(line);
        else this.#frames.push(frame);
      } else if (current && (this.#isDetail(line, current) || (!line.shown && this.#selector.matches(line)))) {
        current.lines.push(line);
      } else {
        if (current || this.#anyShown) append(passed, this.flush("end"));
        passed.push(line);
      }
      if (this.#frames.length > 0 && ++this.#heldLines >= MOST_HELD) append(passed, this.flush("idle"));
    }
    return passed;
  }

  flush(reason: Flush): Line[] {
    if (reason === "tick") return [];
    const frames = this.#frames;
    const inward = this.rule.innermost === "last" ? frames.toReversed() : frames;
    const hidden = inward.filter((frame) => this.#isLibrary(frame) || !this.#shows(frame));
    if (!this.#anyShown) hidden.shift();
    this.#frames = [];
    this.#heldLines = 0;
    if (reason === "end") [this.#shown, this.#anyShown] = [0, false];
    return this.#fold(
      frames.flatMap(({ lines }) => lines),
      hidden,
    );
  }

  /** A frame that an earlier rule cut is held with the one before it, and says nothing about that one. */
  /** A frame's details are indented no less than it is; in an indented traceback, the message after it is not. */
  #isDetail(line: Line, { lines: [head] }: Frame): boolean {
    return this.#detail?.matches(line) === true && indentOf(line.text) >= indentOf((head as Line).text);
  }

  #isLibrary({ lines }: Frame): boolean {
    return lines.some((line) => line.open && this.#library.matches(line));
  }

  /** Counts a project frame against the limit. */
  #shows({ origin }: Frame): boolean {
    if (origin !== this.#origin) [this.#origin, this.#shown] = [origin, 0];
    if (this.#shown >= this.context.run.settings.stackFrames) return false;
    this.#shown++;
    this.#anyShown = true;
    return true;
  }

  #fold(lines: Line[], hidden: Frame[]): Line[] {
    const foldable = hidden.filter(({ lines: [head] }) => this.#claim.force || !isHeadline(head as Line));
    const cut = foldable.flatMap((frame) => frame.lines).filter((line) => line.open);
    const kind = foldable.every((frame) => this.#isLibrary(frame)) ? "library" : "more";
    const frames = `${foldable.length} ${kind} frame${foldable.length === 1 ? "" : "s"}`;
    const marker = `[${frames}${cut.length === foldable.length ? "" : `, ${cut.length} lines`}]`;
    if (cut.reduce((sum, { text }) => sum + text.length, 0) <= marker.length) return lines;
    for (const line of cut) line.settle("folded", this.#claim);
    const at = lines.findLastIndex((line) => line.claim === this.#claim) + 1;
    return lines.toSpliced(at, 0, Line.note((lines[at - 1] as Line).after, marker, this.#claim));
  }
}

/** A line that a loose pattern took for a frame, though it starts at the margin and reports a failure. */
function isHeadline({ seen }: Line): boolean {
  return /^\w[^(]*: /.test(seen) && signalOf(seen) !== undefined;
}

export function stack(rule: RuleOf<"stack">, context: ActionContext): Stage {
  return new StackStage(rule, context);
}
