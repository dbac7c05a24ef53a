import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { RE2JS } from "re2js";
import { Pattern } from "../../src/engine/patterns/pattern.ts";
import { nativePattern, nativeReplacement } from "../../src/exchange/foreign-patterns.ts";
import { portablePattern, portableReplacement } from "../../src/exchange/portable-patterns.ts";

const ATOMS =
  String.raw`a B é . \s \S \d \w \b \- \pL \p{Greek} \x41 \x{1F600} [[:upper:]] [^a\s] []a-] [\d-z] \Qa.\E { (?i:a) (?s:.)`.split(
    " ",
  );
const piece = fc
  .tuple(fc.constantFrom(...ATOMS), fc.constantFrom("", "", "*", "+?", "{2}"))
  .map(([atom, times]) => (atom === "\\b" ? atom : atom + times));
const sources = fc.array(fc.oneof(piece, piece, fc.constantFrom("|", "(?i)", "(?-i)", "^", "$", "\\z", "(a|b)")), {
  minLength: 1,
  maxLength: 5,
});
const texts = fc
  .array(fc.constantFrom(..."aAbBé -.]{1λ\u00a0\r\v"), { maxLength: 6 })
  .map((characters) => characters.join(""));

test("an RE2 pattern matches here what it matches there, and again once exported", async () => {
  await fc.assert(
    fc.property(sources, fc.array(texts, { minLength: 10, maxLength: 10 }), (parts, samples) => {
      const source = parts.join("");
      const native = nativePattern(source, "re2");
      const [original, exported] = [source, portablePattern(native, "re2")].map((one) => RE2JS.compile(one));
      for (const text of samples) {
        expect([source, text, Pattern.of(native).test(text)]).toEqual([source, text, original.test(text)]);
        expect([source, text, exported.test(text)]).toEqual([source, text, original.test(text)]);
      }
    }),
    { seed: 6, numRuns: 600 },
  );
});

test.each([
  ["(?i)my_build", "MY_BUILD"],
  ["^\\w+$", "größe"],
  ["(?x) a \\  b  # a comment", "a b"],
  ["^[a[0-9]]+$", "a1"],
  ["(?P<level>x)\\u{1F600}", "x😀"],
  ["(?m)^b$", "a\nb\nc"],
])("the Rust pattern %p matches %p", (source, text) =>
  expect(Pattern.of(nativePattern(source, "rust")).test(text)).toBe(true),
);

test("a counted dot takes an emoji as one character, on long lines too", () => {
  const pattern = Pattern.of(nativePattern("^.{2}x.*y.*z.*w", "re2"));
  for (const size of [0, 50_000]) expect(pattern.test(`😀😀x${"-".repeat(size)}yzw`)).toBe(true);
});

test.each(["(?=a)", "(a", "a)", "[a", "\\1", "\\p{Nothing}", "[a&&b]"])("%p is refused", (source) => {
  expect(() => nativePattern(source, "rust")).toThrow(SyntaxError);
});

test("replacement texts keep their meaning both ways", () => {
  const pattern = "(?<word>a)(b)";
  const native = nativeReplacement("$1x|${1}0|$word|$0|$$|$&|$7", pattern);
  expect(Pattern.of(pattern).replace("ab", native)).toBe("|a0|a|ab|$|$&|");
  expect(portableReplacement("$2x $<word> $& $", pattern)).toBe("${2}x ${word} ${0} $$");
});
