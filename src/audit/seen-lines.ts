import type { Line } from "../engine/line.ts";
import { Terminal } from "../engine/terminal/terminal.ts";

const SLICE = 64 * 1024;

/** What a person would have seen of each raw line; undefined for one that a redraw erased. */
export function seenLines(bytes: Uint8Array): (string | undefined)[] {
  const terminal = new Terminal(false);
  const texts: (string | undefined)[] = [];
  const take = (lines: Line[]): void => {
    for (const { from, span, seen, continues } of lines) {
      if (span === 0 && texts.length > 0) texts.push((texts.pop() ?? "") + (continues ? "" : " ") + seen);
      else {
        while (texts.length < from - 1) texts.push(undefined);
        texts.push(seen);
      }
    }
  };
  for (let at = 0; at < bytes.length; at += SLICE) take(terminal.write(bytes.subarray(at, at + SLICE)));
  take(terminal.end());
  while (texts.length < terminal.rawLines) texts.push(undefined);
  return texts;
}
