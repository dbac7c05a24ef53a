import { type Action, reduce } from "../bench.ts";
import { showHelp } from "../screens/help.ts";
import { isList, isPager, topLayer } from "../state/layers.ts";
import { layoutOf } from "../state/layout.ts";
import { moveRuleCursor } from "../state/ledger.ts";
import { layerRows, moveInLayer } from "../state/lists.ts";
import { moveCursor, THE_END } from "../state/moves.ts";
import { type Reducer, type State, withView } from "../state/state.ts";
import { suspend } from "../tasks/handover.ts";
import { quit } from "../tasks/quit.ts";
import { stopCommand } from "../tasks/run.ts";
import { type Binding, binderFor, LAST_HINT, type Scope } from "./binding.ts";
import { LAYER_BINDINGS } from "./layers.ts";
import { MAIN_BINDINGS } from "./main.ts";
import { PANE_BINDINGS } from "./panes.ts";

/** Moves whatever has the focus by `rows`; an infinite number goes to its start or end. */
export function move(rows: number, scroll = false): Reducer {
  return (state) => {
    if (topLayer(state)) return moveInLayer(rows)(state);
    if (state.focus === "rules") return moveRuleCursor(rows)(state);
    if (Number.isFinite(rows)) return moveCursor(rows, scroll)(state);
    return withView(
      state,
      rows < 0 ? { cursor: { line: 0, part: 0 }, row: 0 } : { cursor: THE_END, row: THE_END.line },
    );
  };
}

function page(pages: number): Action {
  return reduce((state) => {
    const layer = topLayer(state);
    const rows = isList(layer) || isPager(layer) ? layerRows(state, layer) : layoutOf(state).paneRows;
    return move(Math.sign(pages) * Math.max(1, Math.floor(Math.abs(pages) * rows)), true)(state);
  });
}

const help = reduce((state) => showHelp(BINDINGS, activeScopes(state))(state));
const moving = binderFor("moving");
const everywhere = binderFor("everywhere");

/** Every key of the workbench. */
export const BINDINGS: readonly Binding[] = [
  ...PANE_BINDINGS,
  ...MAIN_BINDINGS,
  moving("j down", "Down", reduce(move(1))),
  moving("k up", "Up", reduce(move(-1))),
  moving("ctrl+d", "Half a page down", page(0.5)),
  moving("ctrl+u", "Half a page up", page(-0.5)),
  moving("pagedown ctrl+f", "A page down", page(1)),
  moving("pageup ctrl+b", "A page up", page(-1)),
  moving("g home", "To the start", reduce(move(Number.NEGATIVE_INFINITY))),
  moving("G end", "To the end, and follow a running command", reduce(move(Number.POSITIVE_INFINITY))),
  moving("?", "List the keys", help, {
    hint: "help",
    rank: LAST_HINT,
    blocked: (state) => (topLayer(state)?.title === "Keys" ? "These are the keys" : undefined),
  }),
  ...LAYER_BINDINGS,
  everywhere("ctrl+c", "Stop the running command; again, kill it", stopCommand, {
    hint: "stop",
    rank: -9,
    blocked: ({ source }) => (source.running ? undefined : "No command is running"),
  }),
  everywhere("ctrl+c", "Quit, if no command is running", quit),
  everywhere("ctrl+z", "Suspend to the shell", suspend, {
    blocked: () => (process.platform === "win32" ? "Windows cannot suspend" : undefined),
  }),
];

/** Nearest first, which is the order in which they are offered a key. */
function activeScopes(state: State): Scope[] {
  const kind = topLayer(state)?.kind;
  if (!kind) return [state.focus, "main", "moving", "everywhere"];
  const own: Scope[] = kind === "form" ? [kind] : kind === "tests" ? [kind, "list", "moving"] : [kind, "moving"];
  return [...own, "layer", "everywhere"];
}

export function activeBindings(state: State): Binding[] {
  return activeScopes(state).flatMap((scope) => BINDINGS.filter((binding) => binding.scope === scope));
}
