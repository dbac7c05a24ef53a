import { describe, expect, test } from "bun:test";
import * as fc from "fast-check";
import { audit } from "../../src/audit/audit.ts";
import { markerIn } from "../../src/audit/markers.ts";
import { outcomeOf } from "../../src/audit/report.ts";

const bytes = (lines) => Buffer.from(Array.isArray(lines) ? `${lines.join("\n")}\n` : lines);
const compare = (raw, compressed, options) => audit(bytes(raw), bytes(compressed), options);
const lost = ({ losses }) => losses.map(({ n, severity }) => `${n} ${severity}`);
const kinds = ({ cuts }) => cuts.map(({ kind }) => kind);
const numbered = (count, line) => Array.from({ length: count }, (_, n) => line(n + 1));

describe("noise", () => {
  test("is blank lines, escapes, repeats and progress", () => {
    const raw = [
      "\x1b[32mstart\x1b[0m",
      "",
      "10%\r50%\rdone",
      ...numbered(3, () => "waiting for the lock"),
      ...numbered(3, (n) => `Downloading image ${n * 30}%`),
      "[=====>    ] 12/40",
      "........ [ 42%]",
    ];
    const result = compare(raw, ["start", "done", "waiting for the lock (x3)"]);
    expect(outcomeOf(result)).toBe("clean");
    expect(
      result.lines
        .map(({ noise }) => noise ?? "")
        .join(" ")
        .trim(),
    ).toBe("blank   repeat repeat progress progress progress progress progress");
  });

  test.each([
    "Compiling serde v1.0.1",
    "test_a ... ok",
    "[3/50] Building a.o",
    "src/a.py 10 2 80%",
    "-----",
    "[INFO] ready",
  ])("is not %p", (line) => expect(lost(compare(["first", line, "last"], ["first", "last"]))).toEqual(["2 minor"]));

  test("is not a path whose words are all in another", () => {
    const paths = ["src/io/to-json.test.ts", "src/io/json.test.ts", "src/to-json.test.ts"];
    expect(lost(compare(paths, paths.slice(0, 1)))).toEqual(["2 minor", "3 minor"]);
  });

  test("is not the only copy of a repeated line", () => {
    expect(lost(compare(["start", "error: no disk", "error: no disk"], ["start"]))).toEqual(["2 critical"]);
  });
});

describe("severity", () => {
  test.each([
    ["--- FAIL: TestParse (0.00s)", "critical"],
    ["error[E0308]: mismatched types", "critical"],
    ["    BREAKING CHANGE: tokens now expire", "critical"],
    ["3f2a9c1 feat(api)!: drop the v1 routes", "critical"],
    ["3 high severity vulnerabilities", "critical"],
    ["SECURITY: rotate the signing key", "critical"],
    ["\tmodified:   db/migrations/004_users.sql", "critical"],
    [" M config/production.json", "critical"],
    ["?? .env.local", "critical"],
    [" src/auth/session.ts | 4 ++--", "critical"],
    ["M\tdeploy/server.pem", "critical"],
    ["\tmodified:   src/author.ts", "major"],
    ["warning: unused variable `x`", "major"],
    ["npm warn deprecated inflight@1.0.6", "major"],
    ["found 0 vulnerabilities", "major"],
    ["test handles_error ... ok", "minor"],
    ["Compiling config v0.13.0", "minor"],
  ])("of %p is %s", (line, severity) => {
    expect(lost(compare(["first", line, "last"], ["first", "last"]))).toEqual([`2 ${severity}`]);
  });

  test("ranks the worst first, and a failure's values with it", () => {
    const raw = ["step one", "warning: old flag", "FAIL adds", "  expected: 3", "  received: 4", "done"];
    expect(lost(compare(raw, ["FAIL adds", "done"]))).toEqual(["4 critical", "5 critical", "2 major", "1 minor"]);
  });

  test("of a summary line is lower where the failure's own report is shown", () => {
    const report = ["__ test_sum __", "E   AssertionError: assert 3 == 4", "tests/t.py:9: AssertionError"];
    const summary = (name) => `FAILED tests/t.py::${name} - AssertionError: ass...`;
    expect(lost(compare([...report, summary("test_sum"), summary("test_mean")], report))).toEqual([
      "5 critical",
      "4 major",
    ]);
  });

  const states = ["open", "paid", "shipped", "refunded"];
  const schema = (values, indent) =>
    JSON.stringify({ state: { type: "string", enum: values, default: "refunded" } }, null, indent);
  test.each([
    ["lines of JSON", schema(states, 2), schema(states.slice(0, 2), 2)],
    ["one line of JSON", schema(states), schema(states.slice(0, 2))],
    ["minified JSON", schema(states, 2), schema(states.slice(0, 2))],
    ["YAML", "enum:\n  - open\n  - paid\n  - shipped\ntype: string", "enum:\n  - open\ntype: string"],
    ["code", "enum State {\n  Open,\n  Paid,\n}", "enum State {\n  Open,\n}"],
  ])("of values cut from an enum in %s is critical", (_, raw, compressed) => {
    expect(compare(raw, compressed).losses[0]).toMatchObject({ severity: "critical", reason: "value of an enum" });
  });

  test("of an enum that was only laid out anew is none", () => {
    expect(lost(compare(schema(states, 2), schema(states)))).toEqual([]);
    expect(lost(compare(schema(states), schema(states, 2)))).toEqual([]);
  });
});

describe("a rewording", () => {
  const diagnostics = [
    "src/a.ts(3,9): error TS2322: Type 'string' is not assignable to type 'number'.",
    "src/a.ts(17,2): error TS2304: Cannot find name 'total'.",
    "src/b.ts(3,1): error TS2304: Cannot find name 'price'.",
  ];
  test.each([
    [
      "under headings",
      diagnostics,
      [
        "src/a.ts (2)",
        "  L3: TS2322 Type 'string' is not assignable to type 'number'.",
        "  L17: TS2304 Cannot find name 'total'.",
        "src/b.ts (1)",
        "  L3: TS2304 Cannot find name 'price'.",
      ],
    ],
    [
      "under flat headings",
      ["a/x.py:1:import os", "a/x.py:9:import re", "b/y.py:1:import os"],
      ["a/x.py", "1:import os", "9:import re", "b/y.py", "1:import os"],
    ],
    [
      "by message",
      ["a.js:1:5: warning: unused value", "b.js:7:2: warning: unused value"],
      ["warning: unused value: a.js:1, b.js:7"],
    ],
    [
      "over several lines",
      ["FAILED tests/t.py::test_sum - AssertionError: assert 3 == 4"],
      ["1. ❌ test_sum (tests/t.py)", "   AssertionError: assert 3 == 4"],
    ],
    ["of totals", ["=== 2 failed, 10 passed, 0 skipped in 0.12s ==="], ["passed: 10, failed: 2"]],
    ["of a status", ["\tmodified:   config/app.yml"], [" M config/app.yml"]],
    ["of a path", ["/home/ci/app/src/io/read.c:12: error: no such member"], ["io/read.c:12: error: no such member"]],
    [
      "of timings",
      ["--- FAIL: TestX (0.31s)", "ok pkg 1m2.5s", "12:00:01 FAIL: x at 0xc000012345"],
      ["--- FAIL: TestX (1.20s)", "ok pkg (cached)", "12:00:09 FAIL: x at 0xc000099999"],
    ],
    ["in another order", diagnostics, diagnostics.toReversed()],
  ])("%s loses nothing", (_, raw, compressed) => expect(outcomeOf(compare(raw, compressed))).toBe("clean"));

  test.each([
    ["the message", [diagnostics[1]], ["src/a.ts:17 TS2304"]],
    ["the place", [diagnostics[1]], ["src/a.ts: TS2304 Cannot find name 'total'."]],
    ["its last word", ["error: database connection refused"], ["error: database connection"]],
    ["its only word", ["error: disk full"], ["error: disk ready"]],
    ["a value", ["error: expected 200, got 503"], ["error: expected 200"]],
    ["the totals' sense", ["2 failed, 10 passed"], ["10 failed, 2 passed"]],
    ["the verdict", ["=== RUN   TestSum", "--- FAIL: TestSum (0.00s)"], ["=== RUN   TestSum"]],
    ["the failure", ["test_sum FAILED"], ["PASS test_sum"]],
    [
      "the right file",
      [diagnostics[2]],
      ["src/a.ts", "  3: TS2304 Cannot find name 'price'.", "src/b.ts", "  8: something else"],
    ],
  ])("without %s is a critical loss", (_, raw, compressed) =>
    expect(outcomeOf(compare(raw, compressed))).toBe("critical loss"),
  );
});

describe("a cut", () => {
  const paths = numbered(40, (n) => `src/part${n}.ts`);

  test.each([
    ["... +30 more", 30],
    ["+30 more lines", 30],
    ["... (30 lines truncated)", 30],
    ["... 1,030 lines omitted ...", 1030],
    ["[truncated 30 lines]", 30],
    ["and 30 more files", 30],
    ["[30 lines left out: winnow show 1a2b3c]", 30],
    ["... more output truncated", undefined],
    ["... (truncated)", undefined],
    ["[output truncated]", undefined],
    ["... truncated at 500 bytes", undefined],
    ["... more errors", undefined],
    ["...", undefined],
    ["[…]", undefined],
  ])("marked %p states %p", (marker, stated) => {
    const result = compare(paths, [...paths.slice(0, 10), marker]);
    expect(result.cuts).toMatchObject([{ kind: stated ? "counted" : "uncounted", stated, from: 11, to: 40, lost: 30 }]);
    expect(outcomeOf(result)).toBe(stated ? "minor loss" : "unmeasurable cut");
  });

  test.each([
    "function f(...args) {",
    "  ...rest,",
    "test_a ... ok",
    "@@ -1,3 +1,4 @@ f(...)",
    "3 passed, 2 skipped",
    "main...origin/main",
    "Compiling...",
  ])("is not marked by %p", (line) => expect(markerIn(line.trim())).toBeUndefined());

  test("is not marked by what the command printed", () => {
    const raw = ["def f():", "     ...", "\t... 23 more", "Warning: data truncated"];
    expect(kinds(compare(raw, ["def f():", "...", "... 23 more", "warn data truncated"]))).toEqual([]);
  });

  test("without a marker is silent at the end, the start or the middle", () => {
    for (const kept of [paths.slice(0, 10), paths.slice(30), [...paths.slice(0, 5), ...paths.slice(35)]]) {
      expect(kinds(compare(paths, kept))).toEqual(["silent"]);
    }
  });

  test("is not a filter that takes every line of a kind", () => {
    const raw = [
      "running 41 tests",
      ...numbered(40, (n) => `test case_${n} ... ok`),
      "test odd ... FAILED",
      "40 passed; 1 failed",
    ];
    const result = compare(raw, [raw[0], ...raw.slice(-2)]);
    expect([outcomeOf(result), kinds(result)]).toEqual(["minor loss", []]);
  });

  test("of a line's end names the words that went", () => {
    const line = "error: the upload of the nightly archive was refused by the server: quota exceeded";
    const marked = compare([line], [`${line.slice(0, 67)}...`]);
    expect([marked.losses[0].missing, kinds(marked)]).toEqual([["quota", "exceeded"], ["uncounted"]]);
    expect(kinds(compare([line], [line.slice(0, 70)]))).toEqual(["silent"]);
  });

  test("is traced to a known one by its marker and command", () => {
    const { likely } = compare(paths, [...paths.slice(0, 10), "+30 more"], { command: "cd src && find ." });
    expect(likely).toMatchObject([{ compressor: "rtk", where: "find" }]);
  });
});

test("CRLF and a byte order mark make no difference", () => {
  expect(outcomeOf(compare("\ufeffone\r\nerror: два\r\n", "one\nerror: два"))).toBe("clean");
});

test("exactly the distinct lines that were taken out are lost", async () => {
  await fc.assert(
    fc.property(fc.array(fc.boolean(), { maxLength: 60 }), (keeps) => {
      const raw = keeps.map((_, n) => `${["item", "  step", "error: case"][n % 3]} ${n}`);
      const { losses } = compare(
        raw,
        raw.filter((_, n) => keeps[n]),
      );
      expect(losses.map(({ n }) => n).sort((a, b) => a - b)).toEqual(keeps.flatMap((keep, n) => (keep ? [] : n + 1)));
    }),
    { seed: 6, numRuns: 200 },
  );
});
