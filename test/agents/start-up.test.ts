import { expect, test } from "bun:test";
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { claude } from "./payloads.ts";
import { agentUser, BUILD_PROFILE, buildOutput } from "./project.ts";

const filtered = (user) => user.winnow(["filter", "--command", "./build"], { input: buildOutput(200) });

function cacheFiles(user) {
  const folder = join(user.winnowHome, "cache");
  return readdirSync(folder).map((name) => join(folder, name));
}

test("checked profiles and settings are remembered, for their owner alone, until their text changes", () => {
  const user = agentUser();
  user.write(join(user.winnowHome, "config.toml"), "never_filter = ['^other']");
  const first = filtered(user).out;
  filtered(user);
  const stamps = () => cacheFiles(user).map((file) => [statSync(file).ino, statSync(file).mode & 0o777]);
  const before = stamps();
  expect(before.map(([, mode]) => mode)).toEqual([0o600, 0o600]);
  expect(filtered(user).out).toBe(first);
  expect(stamps()).toEqual(before);
  user.write(join(user.winnowHome, "rules/build.json"), { ...BUILD_PROFILE, match: { command: "^(uild\\b" } });
  expect(filtered(user).err).toContain("build.json: match.command");
  expect(filtered(user).err).toContain("build.json: match.command");
  user.write(join(user.winnowHome, "config.toml"), "never_filter = ['^build']");
  expect(filtered(user).out).toBe(buildOutput(200));
});

test("an output too short for the hook to filter is one that no rule could cut, and is recorded", () => {
  const user = agentUser();
  const rules = [{ id: "all", action: "drop", pattern: "", force: true }];
  user.write(join(user.winnowHome, "rules/build.json"), { ...BUILD_PROFILE, rules });
  for (let length = 94; length < 104; length++) {
    const input = "x".repeat(length);
    const { out } = user.winnow(["filter", "--command", "./build"], { input });
    const reply = user.hook(claude(user, "./build", input));
    expect(reply?.hookSpecificOutput.updatedToolOutput.stdout ?? input).toBe(out);
  }
  user.hook(claude(user, "./build", "done\n"));
  expect(user.winnow(["show", "last"]).out).toBe("done\n");
});

test("a damaged cache changes nothing", () => {
  const user = agentUser();
  const first = filtered(user);
  for (const damage of ["", "null", '{"key":']) {
    for (const file of cacheFiles(user)) writeFileSync(file, damage);
    expect(filtered(user)).toMatchObject({ out: first.out, err: "" });
  }
});

test("a remembered pattern still cannot hang", () => {
  const user = agentUser();
  const rules = [{ id: "slow", action: "drop", pattern: "^(a+)+$" }];
  user.write(join(user.winnowHome, "rules/build.json"), { ...BUILD_PROFILE, rules });
  const input = `${"a".repeat(200)}!\n`;
  for (const _ of ["cold", "warm"]) expect(user.winnow(["filter", "--command", "./build"], { input }).out).toBe(input);
});
