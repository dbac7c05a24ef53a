import type { Action } from "../bench.ts";
import { save } from "../forms/save-form.ts";
import { safe } from "../paint/cells.ts";
import { bold } from "../paint/theme.ts";
import { closeLayer, openLayer } from "../state/layers.ts";
import type { State } from "../state/state.ts";
import { hasUnsavedWork } from "../state/work.ts";

function warning({ work }: State): string[] {
  const pinned = Object.keys(work.pins);
  return [
    ...(work.drafts.length > 0
      ? [`Unsaved rules in ${bold(safe(work.drafts.map(({ name }) => name).join(", ")))}.`]
      : []),
    ...(pinned.length > 0 ? ["Unsaved pins."] : []),
    "If you quit, they return when you next open the workbench here.",
    ...(pinned.some((key) => !key.startsWith("sample:"))
      ? ["Pins on an output that is not a sample are lost with it."]
      : []),
  ];
}

const quitOrAsk: Action = (bench) => {
  if (!hasUnsavedWork(bench.state)) return bench.quit();
  bench.update(openLayer({ kind: "quit", title: "Quit?", docked: true, at: 0, lines: warning }));
};

/** A sample that is being saved gets this long, since a slow rule could hold it up for ever. */
const SAVING_MS = 10_000;

export const quit: Action = (bench) =>
  bench.after(bench.saving && Promise.race([bench.saving, Bun.sleep(SAVING_MS)]), quitOrAsk);

export const saveInstead: Action = (bench) => {
  bench.update(closeLayer);
  return save(bench);
};

export const discardAndQuit: Action = (bench) => {
  bench.update((state) => ({ ...state, layers: [], work: { drafts: [], pins: {}, change: "" } }));
  bench.quit();
};
