import { filterBytes } from "../../engine/engine.ts";
import { runIdOf } from "../../history/run-id.ts";
import { fs, path } from "../../platform/builtins.ts";
import { InputError } from "../../platform/input-error.ts";
import { Progress } from "../../platform/progress.ts";
import { type Catalog, loadCatalog } from "../../profiles/catalog.ts";
import { type Config, loadConfig } from "../../profiles/config.ts";
import { choose, planFor } from "../../profiles/selection.ts";
import { loadCounter, type TokenCounter } from "../../tokens/counter.ts";
import { isHandsOff } from "../hook/hands-off.ts";
import { isFiltered } from "../hook/shorten.ts";
import { adviceFor } from "./advice.ts";
import { type Group, groupOf } from "./grouping.ts";
import type { ToolCall } from "./tool-call.ts";
import { callsIn, type TranscriptAgent, transcriptFolders, transcriptsAt } from "./transcripts.ts";

const DEFAULT_DAYS = 30;
const DAY = 24 * 60 * 60 * 1000;

export interface Row extends Group {
  calls: number;
  /** What the model read, in `o200k_base` tokens. */
  tokens: number;
  /** How many of them Winnow would have removed, under today's profiles. */
  removed: number;
  profiles: string[];
  /** What would save more. */
  advice?: string | undefined;
  /** The call that cost most. */
  largest: ToolCall & { tokens: number };
}

export interface Discovery {
  /** Where transcripts were looked for. */
  places: string[];
  transcripts: number;
  calls: number;
  tokens: number;
  removed: number;
  /** Records and files that could not be read. */
  damaged: number;
  /** Costliest first. */
  rows: Row[];
}

export interface DiscoverOptions {
  /** Files and folders, in place of the agents' own. */
  places?: string[];
  agent?: TranscriptAgent | undefined;
  /** Of a folder's transcripts, those written to within so many days are read; with 0, all. */
  days?: number | undefined;
  showsProgress?: boolean;
}

class Tally {
  readonly rows = new Map<string, Row>();
  readonly #seen = new Set<number | bigint>();
  readonly #catalogs = new Map<string | undefined, Catalog>();
  readonly #config: Config = loadConfig();
  readonly #count: TokenCounter;

  constructor(count: TokenCounter) {
    this.#count = count;
  }

  /** False for a call that cannot be judged, such as a shell line nested too deeply to parse. */
  tryAdd(call: ToolCall): boolean {
    try {
      this.#add(call);
      return true;
    } catch {
      return false;
    }
  }

  #add(call: ToolCall): void {
    // A resumed or forked session repeats the calls of the one before it.
    const identity = Bun.hash(`${call.id}\n${call.output}`);
    if (this.#seen.has(identity)) return;
    this.#seen.add(identity);
    const group = groupOf(call);
    const largest = { ...call, tokens: this.#count(call.output) };
    const row = this.rows.get(group.label) ?? { ...group, calls: 0, tokens: 0, removed: 0, profiles: [], largest };
    this.rows.set(group.label, row);
    row.calls++;
    row.tokens += largest.tokens;
    if (largest.tokens > row.largest.tokens) row.largest = largest;
    const { output, profiles } = this.#filter(call);
    if (output !== call.output) row.removed += Math.max(0, largest.tokens - this.#count(output));
    row.profiles = [...new Set([...row.profiles, ...profiles])];
  }

  /** What a hook, or `mcp --wrap`, would have given the model. Nothing is recorded. */
  #filter({ command, tool, cwd, exit, output }: ToolCall): { output: string; profiles: readonly string[] } {
    const catalog = this.#catalogs.get(cwd) ?? loadCatalog({ cwd });
    this.#catalogs.set(cwd, catalog);
    const source = command === undefined ? { tool: /^mcp__.+?__(.+)/.exec(tool)?.[1] } : { command };
    const applies =
      command === undefined ? choose(catalog.entries, source).length > 0 : !isHandsOff(command, this.#config);
    if (!applies || isFiltered(output)) return { output, profiles: [] };
    const bytes = Buffer.from(output);
    return filterBytes(bytes, planFor(catalog, this.#config, source), { exit, run: runIdOf(bytes) });
  }
}

/** Ranks what agents' tool calls have cost. It only reads. */
export async function discover({
  places = [],
  agent,
  days = DEFAULT_DAYS,
  showsProgress,
}: DiscoverOptions = {}): Promise<Discovery> {
  const usual = transcriptFolders(agent);
  const existing = places.length > 0 ? places : usual.filter((folder) => fs.existsSync(folder));
  const files = existing.flatMap((place) =>
    transcriptsAt(path.resolve(place), days === 0 ? 0 : Date.now() - days * DAY),
  );
  const count = files.length > 0 ? await loadCounter() : (): number => 0;
  const tally = new Tally(count);
  let damaged = 0;
  const progress = new Progress();
  for (const [index, file] of files.entries()) {
    try {
      for (const call of callsIn(file, () => damaged++)) {
        if (showsProgress) progress.update(`reading transcript ${index + 1} of ${files.length}`);
        if (!tally.tryAdd(call)) damaged++;
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      damaged++;
    }
  }
  progress.clear();
  const rows = [...tally.rows.values()].sort((one, other) => other.tokens - one.tokens);
  for (const [rank, row] of rows.entries()) row.advice = await adviceFor(row, rank, count);
  const sum = (field: "calls" | "tokens" | "removed"): number => rows.reduce((total, row) => total + row[field], 0);
  const totals = { calls: sum("calls"), tokens: sum("tokens"), removed: sum("removed") };
  return { places: places.length > 0 ? places : usual, transcripts: files.length, ...totals, damaged, rows };
}

export interface RowOutput {
  title: string;
  bytes: Uint8Array;
  command?: string | undefined;
  exit?: number | undefined;
  tool?: string | undefined;
}

/** A row's costliest output, to write a rule against. */
export function outputOf({ label, largest: { output, command, exit, tool } }: Row): RowOutput {
  const source = command === undefined ? { tool: tool.replace(/^mcp__.+?__/, "") } : { command, exit };
  return { title: label, bytes: Buffer.from(output), ...source };
}
