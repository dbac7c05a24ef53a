import { squeeze } from "../../samples/check.ts";
import { seenLine } from "../preview/raw-text.ts";
import { cursorLine, LINE_LIMIT } from "./rows.ts";
import { notify, type Pins, type Reducer } from "./state.ts";
import { pinsOf, withWork } from "./work.ts";

export const PIN_NAMES = { mustStay: "must stay", mustGo: "must go" };

function holds(line: string, pin: string): boolean {
  return line.includes(squeeze(pin));
}

/** What pinning a line records. */
export function pinText(seen: string): string {
  return squeeze(seen).trim();
}

/** The kind of pin that a line is under, if any. */
export function pinOn(pins: Pins, seen: string): keyof Pins | undefined {
  if (!pins.mustStay?.length && !pins.mustGo?.length) return undefined;
  const line = squeeze(seen);
  return (["mustStay", "mustGo"] as const).find((kind) => pins[kind]?.some((pin) => holds(line, pin)));
}

/** Pins the cursor's line, or unpins it if it has that pin. */
export function togglePin(kind: keyof Pins): Reducer {
  return (state) => {
    const number = cursorLine(state);
    const line = squeeze(seenLine(state.source.text, number, LINE_LIMIT));
    if (line.trim() === "") return notify(state, "A blank line cannot be pinned");
    const before = pinsOf(state);
    const unpin = pinOn(before, line) === kind;
    const listed = (of: keyof Pins): string[] | undefined => {
      const texts = (before[of] ?? [])
        .filter((pin) => !holds(line, pin))
        .concat(of === kind && !unpin ? [pinText(line)] : []);
      return texts.length > 0 ? texts : undefined;
    };
    const after = { mustStay: listed("mustStay"), mustGo: listed("mustGo") };
    const { [state.source.key]: _, ...others } = state.work.pins;
    const saved = Bun.deepEquals(after, pinsOf({ ...state, work: { ...state.work, pins: {} } }));
    const change = unpin ? `Unpinned line ${number + 1}` : `Line ${number + 1} ${PIN_NAMES[kind]}`;
    return withWork(state, { ...state.work, pins: saved ? others : { ...others, [state.source.key]: after }, change });
  };
}
