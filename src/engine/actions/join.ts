import type { Line } from "../line.ts";
import { Pattern } from "../patterns/pattern.ts";
import type { RuleOf } from "../profile.ts";
import type { Stage } from "../stage.ts";
import type { ActionContext } from "./context.ts";
import { Selector } from "./selector.ts";

const LONGEST = 8192;

/** The joined line stands for both raw lines and may be joined again. Holds one line, until the next or `idle`. */
export function join(rule: RuleOf<"join">, { claim }: ActionContext): Stage {
  const selector = new Selector(rule);
  const next = Pattern.of(rule.next);
  let waiting: Line | undefined;

  function merge(first: Line, second: Line): Line {
    first.rewrite(first.text.trimEnd() + (rule.separator ?? " ") + second.text.trimStart(), claim);
    first.span = second.after - first.from;
    first.seen += `\n${second.stripped}${second.seen}`;
    first.raw += `\n${second.raw}`;
    first.ending = second.ending;
    return first;
  }

  return {
    push(lines): Line[] {
      const passed: Line[] = [];
      for (let line of lines) {
        if (waiting && line.open && line.prefix === waiting.prefix && next.matches(line)) line = merge(waiting, line);
        else if (waiting) passed.push(waiting);
        waiting = line.open && line.text.length < LONGEST && selector.matches(line) ? line : undefined;
        if (!waiting) passed.push(line);
      }
      return passed;
    },
    flush(reason): Line[] {
      if (!waiting || reason === "tick") return [];
      const lines = [waiting];
      waiting = undefined;
      return lines;
    },
  };
}
