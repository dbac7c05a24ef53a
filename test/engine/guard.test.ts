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
