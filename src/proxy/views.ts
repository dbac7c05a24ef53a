import { createEngine } from "../engine/engine.ts";
import { type LineEvent, textOf } from "../engine/events.ts";
import type { Ending, Plan } from "../engine/plan.ts";
import { deltaOf } from "../failures/delta.ts";
import { markdownOf } from "../failures/markdown.ts";
import { type Source, sourceKey } from "../history/original-format.ts";
import { listRuns, type Original, openRun } from "../history/originals.ts";

/** A view holds at most this many characters of filtered text; a longer output is printed as plain text. */
const MOST_HELD = 2_000_000;

/** Turns the engine's events into what the reader gets, in place of their own text. */
export interface View {
  take(events: readonly LineEvent[]): string;
  /** Whatever it has held back. */
  end(ending: Ending): string;
}

type Render = (events: readonly LineEvent[], ending: Ending) => string;

/** Holds the shown lines back until the output ends, and then renders them. */
function heldView(render: Render): View {
  let held: LineEvent[] | undefined = [];
  let size = 0;
  return {
    take(events) {
      if (!held) return textOf(events);
      for (const event of events) {
        if (event.text !== "") held.push(event);
        size += event.text.length;
      }
      if (size <= MOST_HELD) return "";
      const text = textOf(held);
      held = undefined;
      return text;
    },
    end: (ending) => (held ? render(held, ending) : ""),
  };
}

export function markdownView(command: string | undefined): View {
  return heldView((events, { exit }) => markdownOf(events, { command, exit }));
}

function lastRunOf(source: Source): Original | undefined {
  const key = sourceKey(source);
  const run = listRuns().find((saved) => saved.key === key && saved.complete);
  try {
    const original = run && openRun(run);
    return original?.command === source.command && original?.cwd === source.cwd ? original : undefined;
  } catch {
    return undefined;
  }
}

/** Nothing is stored for `--delta`: the earlier original is filtered again, so any run can serve as the earlier one. */
function shownEvents(original: Original, plan: Plan): LineEvent[] {
  const engine = createEngine(plan);
  let shown: LineEvent[] = [];
  const view = heldView((events) => {
    shown = [...events];
    return "";
  });
  for (const piece of original.pieces()) if (piece instanceof Uint8Array) view.take(engine.write(piece));
  view.take(engine.end({ exit: original.exit, run: original.id }));
  view.end({});
  return shown;
}

/** Absent if no earlier run failed, in which case the output streams as usual. */
export function deltaView(source: Source, plan: Plan): View | undefined {
  const earlier = lastRunOf(source);
  if (!earlier || earlier.exit === 0) return undefined;
  return heldView((events, ending) => {
    // Without an original to go back to, nothing may be shortened.
    return ending.run === undefined ? textOf(events) : deltaOf(events, shownEvents(earlier, plan), ending);
  });
}
