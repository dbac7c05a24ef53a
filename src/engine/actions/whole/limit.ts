import type { Claim, Line } from "../../line.ts";
import type { RuleOf } from "../../profile.ts";
import { append, type Stage } from "../../stage.ts";
import type { ActionContext } from "../context.ts";
import { claimable, MOST_LINES, notes } from "./held-output.ts";
import { compileTemplate } from "./template-syntax.ts";

interface Cutter {
  claim: Claim;
  /** The rule's own marker for a cut of so many lines; none where the engine counts the cut. */
  marker(count: number): Line[];
}

/** The guard may take lines back after the cut, so unless it is off, only the engine's own count is true. */
function cutterFor({ marker, force }: RuleOf<"limit">, { claim, run }: ActionContext): Cutter {
  if (marker === undefined || !(force || run.bare))
    return { claim: { ...claim, label: "more lines" }, marker: () => [] };
  const template = compileTemplate(marker);
  return { claim, marker: (count) => (marker === "" ? [] : notes([template({ count })], claim)) };
}

/** Passes the head at once and holds the tail, with the lines of other rules that lie within it. */
function limitLines(head: number, tail: number, { claim, marker }: Cutter): Stage {
  const isOwn = claimable();
  let [seen, cut, waiting] = [0, 0, 0];
  let held: [line: Line, own: boolean][] = [];
  return {
    push(lines): Line[] {
      const passed: Line[] = [];
      let next = 0;
      for (const line of lines) {
        const own = isOwn(line);
        if (own && !line.continues && ++seen > head) waiting++;
        held.push([line, own && seen > head]);
        for (let oldest = held[next]; oldest; oldest = held[++next]) {
          const [old, isPastHead] = oldest;
          const isDue = old.continues || waiting > tail;
          if (isPastHead && !isDue && held.length - next <= MOST_LINES) break;
          if (isPastHead && isDue && (!old.continues || !passed.at(-1)?.shown)) old.settle("folded", claim);
          if (isPastHead && !old.continues) [waiting, cut] = [waiting - 1, cut + Number(isDue)];
          passed.push(old);
        }
      }
      held = held.slice(next);
      return passed;
    },
    flush(reason): Line[] {
      if (reason !== "end") return [];
      const lines = (cut > 0 ? marker(cut) : []).concat(held.map(([line]) => line));
      [seen, cut, waiting, held] = [0, 0, 0, []];
      return lines;
    },
  };
}

/** The longest start of `text` that has at most `bytes` bytes. */
function firstBytes(text: string, bytes: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read);
}

/** Holds only the lines that would have to make room for the marker, should the limit be passed. */
function limitBytes(most: number, { claim, marker }: Cutter): Stage {
  const isOwn = claimable();
  const reserved = marker(0).reduce((size, note) => size + Buffer.byteLength(note.text) + 1, 0);
  const room = most > reserved ? most - reserved : most;
  /** Bytes so far, without a last line ending, and before the first line that lacks room. */
  let [size, before, cut] = [-1, -1, 0];
  let held: Line[] = [];
  let doubtful: Line[] = [];
  function shorten(): void {
    for (const line of doubtful.splice(0)) {
      if (cut++ === 0 && before < room) line.rewrite(firstBytes(line.text, room - before - 1), claim);
      else line.settle("folded", claim);
    }
  }
  return {
    push(lines): Line[] {
      const passed: Line[] = [];
      for (const line of lines) {
        if (isOwn(line)) {
          size += Buffer.byteLength(line.text) + (line.continues ? 0 : 1);
          if (size <= room) before = size;
          else doubtful.push(line);
          if (size > most) shorten();
        }
        held.push(line);
        if (doubtful.length === 0 || held.length > MOST_LINES) append(passed, held.splice(0));
      }
      return passed;
    },
    flush(reason): Line[] {
      if (reason !== "end") return [];
      const lines = held.concat(cut > 0 && room < most ? marker(cut) : []);
      [size, before, cut, held, doubtful] = [-1, -1, 0, [], []];
      return lines;
    },
  };
}

export function limit(rule: RuleOf<"limit">, context: ActionContext): Stage {
  const { head, tail, bytes } = rule;
  const cutter = cutterFor(rule, context);
  if (bytes !== undefined) return limitBytes(bytes, cutter);
  return limitLines(head ?? (tail === undefined ? Number.POSITIVE_INFINITY : 0), tail ?? 0, cutter);
}
