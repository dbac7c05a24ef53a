import { diffWordsWithSpace } from "diff";
import { squeeze } from "../../samples/check.ts";
import { beneathPrefixes } from "../../suggest/prefixes.ts";
import { resultAt } from "../preview/pages.ts";
import { seenLine } from "../preview/raw-text.ts";
import { cursorLine, LINE_LIMIT } from "./rows.ts";
import { notify, type Pins, type Reducer, type State } from "./state.ts";
import { pinsOf, rulesAt, withWork } from "./work.ts";

export const PIN_NAMES = { mustStay: "must stay", mustGo: "must go" };

function holds(line: string, pin: string): boolean {
  return line.includes(squeeze(pin));
}

const LARGEST_EDIT = 200;

/** What pinning a line records: of a rewritten one, the longest part that is both in the line and in the output. */
export function pinText(state: State, line: number): string {
  const text = squeeze(beneathPrefixes(seenLine(state.source.text, line, LINE_LIMIT), rulesAt(state, line))).trim();
  const result = resultAt(state.pages, line);
  if (result?.cause.verdict !== "rewritten") return text;
  const output = squeeze(result.output).trim();
  const changes = output.includes(text) ? [] : diffWordsWithSpace(text, output, { maxEditLength: LARGEST_EDIT });
  const shared = (changes ?? []).filter(({ added, removed, value }) => !added && !removed && /[\p{L}\d]/u.test(value));
  return shared.map(({ value }) => value.trim()).sort((a, b) => b.length - a.length)[0] ?? text;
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
    const text = pinText(state, number);
    if (text === "") return notify(state, "A blank line cannot be pinned");
    const before = pinsOf(state);
    const unpin = pinOn(before, line) === kind;
    const listed = (of: keyof Pins): string[] | undefined => {
      const texts = (before[of] ?? []).filter((pin) => !holds(line, pin)).concat(of === kind && !unpin ? [text] : []);
      return texts.length > 0 ? texts : undefined;
    };
    const after = { mustStay: listed("mustStay"), mustGo: listed("mustGo") };
    const { [state.source.key]: _, ...others } = state.work.pins;
    const saved = Bun.deepEquals(after, pinsOf({ ...state, work: { ...state.work, pins: {} } }));
    const change = unpin ? `Unpinned line ${number + 1}` : `Line ${number + 1} ${PIN_NAMES[kind]}`;
    return withWork(state, { ...state.work, pins: saved ? others : { ...others, [state.source.key]: after }, change });
  };
}
