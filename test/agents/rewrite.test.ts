import { Database } from "bun:sqlite";
import { describe, expect, test } from "bun:test";
import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { codex, codexScript, REWRITING } from "./payloads.ts";
import { agentUser, buildOutput, FAILURE } from "./project.ts";

const EDITORS = process.platform === "darwin" ? "Library/Application Support" : ".config";

function hookedLine(host, user, command) {
  const [payloadOf, inputOf] = REWRITING[host];
  return inputOf(user.hook(payloadOf(user, command)))?.command;
}

const rewritten = (host, user, command) => hookedLine(host, user, command)?.replaceAll(`${user.bin}/`, "");

/** Runs a line as the host would after the hook. */
function runHooked(host, user, line) {
  const run = Bun.spawnSync(["bash", "-c", hookedLine(host, user, line) ?? line], { cwd: user.project, env: user.env });
  return { out: run.stdout.toString(), status: run.exitCode };
}

describe.each(Object.keys(REWRITING))("the hook for %s", (host) => {
  test("wraps a known command, keeps the other fields and says nothing of permission", () => {
    const user = agentUser();
    const [payloadOf, inputOf] = REWRITING[host];
    const reply = user.hook(payloadOf(user, "./build 200 0"));
    expect(inputOf(reply)).toEqual({ command: `${user.bin}/winnow run -- ./build 200 0`, timeout: 9000 });
    // Codex's protocol demands the word, which there grants nothing.
    if (!host.startsWith("codex")) expect(JSON.stringify(reply)).not.toMatch(/permission|allow/i);
  });

  test("cd, export and variables stay in the host's shell", () => {
    const user = agentUser();
    const line = "mkdir é && cd é && export A=1 && MODE='a b' ../build 200 0 2>&1; echo $A $PWD";
    expect(rewritten(host, user, line)).toBe(line.replace("../build", "winnow run -- ../build"));
    const { out } = runHooked(host, user, line);
    expect(out).not.toContain("compiling unit 20 ");
    expect(out).toEndWith(`1 ${user.project}/é\n`);
  });

  test("the status stays, and the command runs once", () => {
    const user = agentUser();
    const { out, status } = runHooked(host, user, "./build 900 3 && ./release");
    expect(status).toBe(3);
    expect(out).toContain(FAILURE);
    expect(existsSync(join(user.project, "release.ran"))).toBe(false);
    expect(readFileSync(join(user.project, "runs.log"), "utf8")).toBe("900 3\n");
  });

  test("a pipe, a file and a variable get the raw bytes", () => {
    const user = agentUser();
    const line =
      'for d in a b; do ./build 119 0; done | wc -l; ./build 90 0 > x.log; n=$(./build 90 0); echo "${#n}"; ./build 2 0';
    const { out } = runHooked(host, user, line);
    expect(out.trim().split("\n").slice(0, 2)).toEqual(["240", `${buildOutput(90).length - 1}`]);
    expect(readFileSync(join(user.project, "x.log"), "utf8")).toBe(buildOutput(90));
  });

  test.each([
    "./build 2 0 | cat",
    "./build 2 0 2> errors",
    "./build 2 0 &",
    "{ ./build 2 0; } > log",
    "exec > log; ./build 2 0",
    "./build $(./release) 0",
    "./load <<'X'\n./build 2 0\nX",
    "build() { :; }; build",
    "echo './build 2 0'",
    "./build 'unclosed",
    "unknown-word",
    "sudo ./build 2 0",
    "winnow run -- ./build 2 0",
    "Get-ChildItem; ./build 2 0",
    "& 'C:\\Program Files\\build.exe' 2 0",
  ])("leaves %j alone", (line) => {
    expect(rewritten(host, agentUser(), line)).toBeUndefined();
  });

  test("leaves an alias alone", () => {
    const user = agentUser();
    expect(rewritten(host, user, "build 2 0")).toBeDefined();
    user.inHome(".zshrc", "alias build='nice ./build'\n");
    expect(rewritten(host, user, "build 2 0")).toBeUndefined();
  });
});

describe("allow, ask and deny come out the same", () => {
  const approving = (rules) => `// mine\n${JSON.stringify({ "chat.tools.terminal.autoApprove": rules })}`;

  test.each([
    ["codex in code mode", "~/.codex/rules/default.rules", 'prefix_rule(pattern=["./build", "2"], decision="allow")'],
    [
      "codex in code mode",
      ".codex/rules/a.rules",
      "TOOLS = ['make', './build']\nprefix_rule(\n  pattern = [TOOLS],\n)",
    ],
    ["cursor", "~/.cursor/cli-config.json", { permissions: { allow: ["Shell(./build)"] } }],
    ["cursor", ".cursor/cli.json", { permissions: { deny: ["Shell(bui*:2 *)"] } }],
    ["cursor", ".cursor/cli.json", { permissions: { deny: ["Shell(* 2 0)"] } }],
    ["cursor", "~/.cursor/permissions.json", { terminalAllowlist: ["./build 2"] }],
    ["cursor", "~/.cursor/permissions.json", { terminalAllowlist: ["CI=1 ./build"] }],
    ["cursor", "~/.cursor/permissions.json", { terminalAllowlist: ["winnow"] }],
    ["cursor", ".claude/settings.json", { permissions: { ask: ["Bash(./build:*)"] } }],
    ["cursor", "~/.cursor/permissions.json", "{ broken"],
    ["vscode", `~/${EDITORS}/Code/User/settings.json`, approving({ "./build": true })],
    ["vscode", ".vscode/settings.json", approving({ "/.*/": true, "/^\\.\\/BUILD\\b/i": false })],
    [
      "vscode",
      ".vscode/settings.json",
      approving({ "/^\\./build 2 0; release$/": { approve: true, matchCommandLine: true } }),
    ],
    ["vscode", ".vscode/settings.json", approving({ "winnow run": true })],
  ])("%s rewrites nothing under %s: %j", (host, name, content) => {
    const user = agentUser();
    const file = user.write(name.replace("~", user.home), content);
    expect(rewritten(host, user, "./build 2 0; release")).toBeUndefined();
    rmSync(file);
    expect(rewritten(host, user, "./build 2 0; release")).toBe("winnow run -- ./build 2 0; release");
  });

  test("a rule for other commands, or for all, stops nothing", () => {
    const user = agentUser();
    user.write(".vscode/settings.json", approving({ "/.*/": true, rm: false }));
    user.write(".cursor/cli.json", {
      permissions: { allow: ["Shell(*)", "Shell(winnow:show *)"], deny: ["Shell(release)", "Read(build)"] },
    });
    for (const host of ["cursor", "vscode"])
      expect(rewritten(host, user, "./build; release")).toBe("winnow run -- ./build; release");
  });

  test("the lists of Cursor's settings screen count", () => {
    const user = agentUser();
    const file = join(user.home, EDITORS, "Cursor/User/globalStorage/state.vscdb");
    mkdirSync(dirname(file), { recursive: true });
    using database = new Database(file);
    database.run("CREATE TABLE ItemTable (key TEXT, value BLOB)");
    const key = "src.vs.platform.reactivestorage.browser.reactiveStorageServiceImpl.persistentStorage.applicationUser";
    database.run("INSERT INTO ItemTable VALUES (?, ?)", [key, '{"composerState":{"yoloCommandDenylist":["ls"]}}']);
    expect(rewritten("cursor", user, "./build")).toBeDefined();
    database.run("UPDATE ItemTable SET value = replace(value, 'ls', './build')");
    expect(rewritten("cursor", user, "./build")).toBeUndefined();
  });

  test("what VS Code approves by itself is left alone", () => {
    const user = agentUser();
    user.write(join(user.winnowHome, "rules/js.json"), {
      version: 1,
      name: "js",
      match: { command: "^(?:npm|git) " },
      rules: [],
    });
    user.write("package.json", { scripts: { test: "./build" } });
    for (const line of ["git status", "npm ci", "npm test"]) expect(rewritten("vscode", user, line)).toBeUndefined();
    expect(rewritten("vscode", user, "npm install")).toBe("winnow run -- npm install");
  });
});

describe("Codex", () => {
  test("a rule for one subcommand stops no other", () => {
    const user = agentUser();
    user.inHome(".codex/rules/default.rules", 'prefix_rule(pattern=["./build", "deploy"], decision="prompt")\n');
    expect(rewritten("codex in code mode", user, "./build deploy now")).toBeUndefined();
    expect(rewritten("codex in code mode", user, "./build test")).toBe("winnow run -- ./build test");
  });

  test.each([
    "const r = await run(); text(JSON.parse(r.output).name)",
    "const { output } = await run(); await tools.apply_patch(output)",
    "store('build', await run())",
    "text(await tools.exec_command({ cmd, tty: true }))",
    "text(await tools.exec_command({ cmd, sandbox_permissions: 'require_escalated' }))",
  ])("nothing is rewritten for the script %s", (script) => {
    const user = agentUser();
    expect(user.hook(codexScript(user, "./build", script))).toBeUndefined();
  });

  test("each call takes one route, so that no saving is counted that the model did not get", () => {
    const user = agentUser();
    expect(user.hook({ ...codexScript(user, "./build"), tool_use_id: "call_1" })).toBeUndefined();
    expect(user.hook({ ...codex(user, "./build", buildOutput(200)), tool_use_id: "exec-1" })).toBeUndefined();
    expect(user.winnow(["show", "last"]).status).not.toBe(0);
  });
});
