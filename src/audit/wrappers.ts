/** Takes off what a CI service, a task runner or a JSON stream put around a tool's own line. */
import type { Lines } from "./surroundings.ts";

/** A CI service's time, with or without a job and a step before it. */
const STAMP = /^(?:[^\t]{1,200}\t[^\t]{1,200}\t)?\ufeff?\d{4}-\d\d-\d\dT[\d:.]+Z /;
/** A workspace and its script, a container, the side of a box, or a process id. */
const PREFIX =
  /^(?:[\w.@-]+\/[\w.@/-]+ [a-z][a-z:-]{2,30}: |[\w@/-]+:(?:test|build|lint)[\w:-]*: |[\w.-]+-\d+ +\| |│ |==\d+== )/;
/** An escape that was stored as the two characters `^[`. */
const SPELLED_ESCAPE = /\^\[\[[\d;]*[mK]/g;
const TEST_EVENT = /^\{"(?:Time":"[^"]*","Action|Action|ImportPath)":"/;

export function withoutSpelledEscapes(text: string): string {
  return text.includes("^[[") ? text.replace(SPELLED_ESCAPE, "") : text;
}

/** An event of `go test -json` as `go test -v` prints it. */
function printed(event: string): string {
  try {
    const { Action, Output, Test, Package } = JSON.parse(event) as Record<string, string | undefined>;
    if (Output !== undefined) return Output.trimEnd();
    if (Action !== "fail") return "";
    return Test ? `--- FAIL: ${Test}` : `FAIL\t${Package}`;
  } catch {
    return event;
  }
}

export function unwrapped(text: string): string {
  return TEST_EVENT.test(text) ? printed(text) : withoutSpelledEscapes(text).replace(STAMP, "").replace(PREFIX, "");
}

/** A line's neighbours are read again and again, so the latest are remembered. */
const REMEMBERED = 64;

export function unwrappedLines(lines: Lines): Lines {
  const indexes = new Int32Array(REMEMBERED).fill(-1);
  const texts = new Array<string>(REMEMBERED).fill("");
  return {
    length: lines.length,
    at(index): string {
      if (index < 0 || index >= lines.length) return "";
      const slot = index % REMEMBERED;
      if (indexes[slot] !== index) texts[slot] = unwrapped(lines.at(index));
      indexes[slot] = index;
      return texts[slot] as string;
    },
  };
}
