import { type Claim, Line } from "../line.ts";
import type { RuleOf } from "../profile.ts";
import { append, type Flush, type Stage } from "../stage.ts";
import type { ActionContext } from "./context.ts";

/** A shorter document is shown whole, and a longer one is left to the other layers. */
const SHORTEST = 4096;
const LONGEST = 8 * 1024 * 1024;

const OPENING = /^(?:[{[]|\[ ?\{)\s*$/;
const INSIDE = /^(?:[\s"{]|\},|$)/;
const CLOSING = /^(?:[}\]]|\} ?\])\s*$/;

/** Holds a document, laid out on many lines or on one, until it closes, `idle`, or 8 MB. */
class JsonStage implements Stage {
  readonly #claim: Claim;
  #held: Line[] = [];
  #length = 0;

  constructor({ claim }: ActionContext) {
    this.#claim = { ...claim, keepsFacts: true };
  }

  push(lines: Line[]): Line[] {
    const passed: Line[] = [];
    for (const line of lines) {
      const { text } = line;
      const closes = this.#held.length > 0 && line.open && CLOSING.test(text);
      if (this.#held.length > 0 && !closes && !line.continues && !(line.open && INSIDE.test(text))) {
        append(passed, this.flush("end"));
      }
      const opens =
        line.open && (line.lead === 123 || line.lead === 91) && (text.length >= SHORTEST || OPENING.test(text));
      if (this.#held.length === 0 && !opens) {
        passed.push(line);
        continue;
      }
      this.#held.push(line);
      this.#length += text.length + 1;
      const isOneLine = (this.#held[0] as Line).text.length >= SHORTEST;
      if (this.#length > LONGEST || closes || (isOneLine && line.ending !== "")) append(passed, this.flush("end"));
    }
    return passed;
  }

  flush(reason: Flush): Line[] {
    const lines = this.#held;
    if (reason === "tick" || lines.length === 0) return [];
    const length = this.#length;
    [this.#held, this.#length] = [[], 0];
    if (length > LONGEST) return lines;
    const { summariseJson } = require("./json-summary.ts") as typeof import("./json-summary.ts");
    const text = lines.map((line) => line.text + line.ending).join("");
    const summary = summariseJson(text, SHORTEST);
    if (summary === undefined) return lines;
    for (const line of lines) line.settle(summary === text ? line.verdict : "folded", this.#claim);
    return summary === text ? lines : [...lines, Line.note((lines.at(-1) as Line).after, summary, this.#claim)];
  }
}

export function json(_rule: RuleOf<"json">, context: ActionContext): Stage {
  return new JsonStage(context);
}
