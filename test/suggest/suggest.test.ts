import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { Pattern } from "../../src/engine/patterns/pattern.ts";
import { DEFAULT_SETTINGS } from "../../src/engine/settings.ts";
import { patternFromLine } from "../../src/suggest/generalise.ts";
import { commandPattern } from "../../src/suggest/new-profile.ts";
import { specimenOf } from "../../src/suggest/specimen.ts";
import { draftRules } from "../../src/suggest/suggest.ts";
import { newUser } from "../support/binary.ts";

const PLAN = { chosen: [], candidates: [], settings: DEFAULT_SETTINGS };

function times(count, line) {
  return Array.from({ length: count }, (_, n) => line(n));
}

/** The lines that no draft takes. */
function spared(lines, mustStay = []) {
  const drafts = draftRules(
    [specimenOf(Buffer.from(`${lines.join("\n")}\n`), PLAN, { mustStay })],
    (text) => text.length,
  );
  const takes = ({ rule }, line) => Pattern.of(rule.pattern).test(line) && !Pattern.optional(rule.unless)?.test(line);
  return lines.filter((line) => !drafts.some((draft) => takes(draft, line)));
}

const request = (n, status = 200, ms = 5 + (n % 40)) => `GET /items/${n} ${status} ${ms}ms retries=0`;

test.each([
  ["a rare line", "cache directory moved to /var/cache"],
  ["a rare status", request(7, 418)],
  ["a rare word", request(7).replace("GET", "PURGE")],
  ["a rare count", request(7).replace("=0", "=4")],
  ["an outlier", request(7, 200, 31_000)],
  ["a value of another kind", request(7).replace("12ms", "n/a")],
])("no draft swallows %s", (_, odd) => {
  expect(spared(times(300, request).toSpliced(150, 0, odd))).toEqual([odd]);
});

test("no draft swallows a pinned line or a signal line of its own template", () => {
  const lines = times(100, (n) => `task ${n} says ${Bun.hash(`${n}`).toString(36).replace(/\d/g, "x")}`);
  const warnings = times(20, (n) => `warning: option ${n} is deprecated`);
  expect(spared([...lines, "task 100 says FAILED", ...warnings], [lines[40]])).toEqual([
    lines[40],
    "task 100 says FAILED",
    ...warnings,
  ]);
});

test.each([
  ["search hits", (n) => `src/pages/page${n}.js:import { render } from "../render.js";`],
  ["findings", (n) => `src/page${n % 3}.py:${n}:1: B007 loop variable is not used`],
  ["frames", (n) => `      /app/lru_test.go:25 +0x${n}c`],
  ["places within a line", (n) => `lint found a long line in page.js:${n}`],
  ["the reports of failed tests", (n) => [`___ test_size[${n}] ___`, `size = ${n}`, "E   AssertionError"][n % 3]],
  ["changed paths", (n) => ` M src/page${n}.js`],
])("no draft swallows %s", (_, line) => {
  expect(spared(times(30, line))).toEqual(times(30, line));
});

test("a logger's own place does not protect its lines, and a lone zero is a rare value", () => {
  const line = (n, size = 200 + n) => `12:00:${10 + (n % 50)} copy.go:41: stored ${size} kB`;
  expect(spared([...times(60, line), line(7, 0)])).toEqual([line(7, 0)]);
});

test("a suggested profile costs nothing that the built-in ones show", () => {
  const user = newUser();
  const input = `${times(40, (n) => `cc -c -o unit${n}.o unit${n}.c`).join("\n")}\n`;
  const { out, err } = user.winnow(["suggest", "--command", "make -n"], { input });
  expect([JSON.parse(out).rules, err]).toEqual([[], expect.stringContaining("make-dry-run")]);
  user.winnow(["import", user.write("make.json", out)]);
  expect(user.winnow(["filter", "--command", "make -n"], { input }).out).toBe(input);
});

test("a rule drafted for lines behind a runner's prefix fires", () => {
  const user = newUser();
  const command = ["--command", "docker compose logs"];
  const input = `${times(40, (n) => `web-1  | served /items/${n} from cache`).join("\n")}\n`;
  user.winnow(["import", user.write("logs.json", user.winnow(["suggest", ...command], { input }).out)]);
  const { lines } = JSON.parse(user.winnow(["filter", ...command, "--json"], { input }).out);
  expect(lines.filter(({ rule }) => rule.endsWith("/served-items")).length).toBe(40);
});

test("padding may vary, and CRLF gives the same drafts", () => {
  const lines = times(120, (n) => `[${String(n).padStart(3)}%] ${`obj/unit${n}.o`.padEnd(20)} done`);
  expect(spared(lines)).toEqual([]);
  const drafts = (ending) => draftRules([specimenOf(Buffer.from(lines.join(ending) + ending), PLAN, {})], () => 1);
  expect(drafts("\r\n")).toEqual(drafts("\n"));
});

test("a pattern drafted from any line matches that line", async () => {
  const pieces = fc.constantFrom(
    ..."a f Z 0 17 3.5 deadbeef1 / \\ . - _ : | [ ] ( ) { } ^ $ * + ? = \" ' é 日 😀".split(" "),
    " ",
    "  ",
    "\t",
  );
  const line = fc.array(pieces, { maxLength: 14 }).map((parts) => parts.join(""));
  await fc.assert(
    fc.property(line, fc.array(line, { maxLength: 3 }), (text, others) =>
      Pattern.of(patternFromLine(text, others)).test(text),
    ),
    { seed: 7, numRuns: 1500 },
  );
});

test("a drafted pattern generalises numbers, paths and hashes, and keeps the words", () => {
  const pattern = Pattern.of(patternFromLine("built src/app/main.ts as 9fceb02d0ae5 in 1.25s (3 chunks)"));
  expect(pattern.test("built lib/x.js as 0123456789ab in 12s (140 chunks)")).toBe(true);
  expect(pattern.test("skipped lib/x.js as 0123456789ab in 12s (140 chunks)")).toBe(false);
});

test.each([
  ["./build.sh --fast", "build.sh --slow", "build.shx"],
  ["cd app && python3 -u ops/roll.py --all", "python3 -u ops/roll.py", "python3 -u ops/other.py"],
  ["npm run deploy", "npm run deploy -- x", "npm run deploy:all"],
])("the match drafted for %s", (command, same, other) => {
  expect([same, other].map((line) => Pattern.of(commandPattern(command)).test(line))).toEqual([true, false]);
});

test("winnow suggest prints a profile, ranked by tokens, that imports and applies", () => {
  const user = newUser();
  const first = [...times(10, (n) => `linking unit ${n}`), ...times(80, request), "all done, now restart"];
  user.write("one.log", `${first.join("\n")}\n`);
  const second = `${[...times(20, (n) => request(n, 304)), request(1, 451)].join("\n")}\n`;
  const { out, status } = user.winnow(["suggest", "one.log", "-", "--command", "./serve.sh -p 80"], { input: second });
  expect([status, JSON.parse(out).rules.map(({ id }) => id)]).toEqual([0, ["get-items", "linking-unit"]]);
  expect(user.winnow(["import", user.write("serve.json", out)]).status).toBe(0);
  expect(user.winnow(["filter", "--command", "./serve.sh", "--bare"], { input: second }).out).toMatch(
    /^\[20 .*\]\nGET \/items\/1 451.*\n$/,
  );
});

test("winnow suggest names a missing file, and drafts nothing for output with no common shape", () => {
  const user = newUser();
  expect(user.winnow(["suggest", "gone.log"])).toMatchObject({
    status: 2,
    out: "",
    err: expect.stringContaining("gone.log"),
  });
  expect(JSON.parse(user.winnow(["suggest", "--command", "hello"], { input: "hello\n" }).out).rules).toEqual([]);
});
