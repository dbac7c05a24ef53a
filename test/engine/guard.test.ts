import { describe, expect, test } from "bun:test";
import { signalOf } from "../../src/engine/signal.ts";
import { cluesIn, FORMS, OPENINGS } from "../../src/engine/signal-words.ts";
import { builtInSamples } from "../../src/samples/built-in.ts";
import { filter, text, times, word } from "./support.ts";

const DROP_ALL = [{ id: "all", action: "drop", pattern: "" }];
const noise = times(30, (n) => `preparing ${word(n)} for the next stage`);

test.each([
  ["failure", "error[E0308]: mismatched types"],
  ["failure", "FAILED tests/test_a.py::test_b - assert 1 == 2"],
  ["failure", "--- FAIL: TestParse (0.00s)"],
  ["failure", "TypeError: x is not a function"],
  ["failure", "npm ERR! code E404"],
  ["failure", "not ok 3 - adds"],
  ["failure", "main.c:3:1: Fehler: »x« nicht deklariert"],
  ["failure", "ビルドに失敗しました"],
  ["failure", '{"level":50,"msg":"gone"}'],
  ["failure", "[INFO] BUILD FAILURE"],
  ["failure", "app.py:3:1: E501 line too long"],
  ["failure", "3 failed, 152 passed in 2.5s"],
  ["warning", "warning: cannot find the cache; starting afresh"],
  ["notice", "BREAKING CHANGE: the flag is gone"],
  ["notice", "found 3 vulnerabilities"],
  ["notice", "npm warn deprecated inflight@1.0.6"],
  ["total", "test result: ok. 12 passed; 0 failed; 0 ignored"],
  ["total", "Tests run: 4, Failures: 0, Errors: 0"],
  ["detail", "    Expected: 3"],
  [undefined, "test handles_error ... ok"],
  [undefined, "tests/test_a.py::test_error PASSED      [ 50%]"],
  [undefined, "  ✓ throws an error when it cannot connect"],
  [undefined, "not ok 4 - later # TODO"],
  [undefined, "   Compiling thiserror v1.0.0"],
  [undefined, "cc -Werror -c src/error.c -o errors.o"],
  [undefined, '{"level":30,"err":null,"msg":"done"}'],
])("%p: %s", (kind, line) => {
  expect(signalOf(line)).toBe(kind);
});

describe("a rule that drops everything", () => {
  test("leaves a failure with its message, values and place, and says which rule was overruled", () => {
    const failure = [
      "FAIL sums two numbers",
      "  the sum was off by one",
      "  Expected: 3",
      "",
      "- 3",
      "+ 4",
      "  at src/sum.js:7:3",
    ];
    const { lines, events } = filter(text(noise, failure, "  at node_modules/x/run.js:1:1", noise), DROP_ALL);
    expect(lines).toEqual([...failure.filter(Boolean), "[62 lines left out: winnow show 0000abcd]"]);
    expect(events.find(({ text }) => text !== "")).toMatchObject({ rule: "guard/failure", overruled: "t/all" });
  });

  test.each(["[INFO] ", "2027-01-02 10:00:00 INFO "])(
    "leaves a failure's values and place beneath the tag %p",
    (tag) => {
      const failure = ["AssertionError: sums differ", "    at src/sum.js:7:3", "Expected: 4", "Received: 5"].map(
        (line) => tag + line,
      );
      const routine = [...noise, "✓ reports an error"].map((line) => tag + line);
      expect(filter(text(routine, failure, routine), DROP_ALL).lines.slice(0, -1)).toEqual(failure);
    },
  );

  test("leaves each distinct warning once", () => {
    const warnings = ["warning: slow disk after 12 ms", "warning: slow disk after 13 ms", "warning: no cache"];
    expect(filter(text(noise, warnings), DROP_ALL).lines.slice(0, -1)).toEqual([warnings[0], warnings[2]]);
  });

  test("beats the guard by force, and the event tells of the loss", () => {
    const { lines, events } = filter(text(noise, "error: gone"), [{ ...DROP_ALL[0], force: true }]);
    expect(lines).toHaveLength(1);
    expect(events.filter(({ signal }) => signal)).toMatchObject([{ from: 31, verdict: "dropped", signal: "failure" }]);
  });

  test("gives back the last lines after a non-zero exit with no failure shown", () => {
    expect(filter(text(noise), DROP_ALL, { exit: 3 }).lines.slice(0, -1)).toEqual(noise.slice(-10));
    expect(filter(text("error: why", "INFO next", noise), DROP_ALL, { exit: 3 }).lines.slice(0, -1)).toEqual([
      "error: why",
    ]);
  });

  test("leaves the piece of an overlong line that holds a failure", () => {
    const { output } = filter(
      text(`${"fine ".repeat(40_000)}error: deep inside ${"fine ".repeat(40_000)}`, "INFO x"),
      DROP_ALL,
    );
    expect(output).toContain("error: deep inside");
    expect(output.length).toBeLessThan(70_000);
  });
});

test("a rewrite may take a failure's timing, and not its words", () => {
  const rules = [
    { action: "drop", pattern: "^preparing" },
    { action: "replace", pattern: " \\(\\d+ms\\)| code \\d+", with: "" },
  ];
  const { lines } = filter(text(noise, "FAIL a (12ms)", "FAIL b code 7"), rules);
  expect(lines.slice(0, -1)).toEqual(["FAIL a", "FAIL b code 7"]);
});

test("values that differ only in their escapes keep them", () => {
  const values = ["- '\x1b[43mfoo\x1b[49m'", "+ '\x1b[42mfoo\x1b[49m'"];
  expect(filter(text("\x1b[31mFAIL\x1b[0m colours", values)).lines).toEqual(["FAIL colours", ...values]);
});

test("no line that a form matches lacks its clue", () => {
  const lines = builtInSamples().flatMap(({ raw }) => Bun.stripANSI(raw.toString()).split("\n"));
  for (const [index, { pattern }] of FORMS.entries()) {
    expect(lines.filter((line) => pattern.test(line) && !((cluesIn(line) >> index) & 1))).toEqual([]);
  }
  const { any, ...openings } = OPENINGS;
  expect(
    lines.filter((line) => Object.values(openings).some((opening) => opening.test(line)) && !any.test(line)),
  ).toEqual([]);
});

test("the same warning under two files' headings is two facts", () => {
  const rows = times(3, (n) => `  ${n + 4}:32  warning  '${word(n)}' is defined but never used`);
  const report = ["a.js", ...rows, "b.js", ...rows];
  expect(filter(text(noise, report), [{ action: "drop", pattern: "^preparing|warning" }]).lines.slice(0, -1)).toEqual(
    report,
  );
});

describe("a head that ends before them", () => {
  const HEAD = [{ action: "limit", head: 2 }];
  const row = "  4:2  warning  'a' is never used  no-unused-vars";

  test.each([
    ["the file of a linter's rows", ["lib/a.js", row, "", "lib/b.js", row], "lib/b.js"],
    [
      "a compiler's label",
      ["error: mismatched types", "  |", "3 | f(x)", "  |   ^ found `u32`"],
      "  |   ^ found `u32`",
    ],
    ["a deprecation's place", ["warning: use of deprecated `f`", "src/a.rs:3:1"], "src/a.rs:3:1"],
    [
      "a finding's headline",
      [" --> a.py:1:1", "  |", "", "E722 Do not use bare `except`"],
      "E722 Do not use bare `except`",
    ],
    ["a finding's place", ["lib/a.js:5:30 lint/style/useTemplate"], "lib/a.js:5:30 lint/style/useTemplate"],
    ["a message after a blank line", ["  Failure/Error: pay", "", "    got a card"], "    got a card"],
  ])("keeps %s", (_, report, fact) => expect(filter(text(noise, report, noise), HEAD).lines).toContain(fact));

  test("keeps the report that a failed test's first mention was left to", () => {
    const rules = [{ action: "preview", pattern: "✘", recap: "^  ─" }, ...HEAD];
    const { lines } = filter(text("  ✘ [fail]: sums rows", noise, noise, "  ─", "  sums rows", noise), rules);
    expect(lines).toContain("  sums rows");
  });
});

test("a forced rewrite does not let another rule clip a failure", () => {
  const rules = [
    { action: "replace", pattern: "^npm ", with: "", force: true },
    { action: "clip", width: 20 },
  ];
  expect(filter(text(noise, "npm error the lock file is out of date"), rules).lines).toContain(
    "error the lock file is out of date",
  );
});
