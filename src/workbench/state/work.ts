import { type LineEvent, rulesOf } from "../../engine/events.ts";
import { type Catalog, type CatalogEntry, entryOf, withEntries } from "../../profiles/catalog.ts";
import { flattenRules, type Profile, type Rule } from "../../profiles/schema.ts";
import { choose } from "../../profiles/selection.ts";
import { newProfile } from "../../suggest/new-profile.ts";
import { resultAt } from "../preview/pages.ts";
import { lineCount, seenLine } from "../preview/raw-text.ts";
import { memoised } from "./memoised.ts";
import { notify, type Pins, type Reducer, type State, type Work } from "./state.ts";

const UNDO_STEPS = 500;
/** How many lines are read to name the look of an output whose command is unknown. */
const OPENING_LINES = 20;

export function entryNamed({ catalog }: State, name: string): CatalogEntry | undefined {
  return catalog.entries.find((entry) => entry.name === name);
}

export function draftNamed({ work }: State, name: string): Profile | undefined {
  return work.drafts.find((draft) => draft.name === name);
}

export function profileNamed(state: State, name: string | undefined): Profile | undefined {
  return name === undefined ? undefined : (draftNamed(state, name) ?? entryNamed(state, name)?.load());
}

/** The rule behind a `profile/id`. */
export function ruleNamed(state: State, name: string): Rule | undefined {
  const [profile, id] = name.split("/");
  return flattenRules(profileNamed(state, profile)?.rules ?? []).find((rule) => rule.id === id);
}

/** The rules that had a hand in a line. */
export function rulesAt(state: State, line: number): (Rule | undefined)[] {
  const cause = resultAt(state.pages, line)?.cause;
  return cause ? rulesOf(cause as LineEvent).map((name) => ruleNamed(state, name)) : [];
}

/** The catalog as it would be with these profiles saved. */
export function catalogWith(catalog: Catalog, profiles: readonly Profile[]): Catalog {
  const stored = new Set(catalog.entries.filter(({ origin }) => origin !== "built-in").map(({ name }) => name));
  // A stored profile keeps its place in the order, since saving it would not move it.
  const entries = catalog.entries.map((entry) => {
    const edited = stored.has(entry.name) && profiles.findLast(({ name }) => name === entry.name);
    return edited ? entryOf(edited, entry.origin, entry.file) : entry;
  });
  const added = profiles.filter(({ name }) => !stored.has(name)).map((profile) => entryOf(profile, "project"));
  return withEntries({ ...catalog, entries }, added);
}

/** The empty profile that the first rule for this output goes into. */
export function blankProfile(state: State): Profile {
  const { command, tool, title, text } = state.source;
  const opening = Array.from({ length: Math.min(OPENING_LINES, lineCount(text)) }, (_, line) =>
    seenLine(text, line, 500),
  );
  return newProfile({ command, tool, title, opening }, (name) => profileNamed(state, name) !== undefined);
}

/** A built-in profile that takes less of a long output than this only knows its frame, such as a runner's banner. */
const TELLING_SHARE = 0.1;
const LONG_OUTPUT = 40;

function linesTaken({ outcome }: State, profile: string): number {
  const rules = Object.entries(outcome?.rules ?? {}).filter(([rule]) => rule.startsWith(`${profile}/`));
  return rules.reduce((sum, [, { lines }]) => sum + lines, 0);
}

/** Whether rules about this output belong in a built-in profile that applies to it. */
function knowsOutput(state: State, { name, fallback, rules }: Profile): boolean {
  const { source, outcome } = state;
  if (source.sample?.name.startsWith(`${name}/`)) return true;
  if (fallback || rules.length === 0) return false;
  const lines = lineCount(source.text);
  return !outcome || lines < LONG_OUTPUT || linesTaken(state, name) > TELLING_SHARE * lines;
}

function likeliestProfile(state: State): Profile {
  const { source, outcome, work } = state;
  const { entries } = catalogWith(state.catalog, work.drafts);
  const chosen = choose(entries, { command: source.command, tool: source.tool }).map(({ profile }) => profile.name);
  const own = (name: string): boolean => entryNamed(state, name)?.origin !== "built-in";
  const applying = [...new Set([...chosen, ...(outcome?.profiles ?? [])])]
    .sort((a, b) => Number(own(b)) - Number(own(a)) || linesTaken(state, b) - linesTaken(state, a))
    .flatMap((name) => profileNamed(state, name) ?? []);
  return applying.find((profile) => own(profile.name) || knowsOutput(state, profile)) ?? blankProfile(state);
}

function pickedProfile(state: State): Profile | undefined {
  const { editing, source } = state;
  return editing === undefined
    ? profileNamed(state, source.profile)
    : (profileNamed(state, editing) ?? blankProfile(state));
}

/** The profile whose rules are listed and edited: the one picked, else the one that does most here, else a new one. */
export const currentProfile = memoised(
  (state) => pickedProfile(state) ?? likeliestProfile(state),
  ({ editing, source, work, catalog, outcome }) => [editing, source, work, catalog, outcome],
);

/** Records a step that can be undone. */
export function withWork(state: State, work: Work): State {
  return notify({ ...state, work, past: [...state.past, state.work].slice(-UNDO_STEPS), future: [] }, work.change);
}

/** Makes `profile` the draft of its name. A draft that equals the saved profile is no draft. */
export function commit(profile: Profile, change: string): Reducer {
  return (state) => {
    const others = state.work.drafts.filter(({ name }) => name !== profile.name);
    const saved = Bun.deepEquals(profile, entryNamed(state, profile.name)?.load());
    return {
      ...withWork(state, { ...state.work, drafts: saved ? others : [...others, profile], change }),
      editing: profile.name,
    };
  };
}

export const undo: Reducer = (state) => {
  const work = state.past.at(-1);
  if (!work) return state;
  return notify(
    { ...state, work, past: state.past.slice(0, -1), future: [...state.future, state.work] },
    `Undone: ${state.work.change}`,
  );
};

export const redo: Reducer = (state) => {
  const work = state.future.at(-1);
  if (!work) return state;
  return notify(
    { ...state, work, past: [...state.past, state.work], future: state.future.slice(0, -1) },
    `Redone: ${work.change}`,
  );
};

/**
 * Takes in profiles that were saved or changed on disk. Steps of the history that relied on a profile's old content get
 * it as a draft, so undo still leads back to it.
 */
export function withCatalog(catalog: Catalog): Reducer {
  return (state) => {
    const loaded = (name: string): Profile | undefined => catalog.entries.find((entry) => entry.name === name)?.load();
    const replaced = catalog.entries.flatMap((entry) => {
      if (entry.origin === "built-in") return [];
      const old = entryNamed(state, entry.name)?.load();
      return Bun.deepEquals(old, entry.load()) ? [] : [old ?? { ...entry.load(), rules: [] }];
    });
    const rebased = (work: Work, implied: Profile[]): Work => {
      const missing = implied.filter(({ name }) => !work.drafts.some((draft) => draft.name === name));
      return {
        ...work,
        drafts: [...work.drafts, ...missing].filter((draft) => !Bun.deepEquals(draft, loaded(draft.name))),
      };
    };
    return {
      ...state,
      catalog,
      revision: state.revision + 1,
      work: rebased(state.work, []),
      past: state.past.map((work) => rebased(work, replaced)),
      future: state.future.map((work) => rebased(work, replaced)),
    };
  };
}

export function pinsOf({ work, source }: State): Pins {
  const { mustStay, mustGo } = work.pins[source.key] ?? source.sample?.spec ?? {};
  return { mustStay, mustGo };
}

export function hasUnsavedWork({ work }: State): boolean {
  return work.drafts.length > 0 || Object.keys(work.pins).length > 0;
}
