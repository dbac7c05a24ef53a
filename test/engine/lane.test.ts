import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { filterBytes } from "../../src/engine/engine.ts";
import { lineReports } from "../../src/engine/events.ts";
import { Lanes } from "../../src/engine/lane.ts";
import { Looks } from "../../src/engine/layers/looks.ts";
import { Line } from "../../src/engine/line.ts";
import { filterInChunks, planWith, RUN, text, times, word } from "./support.ts";

const noise = (n) => `test ${word(n)}::case_${n} ... ok`;
const info = (n) => `[INFO] copied ${word(n)}`;

test("a run of like lines goes by as one, up to the line before one that differs", () => {
  const { chosen } = planWith([
    { action: "keep", pattern: "\\sspecial\\s" },
    { action: "drop", pattern: "^test [^!]+ ok$" },
  ]);
  const model = new Line(1, noise(0), noise(0));
  model.settle("dropped", { name: "t/r1" });
  const input = text(times(50, noise), "test special ... ok", times(50, noise));
  expect(new Lanes(chosen, new Looks([], () => false)).merge(model, input, 0)).toMatchObject({
    from: 2,
    span: 49,
    text: noise(48),
  });
});

const RULES = [
  { action: "drop", pattern: "^test .* ok$" },
  { action: "fold", pattern: "^\\[INFO\\]\\s", unless: "zz" },
  { action: "keep", pattern: "case_77\\b" },
  { action: "once", pattern: "^(test|\\[INFO\\]) ", key: "$1" },
  { action: "replace", pattern: "case_1\\d ", with: "" },
  { action: "heading", pattern: "^BEGIN" },
  { action: "drop", pattern: "^test", next: "^END" },
  { action: "drop", pattern: "^END", previous: "0 \\.\\.\\. ok$" },
  { action: "section", start: "^BEGIN", while: "^(?:test|\\[INFO\\] copied [a-y])", rest: "keep" },
  { action: "section", start: "^BEGIN", end: "_99 ", rules: [{ id: "inner", action: "fold", pattern: "" }] },
];
const ODD_LINES = [
  "BEGIN",
  "END",
  "",
  "error: why:",
  "[INFO] build failed",
  "  see a.py:3",
  "\x1b[50Aover",
  "x".repeat(70_000),
];

/** Checks that chunks of this size give the text and verdicts of the whole, and returns that text. */
function sameInChunks(bytes, plan, size, exit) {
  const whole = filterBytes(bytes, plan, { exit, run: RUN });
  const slowly = filterInChunks(bytes, plan, [size], { exit });
  expect(whole.output).toBe(slowly.output);
  expect(Bun.deepEquals(lineReports(whole.events), lineReports(slowly.events))).toBe(true);
  return whole.output;
}

test("the lane changes neither text nor verdicts", async () => {
  const run = fc
    .tuple(fc.constantFrom(noise, info), fc.constantFrom(3, 120, 700, 2600))
    .map(([make, count]) => times(count, make));
  const stretches = fc.array(fc.tuple(run, fc.subarray(ODD_LINES, { maxLength: 2 })), { minLength: 4, maxLength: 8 });
  const property = fc.property(
    stretches,
    fc.shuffledSubarray(RULES, { minLength: 2, maxLength: 6 }),
    (parts, rules) => {
      const [bytes, plan] = [Buffer.from(text(parts.flat(2))), planWith(rules, { detect: true })];
      // Chunks this small are never handed over unsplit.
      sameInChunks(bytes, plan, 4000, 1);
    },
  );
  await fc.assert(property, {
    seed: 20270102,
    numRuns: Number(process.env.WINNOW_TEST_RUNS ?? 60),
    endOnFailure: true,
  });
});

test("joining the bulk of a fold changes neither text nor verdicts", async () => {
  const kinds = [(n) => `copied ${word(n)} in ${n % 90}ms`, (n) => `  checked ${n * 7} of ${word(n)} rows`];
  const run = fc
    .tuple(fc.constantFrom(...kinds), fc.constantFrom(2, 17, 81, 600))
    .map(([make, count]) => times(count, make));
  const stretches = fc.array(fc.tuple(run, fc.subarray(ODD_LINES, { maxLength: 2 })), { minLength: 6, maxLength: 10 });
  const property = fc.property(stretches, fc.nat(1), (parts, exit) => {
    const [bytes, plan] = [Buffer.from(text(times(400, kinds[0]), parts.flat(2))), planWith([], { detect: true })];
    // Chunks this small hold too few lines to be joined.
    expect(sameInChunks(bytes, plan, 200, exit)).toContain(" similar lines]");
  });
  await fc.assert(property, {
    seed: 20270108,
    numRuns: Number(process.env.WINNOW_TEST_RUNS ?? 60),
    endOnFailure: true,
  });
});
