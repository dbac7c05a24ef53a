import { describe, expect, test } from "bun:test";
import { bare, filter, text, times, word } from "./support.ts";

describe("line actions", () => {
  test("keep wins wherever it stands, even inside a later section", () => {
    const rules = [
      { action: "drop", pattern: "" },
      { action: "keep", pattern: "^b" },
      { action: "section", start: "^c", rules: [{ id: "inner", action: "keep", pattern: "^d" }] },
    ];
    expect(bare(text("a", "b", "c", "d"), rules)).toEqual(["b", "d"]);
  });

  test("drop with unless leaves only the exceptions, and a disabled rule does nothing", () => {
    const rules = [
      { action: "drop", pattern: "", unless: "x" },
      { action: "drop", pattern: "x", disabled: true },
    ];
    expect(bare(text("a", "x", "b"), rules)).toEqual(["x"]);
  });

  test("a fold counts each run, across dropped lines and apart from other folds", () => {
    const rules = [
      { id: "ups", action: "fold", pattern: "^up" },
      { action: "fold", pattern: "^down", label: "downloads" },
      { action: "drop", pattern: "^-" },
    ];
    expect(bare(text("up", "-", "down", "up", "done", "up"), rules)).toEqual([
      "[1 line: downloads]",
      "[2 lines: ups]",
      "done",
      "[1 line: ups]",
    ]);
  });

  test("replace changes every match, and later rules see the result", () => {
    const rules = [
      { action: "replace", pattern: "(?<n>\\d)x", with: "<$<n>>" },
      { action: "drop", pattern: "^<3>" },
    ];
    expect(bare(text("1x 2x", "3x"), rules)).toEqual(["<1> <2>"]);
  });

  test("replace adds nothing for the empty match at the end of a match", () => {
    expect(bare(text("x"), [{ action: "replace", pattern: "(.*)", with: "- $1" }])).toEqual(["- x"]);
  });

  test("once compares lines, or their keys", () => {
    expect(bare(text("a 1", " a 1", "a 2"), [{ action: "once", pattern: "a" }])).toEqual(["a 1", "a 2"]);
    expect(bare(text("a 1", "a 2", "b 1"), [{ action: "once", pattern: "^(.) ", key: "$1" }])).toEqual(["a 1", "b 1"]);
  });

  test("neighbours decide, the last line having none after it", () => {
    const input = text("a", "x", "b", "x", "c", "x");
    expect(bare(input, [{ action: "drop", pattern: "x", previous: "b" }]).join("")).toBe("axbcx");
    expect(bare(input, [{ action: "drop", pattern: "x", next: "b" }]).join("")).toBe("abxcx");
    expect(bare(input, [{ action: "drop", pattern: "x", unlessNext: "b" }]).join("")).toBe("axbc");
  });

  test("a heading shows only above a shown line, nested by indent", () => {
    const rules = [
      { action: "drop", pattern: "ok" },
      { action: "heading", pattern: "^ *suite", indented: true },
    ];
    const input = text("suite a", "  suite b", "    ok", "  suite c", "    bad", "suite d", "  ok", "total");
    expect(bare(input, rules)).toEqual(["suite a", "  suite c", "    bad", "total"]);
  });

  test("each section shows one new hint, with its detail", () => {
    const hint = { id: "hint", action: "hint", pattern: "^help", detail: "^ " };
    const input = text("E1", "help a", " more", "help b", " more", "E2", "help a", " more", "help c");
    expect(bare(input, [{ action: "section", start: "^E", rules: [hint] }])).toEqual([
      "E1",
      "help a",
      " more",
      "E2",
      "help c",
    ]);
  });

  test("join makes one line that stands for both", () => {
    const { lines, reports } = filter(
      text("E", "  at a", "  at b", "x"),
      [{ action: "join", pattern: "^E", next: "^  at" }],
      {
        bare: true,
      },
    );
    expect(lines).toEqual(["E at a at b", "x"]);
    expect(reports.map(({ verdict }) => verdict)).toEqual(["rewritten", "rewritten", "rewritten", "kept"]);
  });

  test("a prefix hides nothing from other rules and can come back", () => {
    const rules = [
      { action: "drop", pattern: "^noise" },
      { action: "prefix", pattern: "^(\\w+) +\\| ", restore: "$1| " },
    ];
    expect(bare(text("web   | noise", "db    | ready"), rules)).toEqual(["db| ready"]);
  });
});

describe("sections", () => {
  const input = text("a", "BEGIN", " b", "END", "c");
  test.each([
    [{ end: "^END" }, "ac"],
    [{ until: "^END" }, "aENDc"],
    [{ while: "^ " }, "aENDc"],
    [{}, "a"],
  ])("end by %j", (boundary, left) => {
    expect(bare(input, [{ action: "section", start: "^BEGIN", rest: "drop", ...boundary }]).join("")).toBe(left);
  });

  test("discard drops a section by a later line of it", () => {
    const rules = [{ action: "section", start: "^RUN", end: "^(PASS|FAIL)", discard: "^PASS" }];
    expect(bare(text("RUN a", "log", "PASS", "RUN b", "log", "FAIL"), rules)).toEqual(["RUN b", "log", "FAIL"]);
  });

  test("discardUnless spares a matching section and one that the input breaks off", () => {
    const rules = [{ action: "section", start: "^step", discardUnless: "^bad" }];
    expect(bare(text("step 1", "x", "step 2", "bad", "step 3", "x"), rules)).toEqual(["step 2", "bad", "step 3", "x"]);
  });

  test("a section like an earlier one loses only its repeats", () => {
    const rules = [{ action: "section", start: "^W(\\d)", key: "$1", repeats: "^body" }];
    expect(bare(text("W1 a", "body", "W1 b", "body", "W2 c", "body"), rules)).toEqual([
      "W1 a",
      "body",
      "W1 b",
      "W2 c",
      "body",
    ]);
  });
});

describe("group", () => {
  const same = { action: "group", pattern: "^(\\S+): (.*)$", key: "$2", item: "$1" };

  test("merges a run by key and keeps every place", () => {
    expect(bare(text("a:1: unused", "c:3: unused", "b:2: odd", "done"), [same])).toEqual([
      "a:1, c:3: unused",
      "b:2: odd",
      "done",
    ]);
  });

  test("ends with the last line's group, and shows a heading that it does not name", () => {
    const input = text("in src", "a:1: unused", "b:2: odd", "c:3: unused", "note on c");
    const rules = [{ action: "heading", pattern: "^in " }, same];
    expect(bare(input, rules)).toEqual(["in src", "b:2: odd", "a:1, c:3: unused", "note on c"]);
  });

  test("lists items under a heading's capture", () => {
    const rules = [
      { action: "heading", pattern: "^(?<file>\\w+\\.js)$" },
      {
        action: "group",
        pattern: "^  (\\d+) (.*)$",
        key: "$2",
        item: "$1",
        under: "$<file>",
        format: "$key x$count $items",
      },
    ];
    expect(bare(text("a.js", "  1 odd", "  2 odd", "b.js", "  3 odd"), rules)).toEqual(["odd x3 a.js:1,2 b.js:3"]);
  });

  test("leaves out of the group a failure whose place it would lose", () => {
    const input = text(times(9, (n) => `src/${word(n)}.c:${n}: error: the same thing is wrong here`));
    expect(filter(input, [{ ...same, item: "" }]).output).toBe(input);
  });
});

describe("stack", () => {
  const rule = { action: "stack", pattern: "^ +at ", library: "lib/" };
  const frames = (folder, count) => times(count, (n) => `  at ${word(n)} (${folder}/module.js:${n}:1)`);

  test("shows project frames up to the limit and counts the rest", () => {
    const input = text("Error: no", frames("lib", 6), frames("app", 7), "end");
    const { lines } = filter(input, [rule], { settings: { stackFrames: 2 } });
    expect(lines.slice(0, -1)).toEqual(["Error: no", ...frames("app", 2), "[11 more frames]", "end"]);
  });

  test("shows the innermost frame if none is the project's", () => {
    expect(bare(text(frames("lib", 4)), [rule])).toEqual([...frames("lib", 1), "[3 library frames]"]);
  });

  test("a project frame stays when an earlier rule drops the library frame after it", () => {
    const input = text(frames("lib", 3), frames("app", 1), "  at tick (lib/timers.js:1:1)");
    const rules = [{ action: "drop", pattern: "timers" }, rule];
    expect(bare(input, rules)).toEqual(["[3 library frames]", ...frames("app", 1)]);
  });

  test("counts from the end where the innermost frame is last, with each frame's detail", () => {
    const input = text(frames("app", 7).flatMap((frame) => [frame, "    source"]));
    const lines = bare(input, [{ ...rule, detail: "^    ", innermost: "last" }]);
    expect(lines.slice(0, 2)).toEqual(["[2 more frames, 4 lines]", frames("app", 3)[2]]);
    expect(lines).toHaveLength(11);
  });
});

describe("json", () => {
  const rows = times(200, (n) => ({ id: `row-${word(n)}`, state: ["new", "paid"][n % 2], amount: 100 + n }));
  const summaryOf = (source) => filter(source, [{ action: "json" }]).lines[0];

  test.each([
    ["on one line", undefined],
    ["laid out", 2],
  ])("summarises like objects %s and shows the odd ones whole", (_name, indent) => {
    const odd = { 50: { state: "held" }, 90: { amount: 9_000_000 }, 120: { note: "see ticket" } };
    const data = rows.map((row, index) => ({ ...row, ...odd[index] }));
    const summary = JSON.parse(summaryOf(JSON.stringify({ data, next: "c7" }, null, indent)));
    expect(summary.next).toBe("c7");
    expect(summary.data.winnow).toContain("200 objects");
    expect(summary.data.fields.state).toEqual({ new: 99, paid: 100, held: 1 });
    expect(summary.data.rows).toEqual({ 0: data[0], 50: data[50], 90: data[90], 120: data[120] });
  });

  test("keeps the digits of a large id", () => {
    expect(summaryOf(`{"id":12345678901234567891,"data":${JSON.stringify(rows)}}`)).toContain("12345678901234567891");
  });

  test.each([
    [
      "a list of scalars",
      JSON.stringify(
        times(3000, (n) => `item ${n}`),
        null,
        2,
      ),
    ],
    ["nesting 100,000 deep", `${"[".repeat(100_000)}${"]".repeat(100_000)}`],
    ["a document that breaks off", JSON.stringify(rows).slice(0, -9)],
  ])("passes %s through whole", (_name, source) => {
    expect(filter(source, [{ action: "json" }]).output).toBe(source);
  });
});

describe("what a tool says twice", () => {
  const early = [{ action: "preview", pattern: "^x ", recap: "^\\d+ failed" }];

  test("a preview goes once its recap comes", () => {
    expect(bare(text("x adds", "log", "FAIL adds", "1 failed"), early)).toEqual(["log", "FAIL adds", "1 failed"]);
  });

  test("a preview is printed at the end of a run that breaks off", () => {
    const input = text("x adds", "1 failed", "x parses", "log");
    expect(bare(input, early)).toEqual(["1 failed", "log", "x parses"]);
  });

  test("with a key, a report that breaks off stands only for the previews it reached", () => {
    const rules = [{ action: "preview", pattern: "^x (\\w+)", recap: "^FAIL (\\w+)", key: "$1" }];
    expect(bare(text("x adds", "x parses", "FAIL adds"), rules)).toEqual(["FAIL adds", "x parses"]);
  });

  test("one package's recap does not settle another's preview", () => {
    const rules = [{ action: "prefix", pattern: "^\\w: ", restore: "$&" }, ...early];
    expect(bare(text("a: x adds", "b: x parses", "a: 1 failed"), rules)).toEqual(["a: 1 failed", "b: x parses"]);
  });

  test("a distinct section goes only if all of it was shown before", () => {
    const rule = { action: "section", start: "^FAIL", while: "^ |^$", distinct: true };
    const input = text("FAIL a", " got 1", "FAIL a", " got 2", "again", "FAIL a", "", "   got 1", "end");
    const first = ["FAIL a", " got 1", "FAIL a", " got 2", "again"];
    expect(bare(input, [rule])).toEqual([...first, "end"]);
    expect(bare(input, [{ ...rule, label: "as above" }])).toEqual([...first, "[3 lines: as above]", "end"]);
  });
});
