import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { isIndented, leadOf } from "../../src/engine/line.ts";
import { Pattern } from "../../src/engine/patterns/pattern.ts";
import { patternFault } from "../../src/engine/patterns/traits.ts";

test.each([
  ".*foo.*bar.*baz",
  "^(a+)+$",
  "^(a|aa)+$",
  "^(\\w+\\s?)*$",
  "^(a*)*b",
  `^${"a?".repeat(40)}a{40}$`,
  "(.*a){12}$",
])("%s finishes on a line built to defeat it", (source) => {
  expect(Pattern.of(source).test(`${source.includes("foo") ? "foobar".repeat(3000) : "a".repeat(16_000)}!`)).toBe(
    false,
  );
});

test.each(["^\\[INFO\\] ", "^\\s*(\\S+) (\\d+) .*$", "^(?:\\w+ )*done$", "timeout"])(
  "%s runs natively on any line",
  (source) => {
    expect(Pattern.of(source).safeLength).toBe(Number.POSITIVE_INFINITY);
  },
);

test("the linear engine gives the same captures and replacements", () => {
  const pattern = Pattern.of("(?i)(?<word>(?:a|aa)+)-(\\d)");
  expect(pattern.safeLength).toBeLessThan(5);
  expect(pattern.exec("x AA-1")).toMatchObject({ index: 2, groups: { word: "AA" } });
  expect(pattern.replace("aa-1, a-2", "$2$<word>$$")).toBe("1aa$, 2a$");
});

test.each(["+", "*", "{8}", "{2,}", "{0,3}"])(
  "groups repeated by %s may nest to the limit, and no further",
  (repeat) => {
    const nested = (depth) => `^${"(?:".repeat(depth)}ab${`)${repeat}`.repeat(depth)}$`;
    expect(patternFault(nested(100))).toBeUndefined();
    expect(Pattern.of(nested(100)).test(`${"ab".repeat(40)}!`)).toBe(false);
    expect(patternFault(nested(101))).toBe("a pattern may nest its groups 100 deep at most");
  },
);

test("a pattern that only backtracking could run, and not in time, is refused", () => {
  expect(patternFault("^(?=a)(a+)+$")).toContain("backtrack");
  expect(patternFault("(")).toContain("invalid pattern");
  expect(patternFault("^(?!x)\\p{L}+")).toBeUndefined();
});

test("passing over a line by its first character never hides a match", async () => {
  const atoms = [
    "a",
    "B",
    " ",
    "\\s",
    "\\S",
    "\\w",
    "[^a]",
    ".",
    "é",
    "(?:a| )",
    "(?:|B)",
    "(?: *a)",
    "(?:a? )",
    "\\t",
  ];
  const element = fc
    .tuple(fc.constantFrom(...atoms), fc.constantFrom("", "", "?", "*", "+"))
    .map((parts) => parts.join(""));
  const sources = fc
    .tuple(
      fc.constantFrom("^", "(?i)^", "^a|^", "^(?!a)"),
      fc.array(element, { maxLength: 3 }),
      fc.constantFrom("", "$"),
    )
    .map(([start, elements, end]) => start + elements.join("") + end);
  const lines = fc.string({ unit: fc.constantFrom("a", "A", "b", "B", " ", "\t", "é", "\u00a0"), maxLength: 4 });
  const property = fc.property(sources, lines, (source, line) => {
    const pattern = Pattern.of(source);
    expect(pattern.allows(leadOf(line), isIndented(line)) || !pattern.test(line)).toBe(true);
  });
  await fc.assert(property, { seed: 20270102, numRuns: 3000 });
});
