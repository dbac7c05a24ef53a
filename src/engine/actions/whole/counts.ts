import { profileOf } from "../../events.ts";
import type { Line } from "../../line.ts";
import { Pattern } from "../../patterns/pattern.ts";
import type { RuleOf } from "../../profile.ts";
import type { Stage } from "../../stage.ts";
import type { ActionContext, RunState } from "../context.ts";
import { parsedJson } from "./documents.ts";
import { FailureWatch, MOST_CHARACTERS, MOST_LINES, notes } from "./held-output.ts";
import { compileTemplate } from "./template-syntax.ts";
import { display, isRecord, memberOf } from "./template-values.ts";

/** What a profile's latest `count` and `tally` rules found, for its templates. */
export interface Counts {
  stats?: Record<string, number>;
  groups?: Record<string, number>;
}

const countsByRun = new WeakMap<RunState, Map<string, Counts>>();

export function countsOf({ run, claim }: ActionContext): Counts {
  const byProfile = countsByRun.getOrInsertComputed(run, () => new Map());
  return byProfile.getOrInsert(profileOf(claim.name), {});
}

/** Holds one number for each counter, and writes its result at the end. */
export function count({ counters, text, append }: RuleOf<"count">, context: ActionContext): Stage {
  const { claim, run } = context;
  const tallies = Object.entries(counters).map(([name, source]) => ({ name, pattern: Pattern.of(source), count: 0 }));
  const failure = text === undefined || append ? undefined : new FailureWatch(run);
  return {
    push(lines): Line[] {
      failure?.see(lines);
      for (const line of lines) {
        if (!line.open) continue;
        for (const tally of tallies) if (tally.pattern.matches(line)) tally.count++;
        if (!append) line.settle("folded", claim);
      }
      return lines;
    },
    flush(reason): Line[] {
      if (reason !== "end") return [];
      const stats = tallies.map(({ name, count }) => [name, count] as const);
      for (const tally of tallies) tally.count = 0;
      countsOf(context).stats = Object.fromEntries(stats);
      if (text === undefined)
        return notes(
          stats.map((stat) => stat.join(": ")),
          claim,
        );
      const result = compileTemplate(text)(countsOf(context).stats);
      return failure?.allows(result) === false ? [] : notes(result.split("\n"), claim);
    },
  };
}

interface Group {
  key: string;
  count: number;
  events: unknown[];
}

/** A line's key and, for JSON, its object; undefined if it has no key. */
function keyReader({ pattern, field, ignore = [] }: RuleOf<"tally">): (text: string) => [string, unknown] | undefined {
  const keyPattern = Pattern.optional(pattern);
  const ignored = ignore.map((source) => Pattern.of(source));
  const cleaned = (key: string): string => ignored.reduce((rest, one) => one.replace(rest, ""), key);
  return (text) => {
    const match = keyPattern?.exec(text);
    if (keyPattern && !match) return undefined;
    if (field === undefined)
      return [match ? cleaned(match[match.length > 1 ? 1 : 0] ?? "") : cleaned(text).trim(), undefined];
    const event = parsedJson(text);
    if (!isRecord(event)) return undefined;
    return [Object.hasOwn(event, field) ? cleaned(display(memberOf(event, field))) : "", event];
  };
}

const REPEATS = "{{.key}}{{if gt .count 1}} (x{{.count}}){{end}}";

/** Holds each distinct key and writes its result at the end. Once it is full, lines with new keys pass as they are. */
export function tally(rule: RuleOf<"tally">, context: ActionContext): Stage {
  const { claim } = context;
  const isWholeLine = rule.pattern === undefined && rule.field === undefined;
  const { append, top, order, text = isWholeLine ? REPEATS : "{{.key}}: {{.count}}" } = rule;
  const keyOf = keyReader(rule);
  const keepsEvents = /\.events/i.test(text);
  const groups = new Map<string, Group>();
  let characters = 0;

  function take(line: Line): boolean {
    const [key, event] = keyOf(line.text) ?? [];
    if (key === undefined) return true;
    const size = (groups.has(key) ? 0 : key.length) + (keepsEvents ? line.text.length : 0);
    if (characters + size > MOST_CHARACTERS || (groups.size >= MOST_LINES && !groups.has(key))) return false;
    characters += size;
    const group = groups.getOrInsertComputed(key, () => ({ key, count: 0, events: [] }));
    group.count++;
    if (keepsEvents) group.events.push(event);
    return true;
  }

  return {
    push(lines): Line[] {
      for (const line of lines) if (line.open && take(line) && !append) line.settle("folded", claim);
      return lines;
    },
    flush(reason): Line[] {
      if (reason !== "end") return [];
      const found = [...groups.values()];
      groups.clear();
      characters = 0;
      if (rule.pattern !== undefined)
        countsOf(context).groups = Object.fromEntries(found.map(({ key, count }) => [key, count]));
      if (order !== "seen") found.sort((a, b) => b.count - a.count);
      const template = compileTemplate(text);
      const render = (group: Group): string =>
        template({ ...group, Key: group.key, Count: group.count, Events: group.events });
      return notes(found.slice(0, top).map(render), claim);
    },
  };
}
