import type { Profile } from "../../profiles/schema.ts";
import type { Action } from "../bench.ts";
import type { Form } from "./form.ts";
import type { Reducer, State } from "./state.ts";

/** A profile that is previewed but not yet part of the work, and the rule being tried in it. */
export interface Trial {
  profile: Profile;
  id?: string;
}

/** Labels, remarks and details are styled already, so foreign text in them has been through `safe`. */
export interface Item {
  label: string;
  remark?: string;
  /** Shown beneath the list while the item is selected. */
  detail?(): string[];
  trial?: Trial;
  open?: Action;
}

export interface List {
  kind: "list" | "suggestions" | "tests";
  title: string;
  /** It stands beneath the panes instead of covering them. */
  docked?: boolean;
  at: number;
  /** Only items that hold this text are shown. */
  filter?: string;
  items(state: State): Item[];
  /** What to say while there are no items. */
  empty(state: State): string;
  /** Rows above the items. */
  preface?: string[];
}

export interface Pager {
  kind: "pager" | "review" | "quit";
  title: string;
  docked?: boolean;
  /** The first row shown. */
  at: number;
  lines(state: State): string[];
  /** What `y` copies. */
  text?: string;
  /** In a review, the samples that were skipped or rejected. */
  passedOver?: readonly string[];
}

/** What is open over the panes. Esc closes the top one. */
export type Layer = Form | List | Pager;

export function topLayer(state: State): Layer | undefined {
  return state.layers.at(-1);
}

export function openLayer(layer: Layer): Reducer {
  return (state) => ({ ...state, layers: [...state.layers, layer] });
}

export const closeLayer: Reducer = (state) => ({ ...state, layers: state.layers.slice(0, -1) });

export function withTop(state: State, layer: Layer): State {
  return { ...state, layers: state.layers.with(-1, layer) };
}

export function isList(layer: Layer | undefined): layer is List {
  return layer !== undefined && "items" in layer;
}

export function isPager(layer: Layer | undefined): layer is Pager {
  return layer !== undefined && "lines" in layer;
}

export function itemsOf(state: State, list: List): Item[] {
  const wanted = list.filter?.toLowerCase();
  const items = list.items(state);
  return wanted
    ? items.filter(({ label, remark }) =>
        Bun.stripANSI(`${label} ${remark ?? ""}`)
          .toLowerCase()
          .includes(wanted),
      )
    : items;
}

export function selectedItem(state: State, layer = topLayer(state)): Item | undefined {
  const items = isList(layer) ? itemsOf(state, layer) : [];
  return items[Math.min(layer?.at ?? 0, items.length - 1)];
}

export function trialOf(state: State): Trial | undefined {
  for (const layer of state.layers.toReversed()) {
    const trial =
      layer.kind === "form"
        ? layer.trial
        : layer.kind === "suggestions"
          ? selectedItem(state, layer)?.trial
          : undefined;
    if (trial) return trial;
  }
  return undefined;
}
