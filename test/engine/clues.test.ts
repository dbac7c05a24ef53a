import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { filterBytes } from "../../src/engine/engine.ts";
import { Looks } from "../../src/engine/layers/looks.ts";
import { leadOf } from "../../src/engine/line.ts";
import { allowsLead, hasNeedle } from "../../src/engine/patterns/clues.ts";
import { cluesOf } from "../../src/engine/patterns/needles.ts";
import { Sieve } from "../../src/engine/patterns/sieve.ts";
import { planWith, text, times, word } from "./support.ts";

const passes = (clues, line) => allowsLead(clues, leadOf(line)) && hasNeedle(clues, line);

test.each([
  ["^git (?:fetch|pull)\\b", "git pull -q", "git push"],
  ["^\\S+\\.pyi?:\\d+", "a.pyi:1", "a.go:1"],
  ["^\\s*(?:\\d+ passing|✔ .+)", "  3 passing", "  3 apples"],
  ["(?i)^make", "MAKE", "bake"],
])("the clues of %s let %j by and stop %j", (source, matching, other) => {
  expect([matching, other].map((line) => passes(cluesOf([source]), line))).toEqual([true, false]);
});

test("no text passes the clues of no pattern", () => {
  expect(["", "a", "\t"].filter((line) => passes(cluesOf([]), line))).toEqual([]);
});

test("nested repeats are not spelt out", () => {
  const clues = cluesOf([`${"(?:".repeat(30)}ab${"){8}".repeat(30)}`]);
  expect(clues.split("\t").slice(1)).toEqual(["ab".repeat(8)]);
});

test("clues never hide a match", async () => {
  const repeat = fc.constantFrom("", "", "", "?", "*", "+", "{2}", "{2,}", "{0}", "??");
  const { source } = fc.letrec((tie) => ({
    atom: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom("a", "b", "a", "b", "B", " ", "\\t", "\\w", "[ab]", "[^b]", "[a-c]", "😀"),
      fc.tuple(fc.constantFrom("(", "(?:", "(?i:"), tie("source")).map(([start, inner]) => `${start}${inner})`),
    ),
    element: fc.oneof(
      { weight: 6, arbitrary: fc.tuple(tie("atom"), repeat).map((parts) => parts.join("")) },
      fc.constantFrom("^", "$", "\\b", "(?=a)", "(?!b)", "(?<=a)"),
    ),
    source: fc
      .array(fc.array(tie("element"), { maxLength: 4 }), { minLength: 1, maxLength: 2 })
      .map((ways) => ways.map((way) => way.join("")).join("|")),
  }));
  const line = fc.string({ unit: fc.constantFrom("a", "a", "b", "b", "A", "B", " ", "\t", "😀"), maxLength: 7 });
  const property = fc.property(source, fc.array(line, { minLength: 20, maxLength: 20 }), (pattern, lines) => {
    const clues = cluesOf([pattern]);
    const native = new RegExp(pattern, pattern.includes("😀") ? "u" : "");
    const sieve = new Sieve([clues]);
    expect(lines.filter((one) => native.test(one) && !(passes(clues, one) && sieve.sift(one)))).toEqual([]);
  });
  await fc.assert(property, { seed: 20270108, numRuns: 1500 });
});

test.each([0, 19, 20, 21, 600])("a tool is found by its look after %i lines of its lead", (count) => {
  const output = text(
    times(count, (n) => `C${word(n)}`),
    "Changes to be committed:",
  );
  expect(filterBytes(Buffer.from(output), planWith([], { detect: true })).profiles).toEqual(["git-status"]);
});

test("of more profiles than a sieve has bits, the first with the look is found first", () => {
  const candidates = times(70, (n) => {
    const output = [`^tool (?:${word(n)}|any${n % 35}) `];
    return { name: `p${n}`, match: { output }, lookClues: cluesOf(output) };
  });
  const looks = new Looks(candidates, () => false);
  const found = (line) => looks.find(line, leadOf(line))?.name;
  expect(times(70, (n) => found(`tool ${word(n)} ran`))).toEqual(times(70, (n) => `p${n}`));
  expect(times(35, (n) => found(`tool any${n} ran`))).toEqual(times(35, (n) => `p${n}`));
});
