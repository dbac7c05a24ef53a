import { expect, test } from "bun:test";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { newUser } from "../support/binary.ts";

const TEST = [process.execPath, "test"];

/** A suite for the real `bun test` in which the tests named in `broken` fail. */
function writeSuite(user, broken: string[], padding = "") {
  const tests = ["adds tax", "rounds cents", "splits bills"].map(
    (name, n) =>
      `test("${name}", () => {\n  expect({ total: ${broken.includes(name) ? 900 + n : n} }).toEqual({ total: ${n} });\n});\n${"\n".repeat(8)}`,
  );
  user.write("money.test.js", `${padding}import { expect, test } from "bun:test";\n${"\n".repeat(8)}${tests.join("")}`);
}

test("--delta shows new failures in full, names fixed ones and shortens unchanged ones", () => {
  const user = newUser();
  writeSuite(user, ["adds tax", "rounds cents"]);
  expect(user.winnow(["run", "--", ...TEST]).out).toContain('"total": 901');
  writeSuite(user, ["rounds cents", "splits bills"], "// moved\n");
  const { out, status } = user.winnow(["run", "--delta", "--", ...TEST]);
  expect(status).toBe(1);
  expect(out).toStartWith("fixed: adds tax\n");
  expect(out).toMatch(/^unchanged: rounds cents at \S*money\.test\.js:23:\d+: .*toEqual/m);
  expect(out).not.toContain('"total": 901');
  expect(out).toContain('"total": 902');
  expect(out).toContain("2 fail");
  expect(user.winnow(["show", /winnow show (\w+)/.exec(out)[1]]).out).toContain('"total": 901');

  writeSuite(user, []);
  expect(user.winnow(["run", "--delta", "--", ...TEST])).toMatchObject({
    status: 0,
    out: expect.stringMatching(/^fixed: rounds cents\nfixed: splits bills\n/),
  });
});

test("--delta compares only with the same command in the same folder", () => {
  const user = newUser();
  const script = user.write(
    "check",
    "#!/bin/sh\necho 'src/a.c:3:1: error: no such type'; echo '    3 | size n;'; exit 1\n",
    0o755,
  );
  const other = join(user.project, "other");
  mkdirSync(other);
  const { out } = user.winnow(["run", "--delta", "--", script]);
  expect(user.winnow(["run", "--delta", "--", script], { cwd: other }).out).toBe(out);
  expect(user.winnow(["run", "--delta", "--", script, "-v"]).out).toBe(out);
});

test("--format markdown gives test, type, assertion, place and stack, alike in run and filter", () => {
  const user = newUser();
  writeSuite(user, ["rounds cents"]);
  const { out, status } = user.winnow(["run", "--format", "markdown", "--", ...TEST]);
  expect(status).toBe(1);
  expect(out).toMatch(
    /## 1\. `rounds cents`\n\n- \*\*Type:\*\* `assertion`\n- \*\*Assertion:\*\* `.*toEqual.*`\n- \*\*Place:\*\* `\S*money\.test\.js:22:\d+`\n- \*\*Stack:\*\*\n {2}- `at /,
  );
  expect(out).toContain('"total": 901');
  expect(out).toContain("1 fail");
  const input = user.winnow(["show", "last"]).bytes;
  expect(
    user.winnow(["filter", "--format", "markdown", "--command", TEST.join(" "), "--exit", "1"], { input }).out,
  ).toBe(out);
});
