import { describe, expect, test } from "bun:test";
import { audit } from "../../src/audit/audit.ts";
import { outcomeOf } from "../../src/audit/report.ts";
import { signalOf } from "../../src/engine/signal.ts";

const bytes = (lines) => Buffer.from(`${lines.join("\n")}\n`);
const compare = (raw, compressed) => audit(bytes(raw), bytes(compressed));

/** Lines that start with `~` are taken out. */
function outcome(lines) {
  const raw = lines.map((line) => line.replace(/^~/, ""));
  return outcomeOf(
    compare(
      raw,
      lines.filter((line) => !line.startsWith("~")),
    ),
  );
}

test.each([
  ["-- Looking for poll.h - not found", "-- Could NOT find ZLIB: header not found"],
  ["checking for gawk... not found", "configure: error: gawk not found"],
  ["    at error (lib/log.js:6:7)", "    error at (lib/log.js:6:7)"],
  ["t/a.c:8:rejects_error:PASS", "t/a.c:8:rejects_error:FAIL"],
  ["test_x (t.T) ... expected failure", "test_x (t.T) ... FAIL"],
  ["#   Failed (TODO) test 'half'", "#   Failed test 'half'"],
  ["  ● Console", "  ● Console › prints"],
  ["Tests run: 2, Failures: 0, Errors: 0, Skipped: 0 - in a.B", "Tests run: 2, Failures: 1, Errors: 0 - in a.B"],
])("%p reports no failure, and %p does", (harmless, failure) => {
  expect([signalOf(harmless), signalOf(failure)]).toEqual([undefined, "failure"]);
});

describe("a line with a failure's words", () => {
  const goTest = (verdict) => [
    "=== RUN   TestLex",
    "~    lex_test.go:4: error at 3",
    `--- ${verdict}: TestLex (0.00s)`,
  ];
  const make = (level, status) => `make[${level}]: *** [Makefile:${level}0: all] Error ${status}`;
  const rows = `[{"id":101,"error":null},{"id":102,"error":"card declined"},{"id":103,"error":null}]`;

  test.each([
    ["a title", ["~=== FAILURES ===", "E   assert 1 == 2"], ["~=== 3 FAILURES in a.py ===", "E   assert 1 == 2"]],
    ["a test's log", goTest("PASS"), goTest("FAIL")],
    ["a suite's name", ["~  on error", "    ✔ retries"], ["~  error: no disk", "    ✔ retries"]],
    [
      "quoted source",
      ["a.py:1: error: bad call", "~    raise_error(x)", "    ^~~~~~~~~~~"],
      ["a.py:1: error: bad call", "~    argument 1 is a list", "done"],
    ],
    [
      "a frame",
      ["Error: no disk", "~\tat org.gradle.Try.run(Try.java:2)"],
      ["Error: no disk", "~\tat org.shop.Cart.run(Cart.java:2)"],
    ],
    [
      "a labelled line",
      ["npm error code EUSAGE", "~npm error Usage:", "~npm error [--omit <dev>]"],
      ["npm error code EUSAGE", "~npm error Missing: ajv@8.1.0 from lock file", "npm error Usage:"],
    ],
    [
      "a failed test's name",
      ["~  ✕ adds up (3 ms)", "", "  ● cart › adds up"],
      ["~  ✕ adds up (3 ms)", "", "  ● cart › adds up the tax"],
    ],
    [
      "a verdict",
      ["~test a::sums ... FAILED", "---- a::sums stdout ----", "assertion failed"],
      ["~test a::sums ... FAILED", "test a::sums ... ok", "assertion failed"],
    ],
    [
      "a summary's message",
      ["E   KeyError: 'tax'", "~FAILED t.py::test_a - KeyError: 'tax'", "FAILED t.py::test_a"],
      ["E   KeyError: 'net'", "~FAILED t.py::test_a - KeyError: 'tax'", "FAILED t.py::test_a"],
    ],
    ["make's status", [make(2, 1), `~${make(1, 2)}`], [`~${make(2, 1)}`, make(1, 2)]],
    ["a count", ["~a.js (2 failed)", "Tests: 5 failed"], ["a.js (2 failed)", "~Tests: 5 failed"]],
    ["a bare verdict", ["--- FAIL: TestA", "~exit status 1"], ["done", "~exit status 1"]],
    [
      "a line behind a prefix",
      ["start", "~web/app test:   ✔ handles error pages"],
      ["start", "~web/app test:   ✘ handles error pages"],
    ],
    [
      "a line of a CI step",
      ["##[group]Run make", "~make || echo failed", "##[endgroup]"],
      ["##[group]Run make", "##[endgroup]", "~make failed"],
    ],
  ])("is critical as %s only when it holds the fact", (_, harmless, harmful) => {
    expect([outcome(harmless), outcome(harmful)]).toEqual(["minor loss", "critical loss"]);
  });

  test("is critical as JSON only when a failed row is gone", () => {
    const summary = [`3 rows; odd: {"id":102,"error":"card declined"}`];
    const whole = compare([rows], summary);
    const other = compare([rows], ['3 rows; first: {"id":101,"error":null}']);
    expect([outcomeOf(whole), outcomeOf(other)]).toEqual(["minor loss", "critical loss"]);
  });
});

test.each([
  ["\t/src/app/stock.go:17 +0xa5", "\t/src/app/stock.go:17"],
  ["==7119==    by 0x10922E: ring_new (ring.c:6)", "by ring_new (ring.c:6)"],
  ["# ./spec/a_spec.rb:11:in `block (3 levels) in <top (required)>'", "# ./spec/a_spec.rb:11"],
  ["^[[31merror^[[39m: no disk", "error: no disk"],
])("%p has no fact beyond %p", (raw, compressed) => expect(outcomeOf(compare([raw], [compressed]))).toBe("clean"));

test("a line that lost its indent and its last words was not cut at a width", () => {
  const start = "Created wheel for grid: filename=grid-1.2.0-py3-none-any.whl";
  expect(compare([`  ${start} size=932`], [start]).cuts).toEqual([]);
});
