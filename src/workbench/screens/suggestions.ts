import type { Profile } from "../../profiles/schema.ts";
import type { Draft } from "../../suggest/suggest.ts";
import type { Action } from "../bench.ts";
import { openRuleForm } from "../forms/rule-form.ts";
import { previewRequest } from "../jobs/keep-current.ts";
import { fit, safe } from "../paint/cells.ts";
import { bar, counted, number } from "../paint/figures.ts";
import { accent, dim } from "../paint/theme.ts";
import { closeLayer, type Item, openLayer, topLayer } from "../state/layers.ts";
import { memoised } from "../state/memoised.ts";
import { withFreshIds } from "../state/rule-tree.ts";
import { notify, type Reducer, type State } from "../state/state.ts";
import { commit, currentProfile, pinsOf } from "../state/work.ts";

function withDrafts(profile: Profile, drafts: readonly Draft[]): Profile {
  const rules = [...profile.rules];
  for (const { rule } of drafts) rules.push(withFreshIds(rule, rules));
  return { ...profile, rules };
}

/** Takes drafts off the list, which closes once it is empty. */
function without(drafts: readonly Draft[]): Reducer {
  return (state) => {
    const next = { ...state, suggestions: state.suggestions?.filter((draft) => !drafts.includes(draft)) };
    return next.suggestions?.length === 0 && topLayer(next)?.kind === "suggestions" ? closeLayer(next) : next;
  };
}

function chosen(state: State, all: boolean): readonly Draft[] {
  const drafts = topLayer(state)?.kind === "suggestions" ? (state.suggestions ?? []) : [];
  const at = Math.min(topLayer(state)?.at ?? 0, drafts.length - 1);
  return all ? drafts : drafts.slice(at, at + 1);
}

function nameOf(drafts: readonly Draft[]): string {
  return drafts.length === 1 ? (drafts[0]?.rule.id ?? "") : counted(drafts.length, "rule");
}

/** Pressed before the drafts have arrived, a key waits for them. */
function onDrafts(all: boolean, act: (drafts: readonly Draft[]) => Reducer): Action {
  return (bench) =>
    bench.after(bench.state.suggestions ? undefined : bench.mining, () =>
      bench.update((state) => (chosen(state, all).length > 0 ? act(chosen(state, all))(state) : state)),
    );
}

export function acceptDrafts(all: boolean): Action {
  return onDrafts(
    all,
    (drafts) => (state) =>
      without(drafts)(commit(withDrafts(currentProfile(state), drafts), `Added ${nameOf(drafts)}`)(state)),
  );
}

export function rejectDrafts(all: boolean): Action {
  return onDrafts(all, (drafts) => (state) => without(drafts)(notify(state, `Rejected ${nameOf(drafts)}`)));
}

export const editDraft: Action = onDrafts(false, (drafts) => (state) => {
  const profile = currentProfile(state);
  const target = { profile, path: [profile.rules.length], afterwards: without(drafts) };
  return openRuleForm(target, withDrafts(profile, drafts).rules.at(-1) ?? {})(state);
});

function itemsFor(state: State): Item[] {
  const most = state.suggestions?.[0]?.tokens ?? 1;
  return (state.suggestions ?? []).map((draft) => {
    const { rule, lines, tokens, example } = draft;
    const profile = withDrafts(currentProfile(state), [draft]);
    return {
      label: `${fit(safe(rule.id), 18)} ${dim(fit(rule.action, 5))}${safe(rule.pattern)}`,
      remark: `${counted(lines, "line").padStart(11)} ${`${number(tokens)} tokens`.padStart(14)} ${accent(bar(tokens / most, 6))}`,
      detail: () => [
        `${dim("Such as")} ${safe(example)}`,
        ...(rule.unless ? [`${dim("Spares")}  ${safe(rule.unless)}`] : []),
      ],
      trial: { profile, id: profile.rules.at(-1)?.id },
    };
  });
}

export const suggestRules: Action = (bench) => {
  const { state } = bench;
  const empty = ({ suggestions }: State): string =>
    suggestions ? "No shape of line is both common and free of facts." : "Mining the output…";
  const items = memoised(itemsFor, (now) => [now.suggestions, now.work]);
  const open = openLayer({ kind: "suggestions", title: "Suggested rules", docked: true, at: 0, items, empty });
  bench.update((now) => open({ ...now, suggestions: undefined, solo: undefined, bypass: false }));
  const about = {
    key: state.source.key,
    pins: pinsOf(state),
    unsavedPins: state.work.pins,
    tokenizer: state.tokenizer,
  };
  const request = { ...previewRequest(state), ...about, profile: currentProfile(state).name };
  const fill = (suggestions: Draft[]): void => bench.update((now) => ({ ...now, suggestions }));
  bench.mining = bench.jobs.ask("drafts", request).then(fill, () => fill([]));
};
