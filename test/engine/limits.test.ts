/** Inputs built to exhaust the program. Each must finish, under a cap on memory, with its failures intact. */
import { expect, test } from "bun:test";
import { join } from "node:path";
import { BINARY, newUser } from "../support/binary.ts";
import { times, word } from "./support.ts";

const MOST_MEGABYTES = 200;
const FAILURE = "error: the one that matters";
const LAST = `\n${FAILURE}\n`;

async function filterFile(makeInput, rules) {
  const user = newUser();
  const input = user.write("input", makeInput());
  const profile = rules ? ["--profile", user.write("profile.json", { version: 1, name: "p", rules })] : [];
  const output = join(user.project, "output");
  const child = Bun.spawn([BINARY, "filter", input, ...profile], {
    env: user.env,
    stdout: Bun.file(output),
    timeout: 55_000,
  });
  // The peak in a child's resource usage starts from its parent's, so it is read from Linux's own record.
  let peak = 0;
  while (child.exitCode === null && child.signalCode === null) {
    const status = await Bun.file(`/proc/${child.pid}/status`)
      .text()
      .catch(() => "");
    peak = Math.max(peak, Number(/VmHWM:\s+(\d+)/.exec(status)?.[1] ?? 0));
    await Bun.sleep(5);
  }
  expect(child.exitCode).toBe(0);
  expect(peak / 1024).toBeLessThan(MOST_MEGABYTES);
  return Bun.file(output).text();
}

function randomBytes(length) {
  const bytes = Buffer.alloc(length);
  for (let [at, state] = [0, 1]; at < length; at++) {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    bytes[at] = state >>> 24;
  }
  return bytes;
}

test.each([
  ["a 100 MB line", () => "x".repeat(100_000_000) + LAST],
  [
    "a million distinct lines",
    () => times(1_000_000, (n) => `${word(n)} ${word(n * 7)}:${word(n * 3)}`).join("\n") + LAST,
  ],
  ["binary data", () => Buffer.concat([randomBytes(10_000_000), Buffer.from(LAST)])],
  ["an escape that never ends", () => `\x1b]0;${"title ".repeat(3_000_000)}${LAST}`],
  ["a control sequence that never ends", () => `\x1b[${"1;".repeat(5_000_000)}${LAST}`],
  ["escapes that never begin", () => "\x1b]".repeat(3_000_000) + LAST],
  ["progress that never ends its line", () => "\rdownloading 50%".repeat(1_000_000) + LAST],
  ["cursor moves far and often", () => "\x1b[999Cx\x1b[999B".repeat(300_000) + LAST],
  ["JSON nested 100,000 deep", () => `${'{"a":'.repeat(100_000)}1${"}".repeat(100_000)}${LAST}`],
  [
    "long runs of one character",
    () => [..." 0.-a:="].map((one) => `error:\n ${one.repeat(60_000)}x\n`.repeat(5)).join("") + LAST,
  ],
])("%s", async (_name, makeInput) => {
  expect((await filterFile(makeInput)).includes(FAILURE)).toBe(true);
});

test("a million errors all survive", async () => {
  const input = times(1_000_000, (n) => `src/a.c:${n}: error: no ${word(n)}\n`).join("");
  expect((await filterFile(() => input)) === input).toBe(true);
});

test("a pattern that backtracks without end", async () => {
  const rules = ["^(a+)+$", ".*a.*a.*b"].map((pattern, index) => ({ id: `r${index}`, action: "drop", pattern }));
  expect(await filterFile(() => times(300, (n) => `${"a".repeat(n * 50)}!\n`).join("") + LAST, rules)).toContain(
    FAILURE,
  );
});
