import { createEngine, filterBytes } from "../../src/engine/engine.ts";
import { lineReports, textOf } from "../../src/engine/events.ts";
import { DEFAULT_SETTINGS } from "../../src/engine/settings.ts";
import { builtInEntries } from "../../src/profiles/built-in.ts";
import { checkProfile } from "../../src/profiles/parse.ts";

export const RUN = "0000abcd";

/** A plan with one profile named `t`, whose rules are numbered where they have no id. */
export function planWith(rules = [], { settings = {}, bare = false, detect = false, ...fields } = {}) {
  const numbered = rules.map((rule, index) => ({ id: `r${index}`, ...rule }));
  const profile = checkProfile({ version: 1, name: "t", rules: numbered, ...fields }, "test");
  const candidates = detect ? builtInEntries().filter(({ match }) => match?.output) : [];
  const chosen = rules.length > 0 || fields.content ? [profile] : [];
  return { chosen, candidates, settings: { ...DEFAULT_SETTINGS, ...settings }, bare };
}

export function text(...lines) {
  return `${lines.flat().join("\n")}\n`;
}

export function times(count, make) {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** A distinct made-up word for each number. */
export function word(number) {
  const letters = [...((number + 1) * 2654435761).toString(26)].map((digit) => 97 + Number.parseInt(digit, 26));
  return String.fromCharCode(...letters.slice(-7));
}

export function filter(input, rules = [], { exit = 0, ...options } = {}) {
  const result = filterBytes(Buffer.from(input), planWith(rules, options), { exit, run: RUN });
  return { ...result, lines: result.output.split("\n").slice(0, -1), reports: lineReports(result.events) };
}

/** The lines that rules alone leave. */
export function bare(input, rules) {
  return filter(input, rules, { bare: true }).lines;
}

/** Feeds bytes in chunks of the given sizes, over and over, with a `tick` after each if asked. */
export function filterInChunks(bytes, plan, sizes, { exit = 0, ticks = false } = {}) {
  const engine = createEngine(plan);
  const batches = [];
  for (let at = 0, turn = 0; at < bytes.length; turn++) {
    const size = sizes[turn % sizes.length];
    batches.push(engine.write(bytes.subarray(at, at + size)), ticks ? engine.pause("tick") : []);
    at += size;
  }
  const events = [...batches, engine.end({ exit, run: RUN })].flat();
  return { events, output: textOf(events) };
}

export function countRawLines(bytes) {
  return bytes.filter((byte) => byte === 10).length + (bytes.length > 0 && bytes.at(-1) !== 10 ? 1 : 0);
}
