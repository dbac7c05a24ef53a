import type { Claim, Line } from "../../line.ts";
import { Pattern } from "../../patterns/pattern.ts";
import type { RuleOf } from "../../profile.ts";
import type { Stage } from "../../stage.ts";
import type { ActionContext } from "../context.ts";
import { countsOf } from "./counts.ts";
import { atEnd, FailureWatch, joined, leaveOut, notes } from "./held-output.ts";
import { compileTemplate } from "./template-syntax.ts";

function withoutFinalBlanks(text: string): string {
  let end = text.length;
  while (text[end - 1] === "\n") end--;
  return text.slice(0, end);
}

/** Adds what stands before and after the lines, which stay themselves so that the guard and the workbench know them. */
function surround(own: Line[], held: Line[], [before, after]: [string, string], claim: Claim): Line[] {
  const [above, below] = [before.split("\n"), after.split("\n")];
  const [opening, closing] = [above.pop(), below.shift()];
  const [first, last] = [own[0] as Line, own.at(-1) as Line];
  if (opening) first.rewrite(opening + first.text, claim);
  if (closing) last.rewrite(last.text + closing, claim);
  return notes(above, claim).concat(held, notes(below, claim));
}

/** Holds the whole output. */
export function template({ text }: RuleOf<"template">, context: ActionContext): Stage {
  const { claim, run } = context;
  return atEnd((own, held) => {
    const lines = joined(own);
    const count = own.filter(({ continues }) => !continues).length;
    const result = withoutFinalBlanks(compileTemplate(text)({ ...countsOf(context), lines, count }));
    const body = withoutFinalBlanks(lines);
    const at = body === "" || !text.includes(".lines") ? -1 : result.lastIndexOf(body);
    if (at >= 0) {
      leaveOut(own.splice(own.length - (lines.length - body.length)), claim);
      return surround(own, held, [result.slice(0, at), result.slice(at + body.length)], claim);
    }
    const failure = new FailureWatch(run);
    failure.see(held);
    if (!failure.allows(result)) return held;
    leaveOut(own, claim);
    return held.concat(notes(result === "" && !run.bare ? [] : result.split("\n"), claim));
  });
}

/** With `when` it holds the whole output. Without, it holds only blank lines, and only until another is shown. */
export function message({ text, when, unless, final }: RuleOf<"message">, { claim, run }: ActionContext): Stage {
  const failure = new FailureWatch(run);
  const [wanted, unwanted] = [Pattern.optional(when), Pattern.optional(unless)];
  const say = (own: Line[]): Line[] => {
    if (!failure.allows(text)) return [];
    leaveOut(own, claim);
    const said = notes(text.split("\n"), claim);
    for (const note of said) note.open = !final;
    return said;
  };
  if (!wanted) return whenBlank(failure, say);
  return atEnd((own, held) => {
    const output = joined(own);
    const isAnswered = held.some((line) => line.isNote && line.shown && !line.open);
    if (isAnswered || !wanted.test(output) || unwanted?.test(output)) return held;
    failure.see(held);
    return held.concat(say(own));
  });
}

/** Lines that earlier rules cut pass at once, so the message still comes after any number of them. */
function whenBlank(failure: FailureWatch, say: (own: Line[]) => Line[]): Stage {
  const blanks = atEnd(
    (own, held) => held.concat(say(own)),
    (lines) => lines.every((line) => !line.shown || line.text.trim() === ""),
  );
  let holding = false;
  let spoken = false;
  return {
    push(lines): Line[] {
      if (!spoken) failure.see(lines);
      holding ||= lines.some((line) => line.shown);
      spoken ||= lines.some((line) => line.shown && line.text.trim() !== "");
      return holding ? blanks.push(lines) : lines;
    },
    flush(reason): Line[] {
      if (reason === "end") holding = spoken = false;
      return blanks.flush?.(reason) ?? [];
    },
  };
}
