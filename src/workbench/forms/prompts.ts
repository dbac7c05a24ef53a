import { FRAGMENTS } from "../../suggest/generalise.ts";
import { reduce } from "../bench.ts";
import { fit } from "../paint/cells.ts";
import { dim } from "../paint/theme.ts";
import { editField, type Form, showFaults, textField, valuesOf } from "../state/form.ts";
import { closeLayer, isList, openLayer } from "../state/layers.ts";
import { jumpTo } from "../state/moves.ts";
import type { Reducer, State } from "../state/state.ts";
import { insert } from "../state/text-field.ts";

/** A form of one field that acts on every change, and acts on empty text when it is cancelled. */
function livePrompt(title: string, help: string, apply: (state: State, text: string) => State): Form {
  return {
    kind: "form",
    title,
    fields: [textField("text", "", help)],
    at: 0,
    changed: (state, form) => apply(state, valuesOf(form).text ?? ""),
    cancelled: (state) => apply(state, ""),
    submit: (bench) => bench.update(closeLayer),
  };
}

export const openSearch: Reducer = (state) => {
  const from = state.view;
  const apply = (now: State, query: string): State => ({ ...now, view: from, search: { query, seeking: true } });
  return openLayer(livePrompt("Search", "Literal text, on either side. A capital makes case matter.", apply))(state);
};

export const openFilter: Reducer = (state) => {
  const depth = state.layers.length - 1;
  const apply = (now: State, filter: string): State => {
    const list = now.layers[depth];
    return isList(list) ? { ...now, layers: now.layers.with(depth, { ...list, filter, at: 0 }) } : now;
  };
  return openLayer(livePrompt("Filter", "Shows only the items that hold this text", apply))(state);
};

export const openGoTo: Reducer = openLayer({
  kind: "form",
  title: "Go to line",
  fields: [textField("line", "", "A raw line's number")],
  at: 0,
  submit(bench, form) {
    const line = valuesOf(form).line?.trim() ?? "";
    if (!/^\d+$/.test(line)) return bench.update(showFaults([{ field: "line", cause: "expected a number" }]));
    bench.update((state) => jumpTo(Number(line) - 1)(closeLayer(state)));
  },
});

export const openFragments: Reducer = openLayer({
  kind: "list",
  title: "Insert a ready pattern",
  docked: true,
  at: 0,
  empty: () => "",
  items: () =>
    Object.entries(FRAGMENTS).map(([name, pattern]) => ({
      label: fit(name, 12) + dim(pattern),
      open: reduce((state) => editField(insert(pattern))(closeLayer(state))),
    })),
});
