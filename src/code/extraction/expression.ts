import { VALUE } from "../facts.ts";

/** Longer expressions are taken as unknown, which keeps a long chain of calls from costing quadratic time. */
const LONGEST = 2000;

const NAME = /^[\p{ID_Continue}$#]+$/u;
const LEADING = /^(?:[\s:&*]|'\w+\s|(?:new|await|mut|dyn|impl|typeof|readonly)\s)+/;
const NULLABLE = /\s*\|\s*(?:null|undefined|None)\b/g;
const OPENERS = "({";
const CLOSERS = ")}";

/** The text outside brackets, with an empty step for each call or literal and nothing for type arguments. */
function outsideBrackets(text: string): string | undefined {
  let outside = "";
  let depth = 0;
  let angles = 0;
  for (const character of text) {
    if (OPENERS.includes(character)) {
      if (depth++ === 0 && angles === 0) outside += ".";
    } else if (CLOSERS.includes(character)) depth--;
    else if (depth > 0) continue;
    else if (character === "<") angles++;
    else if (character === ">") angles--;
    else if (angles === 0) outside += character;
  }
  return depth === 0 && angles === 0 ? outside : undefined;
}

/**
 * Reads a chain of names, members and calls, such as `new a.B<T>(1).c`, in any of the languages. Anything else, such
 * as a sum or an element of a list, gives nothing.
 */
export function chainOf(expression: string): string[] | undefined {
  if (expression.length > LONGEST) return undefined;
  if (NAME.test(expression)) return [expression];
  const outside = outsideBrackets(expression.replace(LEADING, "").replace(NULLABLE, "").replaceAll("::<", "<"));
  const steps = outside?.split(/\.|::/).map((step) => step.replace(/^\s+|[\s?!]+$/g, ""));
  if (!steps?.[0] || !steps.every((step) => step === VALUE || NAME.test(step))) return undefined;
  return steps.filter((step, at) => at === 0 || step !== "prototype");
}

/** The same for a type, which may be quoted, optional or given arguments in square brackets. */
export function chainOfType(type: string): string[] | undefined {
  if (type.length > LONGEST) return undefined;
  return chainOf(type.replace(/^Optional\[(.*)\]$/, "$1").replace(/^["'](.*)["']$|\[[^\]]+\]$/s, "$1"));
}
