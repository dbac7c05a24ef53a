import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { deltaOf } from "../../src/failures/delta.ts";
import { markdownOf } from "../../src/failures/markdown.ts";
import { readFailures } from "../../src/failures/records.ts";

const shown = (text: string) => [{ from: 1, to: 1, verdict: "kept" as const, rule: "test/all", text }];
const recordsOf = (text: string) =>
  readFailures(shown(text)).failures.map(({ test, type, assertion, place }) => [test, type, assertion, place]);

const pytest = (name: string, value: number, line: number) =>
  `___ ${name} ___\n>       assert total() == 5\nE       assert ${value} == 5\ntests/test_sum.py:${line}: AssertionError\n`;

const FORMS: [string, string, (string | undefined)[][]][] = [
  [
    "pytest",
    `${pytest("test_sum", 4, 9)}=== short test summary info ===\nFAILED tests/test_sum.py::test_sum - assert 4 == 5\n`,
    [["test_sum", "AssertionError", "assert 4 == 5", "tests/test_sum.py:9"]],
  ],
  [
    "a Python traceback, whose last exception counts",
    'ERROR: test_rate (t.T.test_rate)\nTraceback (most recent call last):\n  File "app/rate.py", line 3, in rate\nKeyError: 1\nTraceback (most recent call last):\n  File "app/rate.py", line 5, in rate\n  File "/usr/lib/python3.12/json/x.py", line 9, in f\nValueError: no rate\n',
    [["test_rate (t.T.test_rate)", "ValueError", "ValueError: no rate", "app/rate.py:5"]],
  ],
  [
    "jest",
    "  ● cart › adds\n    expect(received).toBe(expected)\n    Expected: 2\n    Received: 3\n      at x (node_modules/e/i.js:1:1)\n      at Object.toBe (cart.test.js:13:28)\nTests: 1 failed\n",
    [["cart › adds", "assertion", "expect(received).toBe(expected); Expected: 2; Received: 3", "cart.test.js:13:28"]],
  ],
  [
    "mocha, with a name over several lines",
    "    1) adds\n  1 failing\n  1) cart\n       adds:\n     TypeError: no cart\n      at add (src/cart.js:4:2)\n",
    [["cart adds", "TypeError", "TypeError: no cart", "src/cart.js:4:2"]],
  ],
  [
    "go, which prints the message before the verdict",
    "=== RUN   TestOk\n    a_test.go:3: fine\n--- PASS: TestOk (0.00s)\n=== RUN   TestSum/big\n    a_test.go:8: sum is 4\n--- FAIL: TestSum (0.00s)\n    --- FAIL: TestSum/big (0.00s)\nFAIL\n",
    [["TestSum/big", undefined, "sum is 4", "a_test.go:8"]],
  ],
  [
    "googletest, whose verdicts the filter has left only in the summary",
    "[ RUN      ] Ring.Wraps\nring.cc:18: Failure\nValue of: out\n[ RUN      ] Ring.Shared\nring.cc:20: Skipped\n[==========] 2 tests ran.\n[  FAILED  ] Ring.Wraps\n",
    [["Ring.Wraps", undefined, "Value of: out", "ring.cc:18"]],
  ],
  [
    "a test beneath a task runner's labels",
    "cart:test:  FAIL  a.test.js > adds\ncart:test: TypeError: no cart\ncart:test:  ❯ a.test.js:4:2\nmoney:test: done\n",
    [["a.test.js > adds", "TypeError", "TypeError: no cart", "a.test.js:4:2"]],
  ],
  [
    "bun on a terminal, which names a test beneath its error",
    "error: one\n  at a.js:1:1\n✗ first\nerror: two\n  at a.js:2:1\n✗ second\n",
    [
      ["first", undefined, "error: one", "a.js:1:1"],
      ["second", undefined, "error: two", "a.js:2:1"],
    ],
  ],
  [
    "Unity",
    "clamp_test.c:7:lowers:FAIL: Expected 9 Was 8\n3 Tests 1 Failures 0 Ignored\n",
    [["lowers", undefined, "Expected 9 Was 8", "clamp_test.c:7"]],
  ],
  [
    "PHPUnit's testdox",
    "Fare\n ✘ Cap\n   │ RuntimeException: No fare\n   │ /app/Fare.php:7\n ⚠ Nothing\n",
    [["Cap", "RuntimeException", "RuntimeException: No fare", "/app/Fare.php:7"]],
  ],
  [
    "a sanitizer",
    "==70==ERROR: AddressSanitizer: heap-buffer-overflow\n    #0 in push src/ring.c:13\n",
    [[undefined, undefined, "ERROR: AddressSanitizer: heap-buffer-overflow", "src/ring.c:13"]],
  ],
  [
    "an uncaught Ruby exception",
    "stock.rb:6:in `fetch': key not found (KeyError)\n\tfrom stock.rb:8:in `<main>'\n",
    [[undefined, "KeyError", "KeyError: key not found", "stock.rb:6"]],
  ],
  [
    "cargo",
    "test a::sums ... FAILED\nfailures:\n---- a::sums stdout ----\nthread 'a::sums' panicked at src/a.rs:6:9:\nassertion `left == right` failed\n  left: 4\n right: 5\nfailures:\n    a::sums\n",
    [["a::sums", "panic", "assertion `left == right` failed; left: 4; right: 5", "src/a.rs:6:9"]],
  ],
  [
    "a compiler",
    "src/a.ts(3,7): error TS2339: No 'memo'.\n",
    [[undefined, "TS2339", "error TS2339: No 'memo'.", "src/a.ts:3:7"]],
  ],
  [
    "diagnostics that the filter has grouped",
    "a.py:8, b.py:9: error: No attribute  [attr-defined]\na.py:1:8, b.py:1:8: F401 unused\nerror 'x' is not defined no-undef: a.js:7:10 b.js:2:1\n",
    [
      [undefined, "attr-defined", "error: No attribute  [attr-defined]", "a.py:8"],
      [undefined, "F401", "F401 unused", "a.py:1:8"],
      [undefined, undefined, "error 'x' is not defined no-undef", "a.js:7:10"],
    ],
  ],
  [
    "a test that is only named",
    "FAILED t/test_a.py::test_b - KeyError: 1\n",
    [["t/test_a.py::test_b", undefined, "KeyError: 1", undefined]],
  ],
  [
    "no failure",
    "not ok 3 - later # TODO\n1) Open the door\n2) Walk in\nPending:\n  1) waits\n     # ./a_spec.rb:8\n",
    [],
  ],
];

test.each(FORMS)("reads %s", (_, text, expected) => {
  expect(recordsOf(text)).toEqual(expected);
});

test("any mix of lines keeps every one of them, in passages and in Markdown", async () => {
  const lines = FORMS.flatMap(([, text]) => text.trimEnd().split("\n"));
  const property = fc.property(fc.array(fc.constantFrom(...lines), { maxLength: 30 }), (mix) => {
    const events = shown(mix.map((line) => `${line}\n`).join(""));
    const { passages, failures } = readFailures(events);
    expect(passages.flatMap((passage) => passage.lines)).toEqual(mix);
    const titles = failures.flatMap(({ passage }) => passage?.titles.map((index) => passage.lines[index]) ?? []);
    const markdown = markdownOf(events);
    for (const line of mix) if (!titles.includes(line)) expect(markdown).toContain(line.trim());
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("output that looks like Markdown stays text", () => {
  const markdown = markdownOf(shown("not ok 1 - a `b` <img src=x>\n```\n# heading\n"), { command: "make `x`" });
  const html = Bun.markdown.html(markdown);
  expect(html).not.toContain("<img");
  expect(html.match(/<h\d/g)).toEqual(["<h1", "<h2"]);
  expect(html).toContain("<code>a `b` &lt;img src=x&gt;</code>");
});

const delta = (now: string, before: string, exit = 1) => deltaOf(shown(now), shown(before), { exit, run: "0a1b2c3d" });

test("a failure that only moved is unchanged, and one with another value is shown in full", () => {
  const text = delta(
    pytest("test_a", 4, 12) + pytest("test_b", 3, 22),
    pytest("test_a", 4, 9) + pytest("test_b", 2, 19),
  );
  expect(text).toBe(
    `unchanged: test_a at tests/test_sum.py:12: assert 4 == 5\n${pytest("test_b", 3, 22)}[unchanged failures in full: winnow show 0a1b2c3d]\n`,
  );
});

test("a test that never ran, or was skipped, is not called fixed", () => {
  const before = pytest("test_a", 4, 9);
  expect(delta("___ ERROR collecting t.py ___\nE   ImportError: no x\n", before, 2)).toStartWith(
    "not reported this time: test_a\n",
  );
  expect(delta("t.py::test_a SKIPPED\n", before, 0)).not.toContain("fixed");
  expect(delta("t.py::test_a PASSED\nt.py::test_ab SKIPPED\n", before, 0)).toStartWith("fixed: test_a\n");
});

test("a failure that a new one refers to stays in full", () => {
  const now = `${pytest("test_a", 4, 9)}___ test_b ___\n[3 lines as above]\n`;
  expect(delta(now, pytest("test_a", 4, 9))).toBe(now);
});

test("a hint that moved from a fixed failure to the next does not make that one new", () => {
  const hint = "E       Use -v to get more diff\n";
  const before = pytest("test_a", 1, 9) + hint + pytest("test_b", 2, 19);
  expect(delta(pytest("test_b", 2, 19) + hint, before)).toStartWith("fixed: test_a\nunchanged: test_b ");
  expect(delta(`${pytest("test_b", 2, 19)}E       where 2 = total()\n`, before)).toContain("where 2 = total()");
});
