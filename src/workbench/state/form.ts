import type { Fault } from "../../platform/documents.ts";
import type { Bench } from "../bench.ts";
import type { Slot } from "../forms/schema-fields.ts";
import { type Trial, topLayer, withTop } from "./layers.ts";
import type { Reducer, State } from "./state.ts";
import { type Edit, type Typed, typedAtEnd } from "./text-field.ts";

export interface Field {
  name: string;
  help: string;
  typed: Typed;
  /** The only values it takes; such a field is stepped through, not typed in. */
  choices?: readonly string[];
  /** Its value while nothing is typed. */
  placeholder?: string;
  /** It holds a regular expression, whose matches are shown in the panes. */
  pattern?: boolean;
  slot?: Slot;
}

export interface Form {
  kind: "form";
  title: string;
  /** A form always stands beneath the panes. */
  docked?: never;
  fields: Field[];
  at: number;
  faults?: Fault[];
  /** Styled rows beneath the fields. */
  remarks?: string[];
  /** The last valid state of the profile it edits. */
  trial?: Trial;
  /** Follows every change to a field. */
  changed?(state: State, form: Form): State;
  cancelled?: Reducer;
  /** Closes the form if it succeeds. What it throws is shown, and the form stays. */
  submit(bench: Bench, form: Form): void | Promise<void>;
}

export function textField(name: string, text: string, help: string, placeholder?: string): Field {
  return { name, help, typed: typedAtEnd(text), placeholder };
}

export function choiceField(name: string, choices: readonly string[], chosen: string, help: string): Field {
  return { ...textField(name, chosen, help), choices };
}

export function textOf({ typed, placeholder = "" }: Field): string {
  return typed.before + typed.after || placeholder;
}

export function valuesOf({ fields }: Form): Record<string, string> {
  return Object.fromEntries(fields.map((field) => [field.name, textOf(field)]));
}

export function topForm(state: State): Form | undefined {
  const layer = topLayer(state);
  return layer?.kind === "form" ? layer : undefined;
}

export function focusedField(state: State): Field | undefined {
  const form = topForm(state);
  return form?.fields[form.at];
}

export function isTyping(state: State): boolean {
  const field = focusedField(state);
  return field !== undefined && !field.choices;
}

function withTyped(state: State, typed: Typed): State {
  const form = topForm(state);
  const field = focusedField(state);
  if (!form || !field) return state;
  const edited = { ...form, fields: form.fields.with(form.at, { ...field, typed }) };
  if (typed.before + typed.after === field.typed.before + field.typed.after) return withTop(state, edited);
  const next = withTop(state, { ...edited, faults: [] });
  return form.changed?.(next, topForm(next) as Form) ?? next;
}

export function editField(edit: Edit): Reducer {
  return (state) => (isTyping(state) ? withTyped(state, edit((focusedField(state) as Field).typed)) : state);
}

/** Steps to the next choice, or to the next that starts with `letter`. */
export function stepChoice(step: 1 | -1, letter = ""): Reducer {
  return (state) => {
    const field = focusedField(state);
    if (!field?.choices) return state;
    const ordered = step > 0 ? field.choices : field.choices.toReversed();
    const at = ordered.indexOf(textOf(field));
    const next = [...ordered.slice(at + 1), ...ordered].find((choice) => choice.startsWith(letter));
    return next === undefined ? state : withTyped(state, typedAtEnd(next));
  };
}

export function stepField(step: 1 | -1): Reducer {
  return (state) => {
    const form = topForm(state);
    return form ? withTop(state, { ...form, at: (form.at + step + form.fields.length) % form.fields.length }) : state;
  };
}

/** Shows faults and goes to the first field that has one. */
export function showFaults(faults: Fault[]): Reducer {
  return (state) => {
    const form = topForm(state);
    if (!form) return state;
    const at = form.fields.findIndex(({ name }) => faults.some(({ field }) => field === name));
    return withTop(state, { ...form, faults, at: at < 0 ? form.at : at });
  };
}
