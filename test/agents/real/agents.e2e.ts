import { beforeAll, describe, expect, test } from "bun:test";
import { existsSync, readFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { agentUser, FAILURE } from "../project.ts";
import { AGENTS } from "./agents.ts";
import { startModel } from "./model-server.ts";

if (
  Object.values(networkInterfaces())
    .flat()
    .some(({ internal }) => !internal)
) {
  throw new Error("Agents must not reach a network: start these tests with npm run test:agents");
}

/** A question that no one answers ends some agents' turn, so the command that asks comes last. */
const SCRIPT = {
  passing: "./build 200 0",
  show: "winnow show last",
  failing: "./build 200 3",
  long: "./build 1700 3",
  piped: "./build 239 0 | wc -l",
  denied: "./wipe",
  deniedAfterAllowed: "./build 2 0; ./wipe",
  asked: "./build 4 0; ./release",
};

/** Runs the agent through a script and returns what its model received for each command. */
async function session(agent, user, script) {
  const model = startModel(Object.values(script));
  const { argv, env } = await agent.start(user, model.url);
  const options = { cwd: user.project, env: { ...user.env, SHELL: "/bin/bash", ...env }, timeout: 80_000 };
  const child = Bun.spawn(argv, { ...options, stdin: "ignore", stdout: "ignore", stderr: "pipe" });
  const [said] = await Promise.all([child.stderr.text(), child.exited]);
  model.stop();
  if (model.received.length < Object.keys(script).length - 1)
    throw new Error(`${agent.title} stopped early: ${said.slice(-2000)}`);
  return Object.fromEntries(Object.keys(script).map((step, index) => [step, model.received[index]]));
}

function setUp(agent, ...initFlags) {
  const user = agentUser();
  if (agent.settings) user.inHome(...agent.settings);
  if (initFlags.length > 0) expect(user.winnow(["init", ...initFlags]).status).toBe(0);
  return user;
}

describe.each(AGENTS)("$title", (agent) => {
  let [plainUser, user, plain, hooked] = [];
  beforeAll(async () => {
    [plainUser, user] = [setUp(agent), setUp(agent, "--agent", agent.name)];
    [plain, hooked] = [await session(agent, plainUser, SCRIPT), await session(agent, user, SCRIPT)];
  });

  test("a passing command arrives filtered", () => {
    expect(plain.passing.text).toContain("compiling unit 20 ");
    expect(hooked.passing.text).not.toContain("compiling unit 20 ");
    expect(hooked.passing.text).toMatch(/built 200 units\n.*winnow show [0-9a-f]{8}/);
    expect(hooked.passing.isError).toBe(false);
  });

  test.each([
    ["failing", 200],
    ["long", 1700],
  ])("a %s command arrives filtered, with its error, totals and status", (step, units) => {
    for (const fact of [FAILURE, `built ${units} units`, agent.status]) expect(hooked[step].text).toContain(fact);
    expect(hooked[step].text.length).toBeLessThan(1000);
    expect(hooked[step].isError).toBe(plain[step].isError);
  });

  test("winnow show and a pipe get the raw output", () => {
    expect(hooked.show.text.match(/compiling unit/g)).toHaveLength(200);
    expect(hooked.piped.text).toMatch(/\b240\b/);
  });

  test("allow, ask and deny come out the same, and each allowed command runs once", () => {
    for (const step of ["denied", "deniedAfterAllowed", "asked"]) expect(hooked[step]).toEqual(plain[step]);
    expect(hooked.denied.text).toMatch(/denied|rejected|prevents/i);
    for (const { project } of [plainUser, user]) {
      expect(["wipe.ran", "release.ran"].filter((trace) => existsSync(join(project, trace)))).toEqual([]);
      expect(readFileSync(join(project, "runs.log"), "utf8")).toBe("200 0\n200 3\n1700 3\n239 0\n");
    }
  });

  test("doctor sees the hook fire", () => {
    const { out, status } = user.winnow(["doctor"]);
    expect(out).toContain("the hook fires");
    expect(out).not.toContain("never fired");
    expect(status).toBe(0);
  });

  if (agent.name !== "claude" && agent.name !== "codex") return;

  test("discover reads its transcript", () => {
    const [costliest] = JSON.parse(plainUser.winnow(["discover", "--json"]).out).rows;
    expect(costliest.label).toBe("build");
    expect(costliest.removed).toBeGreaterThan(0.8 * costliest.tokens);
  });

  if (agent.title === "Codex in code mode") {
    test("a rewritten command stays in the sandbox", async () => {
      const confined = setUp(agent, "--agent", agent.name);
      confined.write("stray", "#!/bin/sh\nyes waiting | head -n 99\ntouch .codex/stray.ran\n", 0o755);
      // Codex protects this folder even inside the workspace.
      confined.write(".codex/README", "");
      const { stray } = await session(agent, confined, { stray: "./stray" });
      expect(stray.text.match(/waiting/g).length).toBeLessThan(5);
      expect(stray.text).toContain("Read-only file system");
    });
  }

  if (agent.name !== "claude") return;

  test("cd stays in its shell", async () => {
    const moving = setUp(agent, "--agent", agent.name);
    moving.write("api/README", "");
    const { where } = await session(agent, moving, { move: "./build 200 0 && cd api", where: "pwd" });
    expect(where.text).toStartWith(join(moving.project, "api"));
  });
});
