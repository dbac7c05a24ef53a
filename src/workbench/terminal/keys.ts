import type { Key } from "ink";

/** One key press: a character as itself, anything else by name, such as `enter`, `ctrl+d` or `shift+tab`. */
export interface Press {
  name: string;
  /** What it types, if anything. */
  text?: string;
  /** A terminal sends the same for Alt with a key as for Esc with that key hard on its heels. */
  otherwise?: Press[];
}

const NAMED: [keyof Key, string][] = [
  ["upArrow", "up"],
  ["downArrow", "down"],
  ["leftArrow", "left"],
  ["rightArrow", "right"],
  ["pageUp", "pageup"],
  ["pageDown", "pagedown"],
  ["home", "home"],
  ["end", "end"],
  ["return", "enter"],
  ["escape", "esc"],
  ["tab", "tab"],
  ["backspace", "backspace"],
  ["delete", "delete"],
];

const CHARACTER_NAMES: Record<string, string> = { "\r": "enter", "\n": "enter", "\t": "tab" };

function pressOf(character: string): Press {
  const code = character.charCodeAt(0);
  if (code >= 0x20) return { name: character === " " ? "space" : character, text: character };
  return { name: CHARACTER_NAMES[character] ?? `ctrl+${String.fromCharCode(code + 0x60)}` };
}

/** The presses in one of Ink's input events. Fast typing arrives as one string, Enter and all. */
export function pressesOf(input: string, key: Key): Press[] {
  const named = NAMED.find(([flag]) => key[flag])?.[1];
  if (named === "tab" && key.shift) return [{ name: "shift+tab" }];
  if (key.ctrl) return [{ name: `ctrl+${named ?? input}` }];
  const presses = named ? [{ name: named }] : Array.from(input, pressOf);
  return key.meta ? [{ name: `alt+${named ?? input}`, otherwise: [{ name: "esc" }, ...presses] }] : presses;
}

export interface MouseReport {
  kind: "click" | "wheel-up" | "wheel-down";
  /** Counted from 0. */
  column: number;
  row: number;
}

const BUTTONS: Record<string, MouseReport["kind"]> = { 0: "click", 64: "wheel-up", 65: "wheel-down" };

/** The SGR mouse reports in a chunk of input, which `useInput` drops. */
export function mouseReportsIn(chunk: string): MouseReport[] {
  return [...chunk.matchAll(/\x1b\[<(\d+);(\d+);(\d+)M/g)].flatMap(([, button = "", column, row]) => {
    const kind = BUTTONS[button];
    return kind ? [{ kind, column: Number(column) - 1, row: Number(row) - 1 }] : [];
  });
}
