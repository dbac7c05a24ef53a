import { type Claim, Line } from "../line.ts";
import { expand } from "../patterns/pattern.ts";
import type { RuleOf } from "../profile.ts";
import { keepsFacts, signalOf } from "../signal.ts";
import { append, type Flush, type Stage } from "../stage.ts";
import type { ActionContext } from "./context.ts";
import { Selector } from "./selector.ts";

const MOST_HELD = 5000;

interface Group {
  key: string;
  prefix: string;
  count: number;
  last: Line;
  /** The distinct items under each sublist's name. */
  items: Map<string, Set<string>>;
}

/** Holds a run of chosen lines until a line with text that is still shown, `idle`, or 5,000 lines. */
class GroupStage implements Stage {
  readonly #selector: Selector;
  readonly #claim: Claim;
  readonly #groups = new Map<string, Group>();
  #held: Line[] = [];
  #members: Line[] = [];

  constructor(
    private readonly rule: RuleOf<"group">,
    private readonly context: ActionContext,
  ) {
    this.#selector = new Selector(rule);
    this.#claim = { ...context.claim, keepsFacts: true };
  }

  push(lines: Line[]): Line[] {
    const passed: Line[] = [];
    for (const line of lines) {
      const isHeld = this.#add(line) || (this.#held.length > 0 && (!line.shown || line.lead === 0));
      if (isHeld) this.#held.push(line);
      if (this.#held.length >= (isHeld ? MOST_HELD : 1)) append(passed, this.flush("end"));
      if (!isHeld) passed.push(line);
    }
    return passed;
  }

  flush(reason: Flush): Line[] {
    if (reason === "tick" || this.#held.length === 0) return [];
    const [held, members] = [this.#held, this.#members];
    const last = members.at(-1) as Line;
    // What follows, such as a compiler's note, belongs to the last line, so that line's group comes last.
    const groups = [...this.#groups.values()].sort(
      (one, other) => Number(one.last === last) - Number(other.last === last),
    );
    const notes = groups.map((group) => this.#noteFor(group, last.after));
    this.#groups.clear();
    [this.#held, this.#members] = [[], []];
    const size = (lines: Line[]): number =>
      lines.reduce((sum, line) => sum + line.prefix.length + line.text.length + 1, 0);
    if (size(notes) >= size(members) && !this.context.run.bare) return held;
    for (const line of members) line.settle("folded", this.#claim);
    const end = held.lastIndexOf(last) + 1;
    return held.slice(0, end).concat(notes, held.slice(end));
  }

  #add(line: Line): boolean {
    const match = this.#selector.exec(line);
    if (!match) return false;
    const fill = (template = ""): string => expand(template, match, line.captures);
    const [key, item, under] = [fill(this.rule.key), fill(this.rule.item), fill(this.rule.under)];
    const guarded = !this.#claim.force && !this.context.run.bare;
    if (guarded && !keepsFacts(line.seen, `${key} ${item} ${under} ${this.rule.format}`) && signalOf(line.seen))
      return false;
    const group = this.#groups.get(line.prefix + key) ?? {
      key,
      prefix: line.prefix,
      count: 0,
      last: line,
      items: new Map(),
    };
    this.#groups.set(line.prefix + key, group);
    group.count++;
    group.last = line;
    group.items.set(under, (group.items.get(under) ?? new Set()).add(item));
    this.#members.push(line);
    return true;
  }

  #noteFor({ key, prefix, count, items }: Group, from: number): Line {
    const lists = [...items].map(([under, list]) => (under ? `${under}:${[...list].join(",")}` : [...list].join(", ")));
    const values = { key, count: String(count), items: lists.join(" ") };
    const format = this.rule.format ?? "$items: $key";
    const note = Line.note(
      from,
      format.replace(/\$(key|count|items)/g, (_all, name: "key") => values[name]),
      this.#claim,
    );
    note.prefix = prefix;
    return note;
  }
}

export function group(rule: RuleOf<"group">, context: ActionContext): Stage {
  return new GroupStage(rule, context);
}
