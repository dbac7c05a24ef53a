import { isCallable } from "../facts.ts";
import type { Entry, SourceFile } from "../index/code-index.ts";
import { distinct, leaderOf, type Use, type UseFinder } from "./uses.ts";

/** A place that depends on the targets. */
export interface Reached {
  file: SourceFile;
  line: number;
  /** Absent for code at the top level of a file. */
  entry?: Entry;
  /** 1 for a direct use. */
  depth: number;
  /** Every way to it has a doubtful step. */
  uncertain: boolean;
}

export interface Impact {
  direct: Use[];
  reached: Reached[];
  /** Names on the way whose untraced uses were not followed. */
  unfollowed: string[];
  /** The limit on depth cut the walk short. */
  stopped: boolean;
}

/** Past the first step, a match by name is followed only if so few files define the name. Else `get` reaches all. */
const RARE = 2;

/** A breadth-first walk from definitions to those that use them. */
class Walk {
  readonly reached = new Map<Entry | SourceFile, Reached>();
  readonly unfollowed = new Set<string>();
  private readonly expanded = new Set<Entry>();
  private readonly levels: Entry[][] = [];
  /** The doubtful uses met so far, by the depth they lead to. */
  private readonly doubts: Use[][][] = [];

  constructor(
    private readonly finder: UseFinder,
    private readonly targets: Set<Entry>,
    private readonly deepest: number,
  ) {}

  /** Certain uses are exhausted first, so that nothing they reach is marked uncertain. */
  run(): void {
    this.levels[0] = [...this.targets];
    for (const uncertain of [false, true]) {
      for (let depth = 1; depth <= Math.min(this.deepest, Math.max(this.levels.length, this.doubts.length)); depth++) {
        for (const entry of this.levels[depth - 1]?.splice(0) ?? []) this.expand(entry, depth, uncertain);
        if (uncertain) for (const use of this.doubts[depth]?.flat() ?? []) this.arrive(use, depth, true);
      }
    }
  }

  private expand(entry: Entry, depth: number, uncertain: boolean): void {
    if (this.expanded.has(leaderOf(entry))) return;
    this.expanded.add(leaderOf(entry));
    for (const use of this.finder.certain(entry)) this.arrive(use, depth, uncertain);
    this.doubts[depth] ??= [];
    this.doubts[depth].push(this.finder.overriding(entry));
    if (depth === 1 || this.finder.index.filesDefining(entry.name).length <= RARE)
      this.doubts[depth].push(this.finder.byName(entry));
    else if (this.finder.hasUntraced(entry)) this.unfollowed.add(entry.name);
    // What is defined inside a function can be handed out by it without ever being named.
    const parent = entry.file.at(entry.parent);
    if (parent && isCallable(parent) && parent.kind !== "test") this.enter(parent, parent.line, depth, uncertain);
  }

  private arrive({ file, line, within, kind }: Use, depth: number, uncertain: boolean): void {
    const entry = file.at(within);
    if (entry) this.enter(entry, line, depth, uncertain);
    else if (kind !== "import" && kind !== "export") this.reached.getOrInsert(file, { file, line, depth, uncertain });
  }

  private enter(entry: Entry, line: number, depth: number, uncertain: boolean): void {
    if (this.reached.has(entry) || this.targets.has(entry)) return;
    this.reached.set(entry, { file: entry.file, line, entry, depth, uncertain });
    this.levels[depth] ??= [];
    if (entry.kind !== "test") this.levels[depth].push(entry);
  }
}

/** Every use of some definitions, the certain ones first. */
export function directUses(finder: UseFinder, targets: Entry[]): Use[] {
  const kinds = [finder.certain, finder.overriding, finder.byName];
  const unlike = [...Map.groupBy(targets, leaderOf).values()].map(([first]) => first as Entry);
  return distinct(kinds.flatMap((find) => unlike.flatMap((target) => find.call(finder, target))));
}

export function impactOf(finder: UseFinder, targets: Entry[], deepest: number = Number.POSITIVE_INFINITY): Impact {
  const walk = new Walk(finder, new Set(targets), deepest);
  walk.run();
  const direct = directUses(finder, targets);
  const reached = [...walk.reached.values()];
  // A test that only imports a target still fails to load if that goes.
  const files = new Set(reached.map(({ file }) => file));
  for (const { file, line, doubt } of direct) {
    if (!files.has(file)) reached.push({ file, line, depth: 1, uncertain: doubt !== undefined });
    files.add(file);
  }
  const stopped = reached.some(({ depth, entry }) => depth === deepest && entry && entry.kind !== "test");
  return {
    direct,
    reached,
    stopped,
    unfollowed: [...walk.unfollowed].sort(),
  };
}

export function isTest({ file, entry }: Pick<Reached, "file" | "entry">): boolean {
  return entry?.kind === "test" || file.family.tests.test(file.path);
}
