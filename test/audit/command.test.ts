import { expect, test } from "bun:test";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { newUser } from "../support/binary.ts";

const STEPS = ["sand", "prime", "paint", "varnish", "polish", "wrap"]
  .map((step) => `step: ${step} the cabinet doors\n`)
  .join("");

function auditPair(raw, compressed, ...flags) {
  const user = newUser();
  return user.winnow([
    "audit",
    "--raw",
    user.write("raw", raw),
    "--compressed",
    user.write("short", compressed),
    ...flags,
  ]);
}

function userWithBuild() {
  const user = newUser();
  user.write(
    "build",
    `#!/bin/sh\necho ran >> runs\nprintf '${STEPS}--- FAIL: TestHinge (0.0%s)\n' "$$s"\nexit 1\n`,
    0o755,
  );
  return { user, runs: () => readFileSync(join(user.project, "runs"), "utf8").split("\n").length - 1 };
}

test("the exit status follows the worst finding, and --strict takes any loss", () => {
  const raw = "one\ntwo\n\nerror: three\n";
  const statuses = (compressed) => [[], ["--strict"]].map((flags) => auditPair(raw, compressed, ...flags).status);
  expect(statuses("one\ntwo\nerror: three\n")).toEqual([0, 0]);
  expect(statuses("one\nerror: three\n")).toEqual([0, 1]);
  expect(statuses("one\n[truncated]\nerror: three\n")).toEqual([1, 1]);
  expect(statuses("one\ntwo\n")).toEqual([1, 1]);
});

test("the report gives each loss its raw line, and --quiet is one line", () => {
  const raw = `${STEPS}error: \x1b[31mhinge\x1b]0;title\x07 missing\n`;
  expect(auditPair(raw, STEPS).out).toContain("line 7: error: hinge missing");
  expect(auditPair(raw, STEPS, "--quiet").out).toMatch(/^critical loss: 1 signal line lost[^\n]*\n$/);
});

test("--json lists every loss, and its parts add up to the saving", () => {
  const raw = Array.from({ length: 300 }, (_, n) => `error: case ${n}\n\n`).join("");
  const { losses, tokens, cuts } = JSON.parse(
    auditPair(`${raw}${"same\n".repeat(50)}`, "error: case 0\n... more\nsame\n", "--json").out,
  );
  expect(losses).toHaveLength(299);
  expect(losses[0]).toEqual({
    line: 3,
    severity: "critical",
    reason: "failure",
    text: "error: case 1",
    cut: "uncounted",
  });
  expect(cuts).toMatchObject([{ kind: "uncounted", markerLine: 2, lost: 299 }]);
  expect(tokens.noise + tokens.signal + tokens.unmeasured + tokens.rewording).toBe(tokens.raw - tokens.compressed);
  expect(tokens.unmeasured).toBeGreaterThan(tokens.noise);
  expect(tokens.noise).toBeGreaterThan(90);
});

test("--compressor says that it runs twice, and finds the lost name, the hidden status and the likely cut", () => {
  const { user, runs } = userWithBuild();
  user.write("snip", '#!/bin/sh\n"$@" | head -n 2\necho "+5 more lines"\n', 0o755);
  const { out, err, status } = user.winnow(["audit", "--compressor", "./snip", "--", "./build"]);
  expect([status, runs()]).toEqual([1, 2]);
  expect(err).toContain("twice");
  expect(out).toMatch(/line 7: --- FAIL: TestHinge.*Likely cut:\n {2}snip .*Exit status 1 became 0/s);
});

test("timings that differ between the two runs are no loss", () => {
  expect(userWithBuild().user.winnow(["audit", "--strict", "--compressor", "env", "--", "./build"]).status).toBe(0);
});

test("a compressor that cannot be run gives no report", () => {
  const { user } = userWithBuild();
  expect(user.winnow(["audit", "--compressor", "no-such-compressor run", "--", "./build"])).toMatchObject({
    status: 2,
    out: "",
  });
  expect(existsSync(join(user.project, "runs"))).toBe(false);
  for (const [line, command] of [
    ["A=1 no-such-compressor", "./build"],
    ["false", "true"],
    ["env", "no-such-command"],
  ]) {
    expect(user.winnow(["audit", "--json", "--compressor", line, "--", command])).toMatchObject({ status: 2, out: "" });
  }
});

test("Winnow is judged from one run, or a saved one, by rule", () => {
  const { user, runs } = userWithBuild();
  const rules = [
    { id: "steps", action: "drop", pattern: "^step", force: true },
    { id: "blunt", action: "drop", pattern: "FAIL", force: true },
  ];
  user.write(join(user.winnowHome, "rules/b.json"), { version: 1, name: "b", match: { command: "^build" }, rules });
  const lossesOf = (...args) => JSON.parse(user.winnow(["audit", "--json", ...args]).out).losses.slice(0, 1);
  expect([lossesOf("--", "./build"), runs()]).toMatchObject([[{ line: 7, severity: "critical", rule: "b/blunt" }], 1]);
  user.winnow(["run", "--", "./build"]);
  expect([lossesOf("last"), runs()]).toMatchObject([[{ line: 7, rule: "b/blunt" }], 2]);
});

test.each(["rtk", "snip", "tokf", "tokenjuice"])("--profile-info %s gives its version, source and cuts", (name) => {
  const user = newUser();
  const { version, source, cuts } = JSON.parse(user.winnow(["audit", "--profile-info", name, "--json"]).out);
  const { out } = user.winnow(["audit", "--profile-info", name]);
  for (const text of [version, source, ...cuts.flatMap(Object.values)]) expect(out).toContain(text);
  expect(cuts.length).toBeGreaterThan(5);
});

test.each([
  [[]],
  [["--raw", "x"]],
  [["--raw", "x", "--compressed", "y"]],
  [["--compressor", "env"]],
  [["last"]],
  [["--profile-info", "x"]],
])("wrong usage %j exits 2 with no report", (args) =>
  expect(newUser().winnow(["audit", ...args])).toMatchObject({
    status: 2,
    out: "",
    err: expect.stringMatching(/^winnow: /),
  }),
);

test("binary data is refused, and UTF-16 with its mark counts as its text", () => {
  const binary = auditPair(Buffer.from(Array.from({ length: 512 }, (_, n) => n % 7)), STEPS);
  expect([binary.status, binary.out]).toEqual([2, ""]);
  const { outcome, tokens } = JSON.parse(auditPair(Buffer.from(`\ufeff${STEPS}`, "utf16le"), STEPS, "--json").out);
  expect([outcome, tokens.raw]).toEqual(["clean", tokens.compressed]);
});

test("a compressor's line that the shell cannot read is refused before anything runs", () => {
  const { user } = userWithBuild();
  const { status, out } = user.winnow(["audit", "--compressor", "env '", "--", "./build"]);
  expect([status, out, existsSync(join(user.project, "runs"))]).toEqual([2, "", false]);
});
