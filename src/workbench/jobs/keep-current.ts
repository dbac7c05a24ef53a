import type { Bench } from "../bench.ts";
import { type Cause, findCause, PAGE_LINES, resultAt } from "../preview/pages.ts";
import { lineCount, seenLine } from "../preview/raw-text.ts";
import { focusedField, textOf, topForm } from "../state/form.ts";
import { topLayer, trialOf } from "../state/layers.ts";
import { jumpTo, jumpToHit } from "../state/moves.ts";
import { cursorLine, LINE_LIMIT, viewportOf } from "../state/rows.ts";
import { soloRules } from "../state/rule-tree.ts";
import type { Reducer, State } from "../state/state.ts";
import { catalogWith, currentProfile, pinsOf } from "../state/work.ts";
import type { MatchRequest } from "./matches.ts";
import type { PreviewReply, PreviewRequest } from "./preview.ts";
import { type OwnProfiles, ownProfilesOf, type Recipe } from "./rules.ts";

/** The stored profiles with every unsaved change, the one on trial included. */
function workingProfiles(state: State): OwnProfiles {
  const trial = trialOf(state)?.profile;
  return ownProfilesOf(catalogWith(state.catalog, trial ? [...state.work.drafts, trial] : state.work.drafts));
}

function recipeOf(state: State): Recipe {
  const { source, config, solo, bypass } = state;
  const listed = solo === undefined ? undefined : (trialOf(state)?.profile ?? currentProfile(state));
  const only = bypass ? [] : listed && [{ ...listed, rules: soloRules(listed.rules, solo ?? "") }];
  const { command, tool, profile } = source;
  return { own: workingProfiles(state), config, command, tool, profile, bare: source.sample?.spec.bare, only };
}

export function previewRequest(state: State, recipe = recipeOf(state)): PreviewRequest {
  const { text, exit, running, comparison } = state.source;
  return { text, exit, running, recipe, events: comparison?.events };
}

/** Brings the lines of the selected suggestion into view, if none is. */
function revealSuggestion(state: State): State {
  const trial = topLayer(state)?.kind === "suggestions" ? trialOf(state) : undefined;
  const isTaken = (cause?: Cause): boolean => cause?.rule === `${trial?.profile.name}/${trial?.id}`;
  if (!trial || viewportOf(state).rows.some(({ line }) => isTaken(resultAt(state.pages, line)?.cause))) return state;
  const line = findCause(state.pages, 0, isTaken);
  return line < 0 ? state : jumpTo(line)(state);
}

function withReply(reply: PreviewReply): Reducer {
  return (state) => {
    if ("outcome" in reply) {
      const pages = state.pages.slice(0, reply.pages);
      return revealSuggestion({ ...state, pages, outcome: reply.outcome, progress: { phase: "counting", share: 0 } });
    }
    const share = Math.min(1, (reply.index * PAGE_LINES) / lineCount(state.source.text));
    return {
      ...state,
      pages: state.pages.toSpliced(reply.index, 1, reply.page),
      progress: { phase: "filtering", share },
    };
  };
}

function matchRequest(state: State): MatchRequest | undefined {
  const field = focusedField(state);
  if (!field?.pattern || textOf(field) === "") return undefined;
  const lines = [cursorLine(state), ...viewportOf(state).rows.map(({ line }) => line)];
  return {
    pattern: textOf(field),
    lines: [...new Set(lines)].map((line) => seenLine(state.source.text, line, LINE_LIMIT)),
  };
}

/** Gives the worker a new job whenever the state that a result depends on has changed. */
export function keepResultsCurrent(bench: Bench): void {
  const { jobs } = bench;
  const sent = new Map<string, unknown>();
  const isNew = (name: string, inputs: unknown): boolean => {
    if (sent.has(name) && Bun.deepEquals(sent.get(name), inputs)) return false;
    sent.set(name, inputs);
    return true;
  };
  let previews = 0;

  function refreshPreview(state: State, recipe: Recipe): void {
    const { key, text, running } = state.source;
    const edited = isNew("recipe", [key, state.openings, running, recipe]);
    // While output streams in, each pass finishes before the next begins.
    if (!edited && (jobs.isRunning("preview") || jobs.isRunning("count"))) return;
    if (!isNew("length", text.bytes.length) && !edited) return;
    previews++;
    jobs.start("preview", previewRequest(state, recipe), (reply) => {
      bench.update(withReply(reply));
      if (edited && "outcome" in reply) bench.drawSoon();
    });
  }

  function refreshCounts(state: State): void {
    const profile = trialOf(state)?.profile ?? currentProfile(state);
    const request = {
      key: `${state.source.key} ${state.openings}`,
      tokenizer: state.tokenizer,
      pins: pinsOf(state),
      profile,
    };
    const waiting = state.source.running && state.source.text.bytes.length === 0;
    if (waiting || !isNew("count", [previews, request])) return;
    jobs.start(
      "count",
      request,
      (reply) =>
        bench.update((now) =>
          "share" in reply ? { ...now, progress: { phase: "counting", ...reply } } : { ...now, counts: reply },
        ),
      () => bench.update((now) => ({ ...now, progress: undefined })),
    );
  }

  function refreshSearch({ search: { query } }: State): void {
    if (!isNew("search", [previews, query])) return;
    if (query === "") jobs.stop("search");
    else
      jobs.start("search", query, (hits) =>
        bench.update((now) => {
          const found = { ...now, search: { query, hits } };
          return now.search.seeking ? jumpToHit(0)(found) : found;
        }),
      );
  }

  function refreshMatches(state: State): void {
    const request = matchRequest(state);
    const invalid = topForm(state)?.faults?.some(({ field }) => field === focusedField(state)?.name);
    if (invalid || !isNew("matches", request)) return;
    if (request) jobs.start("matches", request, (matches) => bench.update((now) => ({ ...now, matches })));
    else jobs.stop("matches");
    if (!request && state.matches) queueMicrotask(() => bench.update((now) => ({ ...now, matches: undefined })));
  }

  function refreshChecks(state: State, own: OwnProfiles): void {
    const names = [...new Set([currentProfile(state), ...state.work.drafts].map(({ name }) => name))];
    const request = { own, names, pins: state.work.pins, revision: state.revision };
    if (isNew("check", request)) jobs.start("check", request, (checks) => bench.update((now) => ({ ...now, checks })));
  }

  bench.watch((state) => {
    const recipe = recipeOf(state);
    refreshMatches(state);
    refreshPreview(state, recipe);
    refreshSearch(state);
    refreshCounts(state);
    refreshChecks(state, recipe.own);
  });
}
