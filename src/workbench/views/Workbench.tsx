import { Box, useApp, useInput, usePaste, useWindowSize } from "ink";
import { type ReactNode, useEffect, useLayoutEffect, useSyncExternalStore } from "react";
import type { Bench } from "../bench.ts";
import { clip } from "../paint/cells.ts";
import { isList, isPager, type Layer, topLayer } from "../state/layers.ts";
import { layoutOf, tooSmall } from "../state/layout.ts";
import type { State } from "../state/state.ts";
import type { Keyboard } from "../terminal/keyboard.ts";
import { Footer } from "./Footer.tsx";
import { FormView } from "./FormView.tsx";
import { Header } from "./Header.tsx";
import { Ledger } from "./Ledger.tsx";
import { ListView, PagerView } from "./ListView.tsx";
import { Panes } from "./Panes.tsx";
import { Rows } from "./Rows.tsx";

function LayerView({ state, layer, keyboard }: { state: State; layer: Layer; keyboard: Keyboard }): ReactNode {
  if (isList(layer)) return <ListView state={state} list={layer} />;
  if (isPager(layer)) return <PagerView state={state} pager={layer} />;
  return <FormView state={state} form={layer} height={layoutOf(state).dock} keyboard={keyboard} />;
}

function Body({ state, keyboard }: { state: State; keyboard: Keyboard }): ReactNode {
  const layout = layoutOf(state);
  const layer = topLayer(state);
  if (layer && layer.kind !== "form" && !layer.docked)
    return <LayerView state={state} layer={layer} keyboard={keyboard} />;
  const beneath = state.layers.at(-2);
  const filtered = layer && isList(beneath) && !beneath.docked;
  return (
    <>
      <Box height={layout.paneRows + 1} overflowY={filtered ? "hidden" : undefined}>
        {filtered ? <ListView state={state} list={beneath} /> : <Panes state={state} layout={layout} />}
        {!filtered && layout.sidebar > 0 && (
          <Ledger state={state} width={layout.sidebar} height={layout.paneRows + 1} beside />
        )}
      </Box>
      {layer && <LayerView state={state} layer={layer} keyboard={keyboard} />}
      {!layer && layout.dock > 0 && <Ledger state={state} width={state.size.columns} height={layout.dock} />}
    </>
  );
}

export interface WorkbenchProps {
  bench: Bench;
  keyboard: Keyboard;
  /** Is given Ink's way of handing the terminal over. */
  onMount(suspendTerminal: ReturnType<typeof useApp>["suspendTerminal"]): void;
}

export function Workbench({ bench, keyboard, onMount }: WorkbenchProps): ReactNode {
  const drawn = useSyncExternalStore(bench.subscribe, () => bench.drawn);
  const { columns, rows } = useWindowSize();
  const { suspendTerminal } = useApp();
  useInput((input, key) => keyboard.input(input, key));
  usePaste((text) => keyboard.paste(text));
  useEffect(() => onMount(suspendTerminal), [onMount, suspendTerminal]);
  useLayoutEffect(() => bench.update((state) => ({ ...state, size: { columns, rows } })), [bench, columns, rows]);
  const state = { ...drawn, size: { columns, rows } };
  if (tooSmall(state)) return <Rows rows={[clip("The workbench needs 40 by 12 cells.", columns)]} />;
  return (
    <Box flexDirection="column" width={columns} height={rows - 1}>
      <Header state={state} />
      <Body state={state} keyboard={keyboard} />
      <Footer state={state} />
    </Box>
  );
}
