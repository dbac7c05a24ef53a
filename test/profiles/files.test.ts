import { describe, expect, test } from "bun:test";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { get_encoding } from "tiktoken";
import { newUser } from "../support/binary.ts";
import { BUILD_LOG, FILTERED, filterBuild, MY_BUILD } from "./project.ts";

function userWith(profile) {
  const user = newUser();
  user.write(join(user.winnowHome, "rules/my-build.json"), profile);
  return user;
}

test("a user's profile applies, and the closing line leads to the original", () => {
  const user = userWith(MY_BUILD);
  const { out } = filterBuild(user);
  expect(out).toMatch(FILTERED);
  expect(user.winnow(["show", /show (\w+)/.exec(out)[1]]).out).toBe(BUILD_LOG);
});

test("--json has tiktoken's counts and each line's verdict, and --bare no closing line", () => {
  const user = userWith(MY_BUILD);
  const { output, tokens, lines } = JSON.parse(filterBuild(user, "--json").out);
  const count = (text) => get_encoding("o200k_base").encode_ordinary(text).length;
  expect(output).toMatch(FILTERED);
  expect(tokens).toEqual({ raw: count(BUILD_LOG), filtered: count(output) });
  expect([lines.length, lines[0], lines[20], lines[25]]).toEqual([
    26,
    { n: 1, verdict: "dropped", rule: "my-build/info" },
    { n: 21, verdict: "folded", rule: "my-build/uploads" },
    { n: 26, verdict: "kept", rule: "my-build/result" },
  ]);
  expect(filterBuild(user, "--bare").out).toBe("[5 lines: uploads]\nBUILD OK\n");
});

test("a profile saved with a byte order mark and CRLF, in a folder of another script, works as a clean one", () => {
  const user = newUser();
  const file = user.write("規則 mine/p.json", `\ufeff${JSON.stringify(MY_BUILD, null, 2).replaceAll("\n", "\r\n")}`);
  expect(filterBuild(user, "--profile", file).out).toMatch(FILTERED);
});

describe.each([
  [{ rules: [{ id: "a", action: "drop", pattern: "(" }] }, "rules[0].pattern: invalid pattern"],
  [{ rules: [{ id: "a", action: "dorp", pattern: "x" }] }, 'rules[0].action: unknown action "dorp"'],
  [{ rules: [{ id: "a", action: "drop", patern: "x" }] }, "rules[0].patern: unknown field"],
  [
    { rules: [{ id: "a", action: "section", start: "x", rules: [{ id: "b", action: "drop" }] }] },
    "rules[0].rules[0].pattern: missing",
  ],
  [{ rules: [MY_BUILD.rules[0], MY_BUILD.rules[0]] }, 'the id "info" is used twice'],
  [{ match: { comand: "x" } }, "match.comand: unknown field"],
  [{ name: "../up" }, "name: expected"],
  [{ version: 2 }, "version: this release reads version 1"],
  ['{\n  "version": 1,,\n}', "at line 2"],
  [Buffer.from("\ufeff{}", "utf16le"), "UTF-16"],
  [" ".repeat(2 ** 20 + 1), "larger than the limit"],
])("broken profile %#", (fault, cause) => {
  const user = userWith(typeof fault === "string" || Buffer.isBuffer(fault) ? fault : { ...MY_BUILD, ...fault });

  test("is refused where it is named, with its file, field and cause", () => {
    const { status, err } = filterBuild(user, "--profile", "my-build");
    expect([status, err]).toEqual([2, expect.stringContaining("my-build.json: ")]);
    expect(err).toContain(cause);
  });

  test("costs the proxy one line of warning", () => {
    const { status, out, err } = user.winnow(["run", "--", "sh", "-c", "echo ran; exit 3"]);
    expect([status, out, err]).toEqual([3, "ran\n", expect.stringMatching(/^winnow: .*my-build\.json.*\n$/)]);
  });
});

test("a project's profile waits for trust, wins over the user's from any subfolder, and an edit cancels that", () => {
  const user = userWith({ ...MY_BUILD, rules: [] });
  user.write(".winnow/rules/build.json", MY_BUILD);
  expect(filterBuild(user)).toMatchObject({ out: BUILD_LOG, err: expect.stringContaining("winnow trust") });
  expect(user.winnow(["which", "--", "my_build"]).out).toContain("it is not trusted");

  expect(user.winnow(["trust"]).status).toBe(0);
  const cwd = join(user.project, "src");
  mkdirSync(cwd);
  expect(user.winnow(["filter", "--command", "my_build"], { input: BUILD_LOG, cwd })).toMatchObject({
    out: expect.stringMatching(FILTERED),
    err: "",
  });

  user.write(".winnow/rules/build.json", { ...MY_BUILD, description: "edited" });
  expect(filterBuild(user).out).toBe(BUILD_LOG);
});

describe("config.toml", () => {
  function configured(toml) {
    const user = userWith(MY_BUILD);
    user.write(join(user.winnowHome, "config.toml"), toml);
    return filterBuild(user);
  }

  test.each([
    'disabled_profiles = ["my-build"]',
    'never_filter = ["^my_build"]',
    "\ufeffversion = 1\r\nlossless = true\r\n",
  ])("%j leaves the output whole", (toml) => {
    expect(configured(toml)).toMatchObject({ out: BUILD_LOG, err: "" });
  });

  test.each([
    ["los_less = true", "config.toml: los_less: unknown field"],
    ['hints = "two"', "config.toml: hints: expected number"],
    ["hints = = 1", "config.toml: not valid TOML"],
  ])("%j is named, and nothing is cut meanwhile", (toml, cause) => {
    expect(configured(toml)).toMatchObject({ out: BUILD_LOG, err: expect.stringContaining(cause) });
  });
});
