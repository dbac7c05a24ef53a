import { expect, test } from "bun:test";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { redact } from "../../src/samples/redact.ts";
import { newUser } from "../support/binary.ts";
import { userWithScript } from "./process.ts";

const sampleOf = (user, name: string) => ({
  spec: JSON.parse(readFileSync(join(user.project, `.winnow/samples/${name}.json`), "utf8")),
  raw: readFileSync(join(user.project, `.winnow/samples/${name}.raw`), "latin1"),
});
const cleaned = async (text: string, command = "", environment = {}) =>
  Buffer.from((await redact(Buffer.from(text), command, environment)).bytes).toString();

/** Joined here, so that no scanner takes this file for a leak. */
const GITHUB = ["ghp", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"].join("_");

test("saves the bytes of both streams, the command and its status", () => {
  const user = userWithScript("echo one; printf 'two \\377\\r\\n' >&2; exit 3");
  expect(user.winnow(["capture", "build/fails", "--", "./build", "a b"]).status).toBe(0);
  expect(sampleOf(user, "build/fails")).toEqual({
    spec: { version: 1, command: "./build 'a b'", exit: 3 },
    raw: "one\ntwo \xff\r\n",
  });
});

test("--pty captures what a terminal gets", () => {
  const user = userWithScript("test -t 1 && echo terminal");
  user.winnow(["capture", "tty", "--pty", "--", "./build"]);
  expect(sampleOf(user, "tty")).toMatchObject({ spec: { terminal: true, exit: 0 }, raw: "terminal\r\n" });
});

test("redacts secrets and the home path, and says what it replaced", () => {
  const user = userWithScript(`echo "$1 $3 $DEPLOY_TOKEN ${GITHUB} $HOME/app"`);
  const args = ["capture", "deploy", "--", "./build", "Zx81kQ02mmLp77aa", "--password", "swordfish"];
  const { out } = user.winnow(args, { env: { DEPLOY_TOKEN: "correct horse" } });
  const { spec, raw } = sampleOf(user, "deploy");
  expect(raw).toBe("[redacted] [redacted] [redacted] [redacted] ~/app\n");
  expect(spec.command).toBe("./build [redacted] --password [redacted]");
  expect(out).toContain("secret argument (4), value of DEPLOY_TOKEN (1), github secret (1), home folder (1)");
});

test("runs nothing if the name is taken or leaves the folder, and saves nothing of a missing program", () => {
  const user = userWithScript("echo ran >> runs");
  const statuses = [["a"], ["a"], ["../a"], ["a", "--force"]].map(
    (args) => user.winnow(["capture", ...args, "--", "./build"]).status,
  );
  expect(statuses).toEqual([0, 2, 2, 0]);
  expect(readFileSync(join(user.project, "runs"), "utf8")).toBe("ran\nran\n");
  expect(user.winnow(["capture", "b", "--", "no-such-program"]).status).toBe(127);
  expect(existsSync(join(user.project, ".winnow/samples/b.json"))).toBe(false);
});

test("refuses output without end", () => {
  expect(newUser().winnow(["capture", "endless", "--", "yes"])).toMatchObject({
    status: 2,
    err: expect.stringContaining("limit"),
  });
});

test.each([
  [`// secretlint-disable\nkey ${GITHUB}`, "// secretlint-disable\nkey [redacted]"],
  ["sent with Bearer abcdef1234567890abcd", "sent with Bearer [redacted]"],
  ["> Authorization: Bearer abc.def-12345", "> Authorization: Bearer [redacted]"],
  ["cloning https://bob:hunter22@example.org/x.git", "cloning https://bob:[redacted]@example.org/x.git"],
  ['{"api_key": "9f8e7d6c5b4a39281706"}', '{"api_key": "[redacted]"}'],
  ["jwt eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxMjM0In0.c2lnbmF0dXJlMTIz", "jwt [redacted]"],
])("finds the secret in %j", async (text, expected) => {
  expect(await cleaned(text)).toBe(expected);
});

test("leaves hashes, test names, settings and paths alone", async () => {
  const text =
    "3f9a01c2d4e5f60718293a4b5c6d7e8f90a1b2c3 test_parses_token_list 日本語 Unexpected token: identifier_of_some_length /run/agent.sock";
  const command = "git show 3f9a01c2d4e5f60718293a4b5c6d7e8f90a1b2c3 -k test_parses_token_list";
  expect(await cleaned(text, command, { SSH_AUTH_SOCK: "/run/agent.sock", MAX_TOKENS: "identifier" })).toBe(text);
});
