import { type Binding, keyLabel, SCOPES, type Scope } from "../bindings/binding.ts";
import { fit } from "../paint/cells.ts";
import { accent, bold } from "../paint/theme.ts";
import { GLYPHS } from "../paint/verdicts.ts";
import { openLayer } from "../state/layers.ts";
import type { Reducer } from "../state/state.ts";

/** Every key under the heading of its scope, for the help screen and the manual. */
export function keyList(
  bindings: readonly Binding[],
  first: readonly Scope[] = [],
): [heading: string, rows: [keys: string[], does: string][]][] {
  const scopes = new Set([...first, ...(Object.keys(SCOPES) as Scope[])]);
  return [...scopes].map((scope) => [
    SCOPES[scope],
    bindings.filter((binding) => binding.scope === scope).map(({ keys, does }) => [keys.map(keyLabel), does]),
  ]);
}

/** The keys that work where the user is come first. */
export function showHelp(bindings: readonly Binding[], here: readonly Scope[]): Reducer {
  const row = (left: string, right: string): string => `  ${accent(fit(left, 20))} ${right}`;
  const lines = [
    ...keyList(bindings, here).flatMap(([heading, rows]) => [
      bold(heading),
      ...rows.map(([keys, does]) => row(keys.join(" "), does)),
      "",
    ]),
    bold("The gutter"),
    ...Object.values(GLYPHS).map(([glyph, meaning]) => row(glyph, meaning)),
  ];
  return openLayer({ kind: "pager", title: "Keys", at: 0, lines: () => lines });
}
