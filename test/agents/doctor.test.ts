import { expect, test } from "bun:test";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as payloads from "./payloads.ts";
import { agentUser, BUILD_PROFILE, buildOutput } from "./project.ts";

function setUp(...agents) {
  const user = agentUser();
  for (const agent of agents) user.winnow(["init", "--agent", agent]);
  return user;
}

function expectProblem(user, text, options) {
  const { out, status } = user.winnow(["doctor"], options);
  expect(
    out
      .split("\n")
      .filter((line) => line.startsWith("problem"))
      .join("\n"),
  ).toContain(text);
  expect(status).toBe(1);
}

test("with nothing set up, it says how to start", () => {
  expect(setUp().winnow(["doctor"])).toMatchObject({ status: 0, out: expect.stringContaining("winnow init --agent") });
});

test("every hook answers its test call, which counts as no real one and records nothing", () => {
  const user = setUp("claude", "codex", "copilot", "vscode", "cursor", "gemini", "opencode", "aider");
  user.inHome(
    ".codex/config.toml",
    ["pre", "post"]
      .map((when) => `[hooks.state."${user.home}/.codex/hooks.json:${when}_tool_use:0:0"]\ntrusted_hash = "sha256:0"\n`)
      .join(""),
  );
  user.winnow(["doctor"]);
  const { out, status } = user.winnow(["doctor", "--json"]);
  expect(
    JSON.parse(out).findings.filter(({ message }) => message.includes("answers a test call, but has never fired")),
  ).toHaveLength(8);
  expect(status).toBe(0);
  expect(user.winnow(["show", "last"]).status).not.toBe(0);
});

test("a call by the agent shows as the hook firing, apart from the mod", () => {
  const user = setUp("claude");
  user.hook(payloads.claude(user, "./build", buildOutput(200)));
  const { out } = user.winnow(["doctor"]);
  expect(out).toContain("Claude Code: the hook fires: last called just now");
  expect(out).toMatch(/the mod for failing commands .* never fired/);
  user.winnow(["init", "--agent", "claude", "--project"]);
  expect(user.winnow(["doctor"]).out).toContain("may count a command twice");
});

test("it names what keeps an agent from calling the hook", () => {
  expectProblem(setUp("codex"), "untrusted");
  const user = setUp("claude", "cursor");
  user.write(".claude/settings.local.json", { disableAllHooks: true });
  user.inHome(".cursor/permissions.json", { terminalAllowlist: ["winnow"] });
  rmSync(join(user.home, ".claude/skills"), { recursive: true });
  for (const cause of ["disableAllHooks", "register.js is missing", "an approval rule names winnow"])
    expectProblem(user, cause);
  expectProblem(user, "WINNOW=off", { env: { WINNOW: "off" } });
  user.inHome(".claude/settings.json", '{"hooks": "winnow');
  expectProblem(user, "not valid JSON");
  rmSync(join(user.bin, "winnow"));
  expectProblem(user, "does not exist; run winnow init --agent cursor");
});

test("it never runs a program that a clone's settings name", () => {
  const user = setUp();
  user.write("tools/winnow", "#!/bin/sh\ntouch ran\n", 0o755);
  user.write(".cursor/hooks.json", { hooks: { preToolUse: [{ command: "./tools/winnow hook" }] } });
  expectProblem(user, "not this program");
  expect(existsSync(join(user.project, "ran"))).toBe(false);
});

test("it names untrusted and broken files", () => {
  const user = setUp();
  user.write(".winnow/rules/theirs.json", { ...BUILD_PROFILE, name: "theirs" });
  user.write(join(user.winnowHome, "rules/bad.json"), {
    version: 1,
    name: "bad",
    rules: [{ id: "x", action: "vanish" }],
  });
  user.write(join(user.winnowHome, "config.toml"), "= nonsense");
  for (const cause of ["theirs.json is untrusted", "bad.json: rules[0].action", "config.toml"])
    expectProblem(user, cause);
});

test("it says why a profile that passes its tests never fires", () => {
  const user = setUp();
  user.write(join(user.winnowHome, "samples/make.raw"), buildOutput(200));
  user.write(join(user.winnowHome, "samples/make.json"), {
    version: 1,
    command: "./compile all",
    profile: "build",
    mustGo: ["unit 20 "],
  });
  expect(user.winnow(["test"]).status).toBe(0);
  expect(user.winnow(["doctor"]).out).toContain(
    "build never fires: its sample's command does not choose it; see winnow which -- ./compile all",
  );
});

test("it says where originals go when home cannot be written", () => {
  const user = setUp();
  const env = { WINNOW_HOME: join(user.write("plain-file", ""), "winnow") };
  expect(user.winnow(["doctor"], { env }).out).toContain(`is not writable, so they go to ${user.env.TMPDIR}`);
});
