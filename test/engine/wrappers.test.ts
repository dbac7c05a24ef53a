import { expect, test } from "bun:test";
import { filter, text, times, word } from "./support.ts";

const stamped = (...lines) => text(lines.flat().map((line) => `2027-01-02T09:30:00.1234567Z ${line}`));
const shownOf = (input) => filter(input, [], { detect: true }).output;
const FAILED = "##[error]Process completed with exit code 1.";
const chatter = (from) => times(30, (n) => `unpacked ${word(from + n)}`);

test("a step that passed takes what a tool's profile kept, but not its warnings", () => {
  const patch = ["diff --git a/x b/x", "@@ -1 +1 @@", times(30, (n) => ` context ${word(n)}`)].flat();
  const output = shownOf(
    stamped("##[group]Run a", "##[endgroup]", patch, "warning: low disk", "##[group]Run b", FAILED),
  );
  expect(output).not.toContain("context");
  expect(output).toContain("warning: low disk");
});

test("in a failed step the last group stays, though it has no word of failure", () => {
  const group = (title, lines) => [`##[group]${title}`, ...lines, "##[endgroup]"];
  const output = shownOf(
    stamped(group("Run c", []), group("fetch", chatter(0)), group("format", ["would restyle a.js"]), FAILED),
  );
  expect(output).not.toContain("unpacked");
  expect(output).toContain("##[group]format\nwould restyle a.js\n");
});

test("colour codes that gh spells out are erased", () => {
  expect(shownOf(stamped(chatter(0), "^[[31mtotal^[[0m is 3"))).toContain("\ntotal is 3\n");
});

test("a bullet at the margin is no failure, and a script's headings need no context", () => {
  const jobs = times(600, (n) => [`● tile ${word(n)} drawn`, times(3, (k) => `  layer ${k} took ${n % 9}ms`)].flat());
  expect(filter(text(jobs.flat())).lines.length).toBeLessThan(600);
});

test("a failed step shows its script, but not its environment", () => {
  const script = ["##[group]Run set -e", "set -e", "./lint --strict", "shell: /usr/bin/bash", "env:", "  CI: true"];
  const output = shownOf(stamped(script, "##[endgroup]", FAILED));
  expect(output).toContain("./lint --strict");
  expect(output).not.toContain("CI: true");
});

test("a script's own group whose title starts with Run keeps its output", () => {
  const output = shownOf(stamped("##[group]Run tests", "sum is 3", "wanted 4", "##[endgroup]", chatter(0), FAILED));
  expect(output).toContain("sum is 3\nwanted 4\n");
});
