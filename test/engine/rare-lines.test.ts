import { describe, expect, test } from "bun:test";
import { filterBytes } from "../../src/engine/engine.ts";
import { filter, filterInChunks, planWith, RUN, text, times, word } from "./support.ts";

const spread = (n, low, high) => low + ((n * 7919) % (high - low));

/** Checks that the odd lines, given by position, are shown, and that most of 2,000 usual ones are not. */
function expectShown(usual, odd) {
  const { lines } = filter(text(times(2000, (n) => odd[n] ?? usual(n))));
  expect(lines).toEqual(expect.arrayContaining(Object.values(odd)));
  expect(lines.length).toBeLessThan(500);
}

describe("among routine lines", () => {
  test.each([
    ["version", () => "v2.14.3", "v2.9.1"],
    ["address", () => "10.4.0.12", "10.4.0.99"],
    ["region", () => "eu-west-1", "eu-west-2"],
    ["long number", () => "20260901", "20240117"],
    ["small size", (n) => spread(n, 200000, 900000), 512],
    ["large share", (n) => `${spread(n, 5, 30)}%`, "97%"],
    ["negative number", (n) => spread(n, 40, 90), -3],
    ["unfinished fraction", (n) => `${spread(n, 100, 900)}/${spread(n, 100, 900)}`, "410/412"],
    ["pair that differs", (n) => `${spread(n, 100, 900)} of ${spread(n, 100, 900)}`, "410 of 412"],
  ])("every line with a rare %s stays", (_name, usual, rare) => {
    const line = (n, value) => `checked host ${word(n)} and found ${value} there`;
    expectShown((n) => line(n, usual(n)), Object.fromEntries([900, 1300, 1700].map((n) => [n, line(n, rare)])));
  });

  test("a burst of a rare state stays", () => {
    expectShown(
      (n) => `node ${word(n)} is ready now`,
      Object.fromEntries(times(12, (k) => [900 + k, `node ${word(900 + k)} is pending now`])),
    );
  });

  test("a list of exceptions with no alarm word stays", () => {
    expectShown(
      (n) => `copied ${word(n)} to the new cluster`,
      Object.fromEntries(times(25, (k) => [500 + k * 50, `left ${word(k)} (its lock is held)`])),
    );
  });

  test("warnings about different ids stay, up to a point", () => {
    const warning = (n) => `2027-01-02 10:00:00 WARN order ${70000 + n * 3} has no address`;
    const { lines } = filter(text(times(400, warning)));
    expect(lines.slice(0, 19)).toEqual(times(19, warning));
    expect(lines.length).toBeLessThan(25);
  });

  test("a share that falls is no progress", () => {
    const lines = times(40, (n) => `module ${n + 1} has a coverage of ${n === 22 ? 12 : 98}%`);
    expect(filter(text(lines)).lines).toContain(lines[22]);
  });
});

describe.each([
  ["indented", "  "],
  ["flat", ""],
])("in a script's %s steps", (_name, indent) => {
  const jobs = (message) =>
    text(
      times(400, (n) => [
        `Processing tenant ${word(n)}`,
        `${indent}reading ${spread(n, 10, 999)} invoices`,
        `${indent}matching ${spread(n, 10, 999)} payments`,
        ...(n === 250 || n === 330 ? [indent + message] : []),
      ]).flat(),
    );

  test.each(["ERROR: no balance", "warning: over quota", "left for later, a session is open"])(
    "%j comes with its subject, however it is chunked",
    (message) => {
      const bytes = Buffer.from(jobs(message));
      const { output } = filterBytes(bytes, planWith(), { exit: 0, run: RUN });
      for (const n of [250, 330]) expect(output).toContain(`Processing tenant ${word(n)}`);
      expect(output).not.toContain(word(300));
      expect(filterInChunks(bytes, planWith(), [7, 90], { ticks: true }).output).toBe(output);
    },
  );
});

test.each([
  ["findings", (n) => `docs/${word(n)}.md:${spread(n, 1, 300)} MD013 the line is too long`],
  ["YAML", (n) => `    image: shop/${word(n)}`],
  ["an environment", (n) => `${word(n).toUpperCase()}_URL=https://example.com/${word(n + 1)}`],
  ["a list", (n) => `  - ${word(n)} needs a manual step`],
  ["source code", (n) => `  register("${word(n)}", handler, ${spread(n, 1, 300)});`],
])("%s from an unknown command arrives whole", (_name, line) => {
  expect(filter(text(times(900, line))).lines).toEqual(times(900, line));
});

test.each([
  ["CSV", (n) => `${n * 3},${word(n)},${["free", "pro"][n % 2]},${spread(n, 1, 90)}`],
  ["a table", (n) => `│ row ${n * 3} │ ${word(n)} │`],
  ["XML", (n) => `  <item id="${n * 3}">${word(n)}</item>`],
  ["a finding on every line of a file", (n) => `a.py:${n + 1}: trailing space`],
])("%s is data, however alike its lines", (_name, line) => {
  expect(filter(text(times(900, line))).lines).toEqual(times(900, line));
});

test("a state that one line in twelve has is an exception", () => {
  const lines = times(
    240,
    (n) => `tenant ${word(n)} of the northern region was ${n % 12 === 5 ? "parked" : "moved"} today`,
  );
  const shown = filter(text(lines)).lines;
  expect(shown).toEqual(expect.arrayContaining(lines.filter((line) => line.includes("parked"))));
  expect(shown.length).toBeLessThan(180);
});

test("a number that stood still and then moves is no counter", () => {
  const lines = times(60, (n) => `worker ${n + 1} left ${n === 30 || n === 31 ? 1 : 0} jobs behind`);
  expect(filter(text(lines)).lines).toEqual(expect.arrayContaining([lines[30], lines[31]]));
});

test("errors that differ in a ten-digit id are not repeats", () => {
  const errors = times(8, (n) => `2027-01-02 10:00:00 ERROR payment ${1203004000 + n * 17} bounced`);
  expect(filter(text(errors)).lines).toEqual(errors);
});

test("a rare word among hashes stays, with the round of work that it ends", () => {
  const round = (n) => [
    `Tenant ${word(n)} (north)`,
    `checksum is ${((n + 1) * 2654435761).toString(16)}`,
    "index was rebuilt",
    "views were refreshed twice",
    `result is ${n === 300 ? "partial" : "complete"}`,
  ];
  const { output } = filter(text(times(400, round).flat()));
  expect(output).toContain(text(round(300)));
  expect(output).not.toContain(word(350));
});

test("a notice comes with the line after it", () => {
  const lines = times(900, (n) => (n === 700 ? "the next file came from the cache" : `packed ${word(n)} into it`));
  expect(filter(text(lines)).output).toContain(text(lines.slice(700, 702)));
});

test("an outlier among the first lines does not hide a later one", () => {
  const line = (n, amount) => `invoice for ${word(n)} posted at $${amount}`;
  expectShown((n) => line(n, spread(n, 10, 99)), { 2: line(2, 4100), 1500: line(1500, 4000) });
});

test("an odd number among one warning's repeats stays", () => {
  const line = (rows) => `2027-01-02 10:00:00 WARN slow query read ${rows} rows`;
  expectShown((n) => line(spread(n, 10, 999)), { 1500: line(8400000) });
});
