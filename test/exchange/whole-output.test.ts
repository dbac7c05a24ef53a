import { describe, expect, test } from "bun:test";
import * as fc from "fast-check";
import { compileTemplate } from "../../src/engine/actions/whole/template-syntax.ts";
import { createEngine, filterBytes } from "../../src/engine/engine.ts";
import { lineReports, textOf } from "../../src/engine/events.ts";
import { DEFAULT_SETTINGS } from "../../src/engine/settings.ts";
import { checkProfile } from "../../src/profiles/parse.ts";

function planOf(rules, bare) {
  const profile = checkProfile(
    { version: 1, name: "p", rules: rules.map((rule, n) => ({ id: `r${n}`, ...rule })) },
    "p",
  );
  return { chosen: [profile], candidates: [], settings: DEFAULT_SETTINGS, bare };
}
const apply = (rules, input, { bare = true, exit } = {}) =>
  filterBytes(Buffer.from(input), planOf(rules, bare), { exit, run: "abc123" }).output;
const WORDS = "alder birch cedar elm fir hazel larch maple oak pine rowan spruce willow yew".split(" ");
const steps = WORDS.map((word) => `planted a row of ${word} along the northern fence\n`).join("");

const CASES = [
  [[{ action: "limit", head: 1, tail: 1, marker: "({{.count}} cut)" }], "a\nb\nc\nd\n", "a\n(2 cut)\nd\n"],
  [[{ action: "limit", tail: 2 }], "a\nb\nc\nd\n", "[2 more lines]\nc\nd\n"],
  [[{ action: "limit", head: 4, marker: "cut" }], "a\nb\nc\nd\n", "a\nb\nc\nd\n"],
  [
    [
      { action: "limit", head: 1, marker: "cut" },
      { action: "keep", pattern: "c" },
    ],
    "a\nb\nc\n",
    "a\nc\ncut\n",
  ],
  [[{ action: "limit", bytes: 10, marker: "cut" }], "ab\nééé\nlast\n", "ab\né\ncut\n"],
  [[{ action: "clip", width: 4, ellipsis: "…" }], "😀😀😀😀\n😀😀😀😀😀\n", "😀😀😀😀\n😀😀😀…\n"],
  [[{ action: "tally", ignore: ["\\d"] }], "a\n b1\nb2\n", "b (x2)\na\n"],
  [[{ action: "tally", pattern: "\\.(\\w+)$", top: 1, append: true }], "a.c\nb.h\nc.h\n", "a.c\nb.h\nc.h\nh: 2\n"],
  [
    [{ action: "tally", field: "k", order: "seen", text: "{{.key}}:{{range .events}} {{.v}}{{end}}" }],
    '{"k":"x","v":1}\nno\n{"k":"y","v":2}\n{"k":"y","v":3}\n',
    "x: 1\ny: 2 3\n",
  ],
  [[{ action: "count", counters: { a: "a", z: "z" } }], "a\nab\nb\n", "a: 2\nz: 0\n"],
  [
    [
      { action: "count", counters: { n: "." }, append: true },
      { action: "limit", head: 1, marker: "" },
      { action: "template", text: "{{.stats.n}} in all:\n> {{.lines}}\n" },
    ],
    "a\nb\n",
    "2 in all:\n> a\n",
  ],
  [
    [
      { action: "drop", pattern: "a" },
      { action: "message", text: "done" },
    ],
    "a\n\na\n",
    "done\n",
  ],
  [[{ action: "message", text: "done" }], "\nb\n", "\nb\n"],
  [
    [
      { action: "message", when: "a\\nb", text: "both", final: true },
      { action: "drop", pattern: "" },
    ],
    "a\nb\n",
    "both\n",
  ],
  [[{ action: "message", when: "a", unless: "b", text: "only" }], "a\nb\n", "a\nb\n"],
  [
    [{ action: "states", states: [{ name: "x", keep: "!", until: "^-", next: "y" }, { name: "y" }] }],
    "a\nb!\n-\nc\n",
    "b!\nc\n",
  ],
  [
    [{ action: "extract", fields: ["id", "tags", "gone"] }],
    '{\n"id": 12345678, "tags": ["a", null], "x": 1\n}\n',
    "id: 12345678\ntags: [a <nil>]\n",
  ],
  [[{ action: "extract", fields: ["id"] }], "not json\n", "not json\n"],
  [[{ action: "shape", depth: 2 }], '{"b":[{"c":{"d":1}}],"a":true}\n', "{\n  a: bool\n  b: [{\n    c: ...\n  }]\n}\n"],
];

test.each(CASES)("%j", (rules, input, output) => expect(apply(rules, input)).toBe(output));

test("any chunking gives the same text, and each line is accounted for once", async () => {
  const lines = fc.array(fc.constantFrom("a", "b!", "", "-", "c.h", "error: é", '{"k":"x"}'), { maxLength: 30 });
  const rules = fc.array(fc.constantFrom(...CASES.map(([all]) => all[0])), { minLength: 1, maxLength: 3 });
  await fc.assert(
    fc.property(rules, lines, fc.integer({ min: 1, max: 9 }), fc.boolean(), (chosen, texts, size, bare) => {
      const bytes = Buffer.from(texts.map((text) => `${text}\n`).join(""));
      const engine = createEngine(planOf(chosen, bare));
      const events = [];
      for (let at = 0; at < bytes.length; at += size) events.push(...engine.write(bytes.subarray(at, at + size)));
      events.push(...engine.end());
      expect(textOf(events)).toBe(filterBytes(bytes, planOf(chosen, bare)).output);
      expect(lineReports(events).map(({ n }) => n)).toEqual(texts.map((_, n) => n + 1));
    }),
    { seed: 6, numRuns: 400 },
  );
});

test("a JSON document on one overlong line is read whole", () => {
  expect(
    apply([{ action: "extract", fields: ["id"] }], `${JSON.stringify({ pad: "x".repeat(200_000), id: 7 })}\n`),
  ).toBe("id: 7\n");
});

test("output past what a rule may hold passes whole", () => {
  const input = "x\n".repeat(200_001);
  expect(apply([{ action: "template", text: "{{.count}}" }], input) === input).toBe(true);
});

describe("in normal use", () => {
  test("the guard takes a changed migration or configuration path back from a cut", () => {
    const changes = " M src/author.ts\n M db/migrations/004.sql\n\tmodified:   .env\n";
    const output = apply([{ action: "limit", head: 1 }], `${steps}${changes}${steps.toUpperCase()}`, { bare: false });
    expect(output).toContain("[14 more lines]\n M db/migrations/004.sql\n\tmodified:   .env\n");
  });

  test("the guard takes a failure back from a cut, and the counts stay true", () => {
    const output = apply(
      [{ action: "limit", head: 1, marker: "... more" }],
      `${steps}error: frost\n${steps.toUpperCase()}`,
      { bare: false },
    );
    expect(output.split("\n").slice(1)).toEqual([
      "[13 more lines]",
      "error: frost",
      "[14 more lines]",
      "[27 lines left out: winnow show abc123]",
      "",
    ]);
  });

  test.each([
    [
      [
        { action: "drop", pattern: "" },
        { action: "message", text: "all good" },
      ],
    ],
    [[{ action: "message", when: "planted", text: "all good" }]],
    [[{ action: "count", counters: { n: "row" }, text: "all good: {{.n}}" }]],
    [[{ action: "template", text: "all good: {{.count}}" }]],
  ])("%j never follows a failure", (rules) => {
    expect(apply(rules, steps, { bare: false, exit: 0 })).toContain("all good");
    expect(apply(rules, steps, { bare: false, exit: 1 })).not.toContain("all good");
    expect(apply(rules, `error: frost\n${steps}`, { bare: false })).not.toContain("all good");
  });
});

describe("templates", () => {
  test.each([
    ["{{if and (eq .a 0) .b}}x{{else if gt .b 1}}y{{else}}z{{end}}", { a: 1, b: 2 }, "y"],
    ["{{with .a}}{{.b}}{{$.c}}{{end}} {{.none}}", { a: { b: 1 }, c: 2 }, "12 <no value>"],
    ["{{range $k, $v := .}}{{$k}}={{$v}};{{end}}", { b: 1, a: 2 }, "a=2;b=1;"],
    ['a {{- /* note */ -}} {{len . | printf "%03d}}"}}', [1, 2], "a002}}"],
    ["{{.constructor}} {{.a}}", { a: "{{.b}}" }, "<no value> {{.b}}"],
  ])("%s", (source, data, text) => expect(compileTemplate(source)(data)).toBe(text));

  test.each([
    ["{{if .a}}", "has no {{end}}"],
    ["{{end}}", "closes nothing"],
    ["{{.a", "is not closed"],
    ["{{upper .a}}", '"upper" is not'],
  ])("%s is refused with its cause", (text, cause) => {
    expect(() => planOf([{ action: "template", text }])).toThrow("rules[0].text: invalid template");
    expect(() => compileTemplate(text)).toThrow(cause);
  });
});
