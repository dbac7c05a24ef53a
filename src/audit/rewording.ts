import { indentOf } from "../engine/line.ts";
import { signalOf } from "../engine/signal.ts";
import { FactIndex } from "./fact-index.ts";
import { FAILED, Facts, PASSED, readFacts, Weight } from "./facts.ts";

/** Bounds on the search, which keep an audit linear however alike the lines are. */
const PLACES_TRIED = 48;
const LINES_TRIED = 96;
const DEEPEST = 8;
/** A line with more facts than this is a document of its own, and its facts may be spread anywhere. */
const DOCUMENT = 60;

/** `src/a.ts`, `src/a.ts (3):` or `Modified:`, when the lines beneath are not indented. */
const FLAT_HEADING = /:$|^\W*[\w@./-]+[./]\w*(?: \(.{1,20}\))?$|^#+ /;
const HEADING = /^[_=-]{2,} .* [_=-]{2,}$/;
/** How far the report of one failure reaches. */
const REPORT_LINES = 30;
const JSON_OBJECT = /^\[?\{"/;

/**
 * Looks for the facts of a raw line in the compressed text. They must stand together: on one line, in the headings
 * above it, or on the lines that continue it. Facts scattered over unrelated lines do not make a survivor.
 */
export class Rewordings {
  private readonly index: FactIndex;
  private readonly parent: Int32Array;
  /** The last line beneath each line. */
  private readonly last: Int32Array;
  private readonly facts = new Facts();
  private readonly slots: number[] = [];
  private readonly kinds: Int32Array;
  private budget = 0;

  /**
   * @param lines the compressed lines as written
   * @param steady the same lines without timings
   * @param copied which of them are raw lines, word for word
   */
  constructor(
    lines: readonly string[],
    readonly steady: readonly string[],
    private readonly copied: Uint8Array,
  ) {
    this.index = new FactIndex(steady);
    this.parent = new Int32Array(lines.length);
    this.last = new Int32Array(lines.length);
    this.kinds = Int32Array.from(lines, kindOf);
    const open: [line: number, depth: number][] = [];
    lines.forEach((text, line) => {
      const depth = steady[line]
        ? indentOf(text) * 2 + (text.length < 200 && FLAT_HEADING.test(text) ? 0 : 1)
        : Infinity;
      while ((open.at(-1)?.[1] ?? -1) >= depth) open.pop();
      this.parent[line] = open.at(-1)?.[0] ?? -1;
      this.last[line] = line;
      for (const [heading] of open) this.last[heading] = line;
      if (open.length < DEEPEST) open.push([line, depth]);
    });
  }

  /** The compressed line that holds the facts of `text`, looking around line `near` first; -1 for none. */
  find(text: string, near: number): number {
    const rarest = this.read(text);
    if (rarest < 0) return -1;
    const { index } = this;
    const count = index.count(rarest);
    const rank = index.rank(rarest, near);
    if (this.facts.size > DOCUMENT) return this.missing(text).length === 0 ? index.lineAt(rarest, 0) : -1;
    this.budget = LINES_TRIED;
    for (let tried = 0; tried < Math.min(count, PLACES_TRIED) && this.budget > 0; tried++) {
      const step = tried % 2 === 0 ? tried / 2 : -(tried + 1) / 2;
      const place = index.lineAt(rarest, (rank + step + count) % count);
      const line = Math.max(this.descend(text, place), JSON_OBJECT.test(text) ? this.blockAround(place) : -1);
      if (line >= 0) return line;
    }
    return -1;
  }

  /**
   * Whether a line that names a failing test only repeats a report that is shown: one that names the test as failing,
   * or under whose heading its file and its error follow.
   */
  isRestated(text: string): boolean {
    const { facts, slots, index, steady } = this;
    const rarest = this.read(text.replace(/ - (\w+:).*\.\.\.$/, " $1"));
    const exact = slots.filter((_, at) => at < facts.size && facts.weights[at] === Weight.exact);
    if (rarest < 0 || exact.length === 0 || /:\d|\(\d+,/.test(text)) return false;
    const words = slots.filter(
      (slot, at) => at < facts.size && facts.weights[at] === Weight.word && slot !== index.slotOf(FAILED),
    );
    for (let rank = 0; rank < Math.min(index.count(rarest), DEEPEST); rank++) {
      const line = index.lineAt(rarest, rank);
      const lacks = (slot: number): boolean => !index.within(slot, line - REPORT_LINES, line + REPORT_LINES);
      if (exact.some(lacks) || words.filter(lacks).length > 1) continue;
      const shown = steady[line] as string;
      if (signalOf(shown) === "failure" ? words.length <= 1 : exact.length > 3 && HEADING.test(shown)) return true;
    }
    return false;
  }

  /** The compressed lines that hold `phrase` as whole words, among the first `most` that have its rarest fact. */
  linesWith(phrase: string, most: number): number[] {
    const rarest = this.read(phrase);
    const count = rarest < 0 ? 0 : Math.min(this.index.count(rarest), most);
    return Array.from({ length: count }, (_, rank) => this.index.lineAt(rarest, rank)).filter((line) => {
      const text = this.steady[line] as string;
      const at = text.indexOf(phrase);
      return at >= 0 && !/[\w-]/.test(text.charAt(at - 1) + text.charAt(at + phrase.length));
    });
  }

  /** The words of `text` that are absent from around and beneath `line`, or from the whole compressed text. */
  missing(text: string, line?: number): string[] {
    const { facts, index } = this;
    const [from, to] = line === undefined ? [0, this.last.length] : [line, this.last[line] as number];
    readFacts(text, facts);
    const words = new Set<string>();
    for (let at = 0; at < facts.size; at++) {
      const slot = index.slotOf(facts.hashes[at] as number);
      if (facts.weights[at] === Weight.optional || index.within(slot, from, to)) continue;
      if (line !== undefined && this.holds(line, slot)) continue;
      words.add(text.slice(facts.starts[at], facts.ends[at]));
    }
    return [...words];
  }

  /** Reads the facts of `text` and gives the slot of the rarest that survives, or -1 if too few do. */
  private read(text: string): number {
    const { facts, slots, index } = this;
    readFacts(text, facts);
    let rarest = -1;
    let fewest = Infinity;
    for (let at = 0; at < facts.size; at++) {
      const slot = index.slotOf(facts.hashes[at] as number);
      slots[at] = slot;
      const weight = facts.weights[at];
      const count = weight === Weight.optional ? 0 : index.count(slot);
      if (count === 0 && weight === Weight.exact) return -1;
      // A word may have been spent and occur elsewhere by chance, so it leads only when nothing exact does.
      const rarity = weight === Weight.exact ? count : count + 2 ** 30;
      if (count > 0 && rarity < fewest) [rarest, fewest] = [slot, rarity];
    }
    return rarest;
  }

  /** The block that a line of JSON was spread over, if the one around `line` holds all its facts; -1 if not. */
  private blockAround(line: number): number {
    const { facts, slots, index, parent } = this;
    for (let block = parent[line] as number; block >= 0; block = parent[block] as number) {
      const holds = (slot: number, at: number): boolean =>
        facts.weights[at] === Weight.optional || index.within(slot, block, this.last[block] as number);
      if (this.steady[block]?.endsWith("{") && slots.slice(0, facts.size).every(holds)) return block;
    }
    return -1;
  }

  /** Tries `line`, then the lines beneath it that hold a fact which it lacks. */
  private descend(text: string, line: number): number {
    this.budget--;
    const lacking = this.lackingAt(text, line);
    if (lacking === undefined) return line;
    const { index } = this;
    const last = this.last[line] as number;
    if (lacking < 0 || last === line) return -1;
    for (let rank = index.rank(lacking, line + 1); rank < index.count(lacking) && this.budget > 0; rank++) {
      const beneath = index.lineAt(lacking, rank);
      if (beneath > last) break;
      const found = this.descend(text, beneath);
      if (found >= 0) return found;
    }
    return -1;
  }

  /** Undefined if `line` stands for `text`; otherwise the slot of the fact to look for beneath it, or -1. */
  private lackingAt(text: string, line: number): number | undefined {
    const { facts, slots, index } = this;
    let lacking = -1;
    let exactLacks = false;
    let [exact, words, spent] = [0, 0, 0];
    let failureSpent = false;
    for (let at = 0; at < facts.size; at++) {
      const weight = facts.weights[at];
      if (weight === Weight.optional) continue;
      const slot = slots[at] as number;
      const held = this.holds(line, slot);
      if (weight === Weight.exact) exact++;
      else if (facts.hashes[at] === FAILED) failureSpent = !held;
      else words++;
      if (held) continue;
      if (weight === Weight.exact) {
        if (this.last[line] === line) return -1;
        if (!exactLacks || index.count(slot) < index.count(lacking)) lacking = slot;
        exactLacks = true;
      } else if (facts.hashes[at] !== FAILED) {
        spent++;
        if (lacking < 0 && index.count(slot) > 0) lacking = slot;
      }
    }
    if (exactLacks || !sameSign(text, this.steady[line] as string)) return lacking;
    // Another raw line stands for this one only if it says all of it, and that is more than a word or two.
    if (this.copied[line]) {
      const saysAll = spent === 0 && !failureSpent && exact * 2 + words > 2;
      return saysAll && hasPathsOf(text, this.steady[line] as string) ? undefined : lacking;
    }
    // A rewording may spend half of the plain words, and no more than a third of all that the line says.
    if (spent * 2 > words + 1 || spent * 3 > words + exact) return lacking;
    return failureSpent && !this.impliesFailure(line, exact + words) ? lacking : undefined;
  }

  /** A failure needs no label of its own among other failures or with its whole message, unless it reads as passed. */
  private impliesFailure(line: number, facts: number): boolean {
    const { index } = this;
    if (index.within(index.slotOf(PASSED), line, line)) return false;
    const heading = this.parent[line] as number;
    if (heading >= 0 && index.within(index.slotOf(PASSED), heading, heading)) return false;
    return facts > 3 || index.count(index.slotOf(FAILED)) > 0;
  }

  private holds(line: number, slot: number): boolean {
    if (this.index.within(slot, this.reach(line, -1, 2), this.reach(line, 1, 3))) return true;
    for (let heading = this.parent[line] as number; heading >= 0; heading = this.parent[heading] as number) {
      if (this.index.within(slot, heading, heading)) return true;
    }
    return false;
  }

  /** The farthest line in one direction that is part of the same record. A line of a kind seen begins another. */
  private reach(line: number, step: number, most: number): number {
    const { kinds, copied, parent, steady } = this;
    let end = line;
    for (let next = line + step; !copied[line] && steady[next] && Math.abs(next - line) <= most; next += step) {
      const related = parent[next] === parent[line] || parent[next] === line;
      if (!related || kinds[next] === kinds[line] || (next - step !== line && kinds[next] === kinds[next - step]))
        break;
      end = next;
    }
    return end;
  }
}

/** Indentation and the first separator, as one number; the items of a list agree in both. */
function kindOf(text: string): number {
  const indent = indentOf(text);
  const separator = text.slice(indent, indent + 80).search(/[^\w./@-]/);
  return indent * 0x10000 + (separator < 0 ? 0 : text.charCodeAt(indent + separator));
}

/** An added line of a patch does not stand for a removed one. */
function sameSign(raw: string, compressed: string): boolean {
  return !((raw[0] === "+" && compressed[0] === "-") || (raw[0] === "-" && compressed[0] === "+"));
}

/** Whether each path of `raw` is in `other` whole, and not just its folders within a longer one. */
function hasPathsOf(raw: string, other: string): boolean {
  return (raw.match(/[\w./-]+/g) ?? []).every((word) => !word.includes("/") || other.includes(word));
}
