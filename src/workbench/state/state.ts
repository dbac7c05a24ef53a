import type { Catalog } from "../../profiles/catalog.ts";
import type { CommandLine } from "../../profiles/command-line.ts";
import type { Config } from "../../profiles/config.ts";
import type { Profile } from "../../profiles/schema.ts";
import type { Sample, SampleSpec } from "../../samples/sample.ts";
import type { Draft } from "../../suggest/suggest.ts";
import type { Tokenizer } from "../../tokens/tokenizers.ts";
import type { Check } from "../jobs/check.ts";
import type { Counts } from "../jobs/count.ts";
import type { Matches } from "../jobs/matches.ts";
import type { Outcome } from "../jobs/preview.ts";
import type { JudgedEvent, Page } from "../preview/pages.ts";
import type { RawText } from "../preview/raw-text.ts";
import type { Layer } from "./layers.ts";

/** An output on the bench. */
export interface Source {
  /** Tells it from the others of this sitting. */
  key: string;
  title: string;
  text: RawText;
  command?: string;
  tool?: string;
  exit?: number;
  terminal?: boolean;
  /** A profile that applies whatever the command is. */
  profile?: string;
  /** What the user ran here to get it. */
  launched?: CommandLine;
  running?: boolean;
  sample?: Omit<Sample, "raw">;
  /** A result that something other than the profiles made, such as an outline. */
  comparison?: { title: string; events: JudgedEvent[] };
}

export type Pins = Pick<SampleSpec, "mustStay" | "mustGo">;

/** Everything unsaved, which is what undo covers. */
export interface Work {
  drafts: readonly Profile[];
  /** By the key of their source. */
  pins: Readonly<Record<string, Pins>>;
  /** The change that led here. */
  change: string;
}

/** A raw line, counted from 0, and one of the rows it takes. */
export interface Position {
  line: number;
  part: number;
}

export interface View {
  cursor: Position;
  /** The cursor's row on the screen. */
  row: number;
  /** Cells scrolled off to the left. */
  shift: number;
  side: "raw" | "filtered";
  single: boolean;
  wrap: boolean;
  escapes: boolean;
  collapse: boolean;
  /** A line from each run that the user has opened. */
  expanded: readonly number[];
}

export type Tone = "plain" | "good" | "bad";

export interface State {
  size: { columns: number; rows: number };
  catalog: Catalog;
  config: Config;
  tokenizer: Tokenizer;
  source: Source;
  /** The outputs of this sitting that exist nowhere else, newest first. */
  earlier: readonly Source[];
  work: Work;
  past: readonly Work[];
  future: readonly Work[];
  /** The profile whose rules are listed, once the user has picked or edited one. */
  editing?: string;
  /** The id of the only rule that applies. */
  solo?: string;
  /** No profile applies. */
  bypass: boolean;
  view: View;
  focus: "lines" | "rules";
  /** The cursor in the rule list. */
  rule: number;
  layers: readonly Layer[];
  /** `seeking`: the cursor goes to the first hit when the hits arrive. */
  search: { query: string; hits?: Uint32Array; seeking?: boolean };
  notice?: { text: string; tone: Tone };
  mouse: boolean;
  /** Changed outputs of samples that the user has rejected, which a review does not offer again. */
  rejected: readonly string[];
  /** Goes up when files change on disk, so that results are worked out again. */
  revision: number;
  /** Goes up whenever a source is opened, even the one that was open. */
  openings: number;

  // What the worker has found so far. Older results stay until newer ones replace them.
  pages: readonly Page[];
  outcome?: Outcome;
  counts?: Counts;
  /** What the worker is doing, if the results are not final. */
  progress?: { phase: "filtering" | "counting"; share: number };
  checks?: { results: Check[]; problems: string[] };
  matches?: Matches;
  suggestions?: readonly Draft[];
}

export type Reducer = (state: State) => State;

const FIRST_VIEW: View = {
  cursor: { line: 0, part: 0 },
  row: 0,
  shift: 0,
  side: "raw",
  single: false,
  wrap: false,
  escapes: false,
  collapse: true,
  expanded: [],
};

export function initialState(given: Pick<State, "size" | "catalog" | "config" | "tokenizer" | "source">): State {
  return {
    ...given,
    earlier: [],
    work: { drafts: [], pins: {}, change: "" },
    past: [],
    future: [],
    bypass: false,
    view: FIRST_VIEW,
    focus: "lines",
    rule: 0,
    layers: [],
    search: { query: "" },
    mouse: true,
    rejected: [],
    revision: 0,
    openings: 0,
    pages: [],
  };
}

export function withView(state: State, change: Partial<View>): State {
  return { ...state, view: { ...state.view, ...change } };
}

export function notify(state: State, text: string, tone: Tone = "plain"): State {
  return { ...state, notice: { text, tone } };
}

const REMEMBERED_OUTPUTS = 20;

/** Puts another output on the bench. Unsaved rules stay. */
export function showSource(source: Source): Reducer {
  return (state) => {
    const { source: left, view } = state;
    const kept = !left.sample && left.text.bytes.length > 0 ? [left, ...state.earlier] : state.earlier;
    const sameCommand = source.command !== undefined && source.command === left.command;
    return {
      ...state,
      source,
      openings: state.openings + 1,
      earlier: kept.filter(({ key }) => key !== source.key).slice(0, REMEMBERED_OUTPUTS),
      editing: sameCommand ? state.editing : undefined,
      rule: sameCommand ? state.rule : 0,
      solo: undefined,
      view: { ...FIRST_VIEW, single: view.single, wrap: view.wrap, escapes: view.escapes, collapse: view.collapse },
      focus: "lines",
      layers: [],
      search: { query: state.search.query },
      pages: [],
      outcome: undefined,
      counts: undefined,
    };
  };
}
