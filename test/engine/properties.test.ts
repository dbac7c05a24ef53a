import { describe, expect, test } from "bun:test";
import * as fc from "fast-check";
import { filterBytes } from "../../src/engine/engine.ts";
import { lineReports } from "../../src/engine/events.ts";
import { builtInEntries } from "../../src/profiles/built-in.ts";
import { builtInSamples } from "../../src/samples/built-in.ts";
import { planForSample } from "../../src/samples/check.ts";
import { countRawLines, filterInChunks, planWith, RUN, word } from "./support.ts";

const SEEDED = { seed: 20270102, numRuns: Number(process.env.WINNOW_TEST_RUNS ?? 300) };

const small = fc.nat(12);
const plainLine = fc.oneof(
  small.map((n) => `[INFO] step ${word(n)} of the long and uneventful build`),
  small.map((n) => `Uploading artifact ${word(n)}.tar.gz to the store`),
  small.map((n) => `src/${word(n % 3)}.c:${n}: warning: unused variable 'x' in this function`),
  small.map((n) => `    at run (/app/${n % 2 ? "node_modules/" : ""}lib.js:${n}:1)`),
  small.map((n) => `12:00:0${n % 10} | copied ${n}% in ${n}ms`),
  small.map((n) => `${"  ".repeat(n % 3)}suite ${word(n)}`),
  fc.constantFrom("", "", "error: it broke", "BEGIN", "END", "PASS", "{", "}", '  "a": 1', "日本語 😀 é", "x"),
);
const ESCAPES = ["\r", "\b", "\x1b[31m", "\x1b[K", "\x1b[2K", "\x1b[A", "\x1b[3A", "\x1b[2B", "\x1b[40C", "\x1b[J"];
const MORE_ESCAPES = [
  "\x1b[2J",
  "\x1b[H",
  "\x1b[9;9H",
  "\x1b7",
  "\x1b8",
  "\x1b]0;title\x07",
  "\x1b]8;;",
  "\x1b[",
  "\0",
];
const escapedLine = fc
  .array(fc.oneof(plainLine, fc.constantFrom(...ESCAPES, ...MORE_ESCAPES, "\ufeff")), { maxLength: 4 })
  .map((parts) => parts.join(""));

function outputOf(line) {
  const run = fc.tuple(line, fc.constantFrom(1, 1, 1, 2, 7)).map(([text, count]) => Array(count).fill(text));
  return fc
    .tuple(fc.array(run, { maxLength: 120, size: "max" }), fc.constantFrom("\n", "\r\n"), fc.boolean())
    .map(([runs, ending, ends]) => Buffer.from(runs.flat().join(ending) + (ends ? ending : "")));
}
const textOutput = outputOf(fc.oneof({ arbitrary: plainLine, weight: 4 }, escapedLine));
const anyOutput = fc.oneof({ arbitrary: textOutput, weight: 5 }, fc.uint8Array({ maxLength: 600, size: "max" }));

const RULES = [
  { action: "drop", pattern: "^\\[INFO\\]" },
  { action: "fold", pattern: "^Uploading|^x$" },
  { action: "keep", pattern: "^PASS" },
  { action: "replace", pattern: "step", with: "a very much longer word than that" },
  { action: "once", pattern: "^Uploading" },
  { action: "hint", pattern: "^suite", detail: "^  " },
  { action: "heading", pattern: "^ *suite (?<suite>\\w+)", indented: true },
  { action: "join", pattern: "^error", next: "^ +at" },
  { action: "prefix", pattern: "^[\\d:]+ \\| " },
  { action: "group", pattern: "^(\\S+:\\d+): (warning.*)", key: "$2", item: "$1" },
  { action: "stack", pattern: "^ +at ", library: "node_modules" },
  { action: "json" },
  { action: "section", start: "^BEGIN", end: "^END", rest: "fold" },
  { action: "section", start: "^BEGIN", until: "^END", discard: "^PASS" },
  { action: "drop", pattern: "^suite", unlessNext: "^error" },
  { action: "drop", pattern: "" },
];
const plans = fc
  .tuple(fc.shuffledSubarray(RULES, { maxLength: 6 }), fc.constantFrom(300, 8192), fc.boolean())
  .map(([rules, templatesAfter, detect]) => planWith(rules, { settings: { templatesAfter }, detect }));
const chunkSizes = fc.array(fc.integer({ min: 1, max: 200 }), { minLength: 1, maxLength: 5 });

describe("for any output and rules", () => {
  test("every chunking gives the same text and verdicts", async () => {
    const property = fc.property(anyOutput, plans, chunkSizes, fc.nat(1), (bytes, plan, sizes, exit) => {
      const whole = filterBytes(bytes, plan, { exit, run: RUN });
      const chunked = filterInChunks(bytes, plan, sizes, { exit });
      expect(chunked.output).toBe(whole.output);
      expect(lineReports(chunked.events)).toEqual(lineReports(whole.events));
    });
    await fc.assert(property, SEEDED);
  });

  test("every raw line is accounted for once, in order, even with pauses", async () => {
    const property = fc.property(anyOutput, plans, chunkSizes, fc.boolean(), (bytes, plan, sizes, ticks) => {
      const numbers = lineReports(filterInChunks(bytes, plan, sizes, { ticks }).events).map(({ n }) => n);
      expect(numbers).toEqual(Array.from({ length: countRawLines(bytes) }, (_, index) => index + 1));
    });
    await fc.assert(property, SEEDED);
  });

  test("output never grows, counting a bad byte as its replacement character", async () => {
    const property = fc.property(anyOutput, plans, chunkSizes, fc.boolean(), (bytes, plan, sizes, ticks) => {
      expect(Buffer.byteLength(filterInChunks(bytes, plan, sizes, { ticks, exit: 1 }).output)).toBeLessThanOrEqual(
        Buffer.byteLength(Buffer.from(bytes).toString()),
      );
    });
    await fc.assert(property, SEEDED);
  });

  test("a failure is never lost", async () => {
    const property = fc.property(outputOf(plainLine), plans, (bytes, plan) => {
      expect(filterBytes(bytes, plan).output.includes("error: it broke")).toBe(bytes.includes("error: it broke"));
    });
    await fc.assert(property, SEEDED);
  });
});

test("each built-in sample gives the same text whole and in small chunks", () => {
  const catalog = { entries: builtInEntries(), problems: [], untrusted: [] };
  for (const sample of builtInSamples()) {
    const [plan, exit] = [planForSample(sample, catalog), sample.spec.exit];
    const whole = filterBytes(sample.raw, plan, { exit, run: RUN }).output;
    expect(`${sample.name}\n${filterInChunks(sample.raw, plan, [1, 7, 61], { exit }).output}`).toBe(
      `${sample.name}\n${whole}`,
    );
  }
});
