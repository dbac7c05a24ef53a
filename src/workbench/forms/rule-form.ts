import { type LineEvent, rulesOf } from "../../engine/events.ts";
import { type Fault, faultsIn } from "../../platform/documents.ts";
import { actionSchemas, flattenRules, type Profile, type Rule, ruleSchema } from "../../profiles/schema.ts";
import { patternFromLine } from "../../suggest/generalise.ts";
import { freshName, idFor } from "../../suggest/names.ts";
import { beneathPrefixes } from "../../suggest/prefixes.ts";
import { resultAt } from "../preview/pages.ts";
import { lineCount, seenLine } from "../preview/raw-text.ts";
import { choiceField, type Field, type Form, showFaults, textOf, valuesOf } from "../state/form.ts";
import { closeLayer, openLayer, withTop } from "../state/layers.ts";
import { selectedEntry, selectRule } from "../state/ledger.ts";
import { cursorLine } from "../state/rows.ts";
import { beside, childrenOf, type RulePath, spliceRules } from "../state/rule-tree.ts";
import { notify, type Reducer, type State } from "../state/state.ts";
import { commit, currentProfile, rulesAt } from "../state/work.ts";
import { descriptionOf, documentOf, fieldsOf } from "./schema-fields.ts";

/** Where the form's rule goes. */
interface Target {
  profile: Profile;
  path: RulePath;
  /** The rule that it takes the place of. */
  replaces?: Rule;
  /** Follows a successful submit. */
  afterwards?: Reducer;
}

const ACTIONS: string[] = actionSchemas.map(({ entries }) => entries.action.literal);
/** The fields that every rule has go last, since they are the least often changed. */
const LAST = ["description", "force", "disabled"];
/** The lines around the cursor that show which words of its line vary. */
const NEIGHBOURS = 300;

function fieldsFor(rule: Partial<Rule>): Field[] {
  const schema = actionSchemas[ACTIONS.indexOf(rule.action ?? "")] ?? actionSchemas[0];
  const action = choiceField("action", ACTIONS, rule.action ?? "", descriptionOf(schema.entries.action));
  const isOptional = (key: unknown): boolean =>
    Object.entries(schema.entries).some(([name, { type }]) => name === key && type === "optional");
  const rank = ({ name, slot }: Field): number =>
    name === "id" ? 1 : LAST.includes(name) ? 3 : isOptional(slot?.path[0]) ? 2 : 0;
  const own = fieldsOf(schema, rule, ["action", "rules"]).sort((a, b) => rank(a) - rank(b));
  return [{ ...action, slot: { path: ["action"], type: "string", optional: false } }, ...own];
}

function otherIds({ profile, path, replaces }: Target): Set<string> {
  const others = replaces ? [...spliceRules(profile.rules, path, 1), ...childrenOf(replaces)] : profile.rules;
  return new Set(flattenRules(others).map(({ id }) => id));
}

function read(target: Target, fields: Field[]): { rule: Rule; faults: Fault[] } {
  const document = documentOf(fields);
  const nested =
    document.action === "section" && target.replaces?.action === "section" ? target.replaces.rules : undefined;
  const rule = { id: document.id, ...document, ...(nested && { rules: nested }) } as Rule;
  const faults = faultsIn(ruleSchema, rule);
  if (otherIds(target).has(rule.id)) faults.push({ field: "id", cause: "another rule has this id" });
  return { rule, faults };
}

function profileWith({ profile, path, replaces }: Target, rule: Rule): Profile {
  return { ...profile, rules: spliceRules(profile.rules, path, replaces ? 1 : 0, rule) };
}

/** A new rule with no pattern yet would take every line, which nobody means. */
function isBlank({ replaces }: Target, rule: Rule): boolean {
  return !replaces && "pattern" in rule && rule.pattern === "" && !("unless" in rule);
}

function submit(target: Target, form: Form): Reducer {
  const { rule, faults } = read(target, form.fields);
  if (isBlank(target, rule)) faults.push({ field: "pattern", cause: "type one; ^ matches every line" });
  if (faults.length > 0) return showFaults(faults);
  if (Bun.deepEquals(rule, target.replaces)) return closeLayer;
  const committed = commit(profileWith(target, rule), `${target.replaces ? "Edited" : "Added"} ${rule.id}`);
  return (state) => {
    const next = selectRule(`${target.profile.name}/${rule.id}`)(committed(closeLayer(state)));
    return target.afterwards?.(next) ?? next;
  };
}

/** `spare` has the fields of actions that were passed through, so that stepping back to one loses nothing typed. */
function formOf(target: Target, given: Field[], spare: Field[], before?: Form): Form {
  const selector = given.find(({ pattern }) => pattern);
  const taken = otherIds(target);
  const id = freshName(idFor(selector ? textOf(selector) : ""), (name) => taken.has(name));
  const fields = given.map((field) => (field.name === "id" ? { ...field, placeholder: id } : field));
  const { rule, faults } = read(target, fields);
  const usable = faults.length === 0 && !isBlank(target, rule);
  return {
    kind: "form",
    title: `${target.replaces ? "Edit rule" : "New rule"} in ${target.profile.name}`,
    fields,
    at: before?.at ?? Math.min(1, fields.length - 1),
    faults,
    trial: usable ? { profile: profileWith(target, rule), id: rule.id } : faults.length > 0 ? before?.trial : undefined,
    changed(state: State, form: Form): State {
      if (form.at !== 0) return withTop(state, formOf(target, form.fields, spare, form));
      const known = [...form.fields, ...spare.filter(({ name }) => !form.fields.some((field) => field.name === name))];
      const carried = fieldsFor({ action: valuesOf(form).action } as Rule).map((field) => {
        const old = known.find(({ name }) => name === field.name) ?? (field.name === "start" ? selector : undefined);
        return old && String(old.choices) === String(field.choices) ? { ...field, typed: old.typed } : field;
      });
      return withTop(state, formOf(target, carried, known, form));
    },
    submit: (bench, form) => bench.update(submit(target, form)),
  };
}

export function openRuleForm(target: Target, rule: Partial<Rule>): Reducer {
  return openLayer(formOf(target, fieldsFor(rule), []));
}

/** After the selected rule, or else last. */
export const addRule: Reducer = (state) => {
  const profile = currentProfile(state);
  const selected = state.focus === "rules" ? selectedEntry(state)?.placed : undefined;
  const path = selected ? beside(selected.path, 1) : [profile.rules.length];
  return openRuleForm({ profile, path }, { action: "drop" })(state);
};

/** First if the profile has a hand in the line, so that the new rule gets to see it; otherwise last. */
function placeFor(state: State, line: number): Target {
  const profile = currentProfile(state);
  const cause = resultAt(state.pages, line)?.cause;
  const claimed = cause && rulesOf(cause as LineEvent).some((rule) => rule.startsWith(`${profile.name}/`));
  return { profile, path: [claimed ? 0 : profile.rules.length] };
}

export const draftRule: Reducer = (state) => {
  const { text } = state.source;
  const line = cursorLine(state);
  const from = Math.max(0, line - NEIGHBOURS);
  const length = Math.min(lineCount(text), line + NEIGHBOURS) - from;
  const touched = rulesAt(state, line);
  const lineAt = (at: number): string => beneathPrefixes(seenLine(text, at, 1000), touched);
  const neighbours = Array.from({ length }, (_, at) => lineAt(from + at));
  const pattern = patternFromLine(lineAt(line), neighbours);
  return openRuleForm(placeFor(state, line), { action: "drop", pattern })(state);
};

/** Edits the selected rule. One of another profile makes that profile the current one first. */
export const editRule: Reducer = (state) => {
  const entry = selectedEntry(state);
  if (!entry) return addRule(state);
  if (entry.placed) {
    const { rule, path } = entry.placed;
    return openRuleForm({ profile: currentProfile(state), path, replaces: rule }, rule)(state);
  }
  const switched = selectRule(entry.name)({ ...state, solo: undefined, editing: entry.name.split("/")[0] });
  const found = selectedEntry(switched);
  if (found?.placed && found.name === entry.name) return editRule(switched);
  return notify(state, `${entry.name} is part of the engine; config.toml has its settings`);
};
