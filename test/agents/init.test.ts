import { describe, expect, test } from "bun:test";
import {
  copyFileSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { parse } from "jsonc-parser";
import { AGENT_NAMES } from "../../src/agents/setup/names.ts";
import { BINARY } from "../support/binary.ts";
import * as payloads from "./payloads.ts";
import { agentUser, buildOutput, snapshotOf } from "./project.ts";

const init = (user, agent, ...more) => user.winnow(["init", "--agent", agent, ...more]);
const everything = (user) => ({ home: snapshotOf(user.home), project: snapshotOf(user.project) });
const read = (file) => readFileSync(file, "utf8");

function parsed(file) {
  const errors = [];
  const value = parse(read(file).replace(/^\uFEFF/, ""), errors, { allowTrailingComma: true });
  expect(errors).toEqual([]);
  return value;
}

test.each(
  AGENT_NAMES.flatMap((agent) => [
    [agent, []],
    [agent, ["--project"]],
  ]),
)("%s %j: a dry run and a second init change nothing, and uninstall leaves no trace", (agent, scope) => {
  const user = agentUser();
  const before = everything(user);
  expect(init(user, agent, ...scope, "--dry-run").out).toContain("Would create");
  expect(everything(user)).toEqual(before);
  expect(init(user, agent, ...scope)).toMatchObject({ status: 0, err: "" });
  const installed = everything(user);
  const [changed, untouched] = scope.length > 0 || agent === "agents-md" ? ["project", "home"] : ["home", "project"];
  expect(installed[changed]).not.toEqual(before[changed]);
  expect(installed[untouched]).toEqual(before[untouched]);
  expect(init(user, agent, ...scope).out).toContain("nothing changed");
  init(user, agent, ...scope, "--uninstall", "--dry-run");
  expect(everything(user)).toEqual(installed);
  expect(init(user, agent, ...scope, "--uninstall").status).toBe(0);
  expect(everything(user)).toEqual(before);
});

const OTHER = '{ "matcher": "Edit", "hooks": [{ "type": "command", "command": "fmt hook" }] }';
const SETTINGS = {
  comments: `// mine\n{\n  "model": "größe", // why\n  /* block */\n  "permissions": { "deny": ["Bash(rm:*)"] } // last\n}\n`,
  "CRLF and a BOM": `\uFEFF{\r\n\t"env": {\r\n\t\t"A": "1"\r\n\t}\r\n}\r\n`,
  "other hooks": `{\n    "hooks": {\n        "PostToolUse": [\n            ${OTHER} // keep\n        ],\n        "Stop": []\n    }\n}`,
  "trailing commas": `{\n  "hooks": {\n    "PostToolUse": [\n      ${OTHER},\n    ],\n  },\n}\n`,
  "one line": `{"model":"x","hooks":{"PostToolUse":[${OTHER}]}}`,
};
const EMPTY = {
  "empty containers": '{ "a": 1, "hooks": { "PostToolUse": [ ] } }',
  "an empty object": "{}",
  "an empty file": "",
  "only a comment": "// soon",
};

describe.each(Object.entries({ ...SETTINGS, ...EMPTY }))("settings with %s", (name, original) => {
  test("keep what they had, and come back byte for byte", () => {
    const user = agentUser();
    const file = user.write(join(user.home, ".claude/settings.json"), original, 0o600);
    const { hooks: { PostToolUse: others = [], ...events } = {}, ...rest } =
      parse(original.replace(/^\uFEFF/, "")) ?? {};
    init(user, "claude");
    const own = { matcher: "Bash", hooks: [{ type: "command", command: `${user.bin}/winnow hook` }] };
    expect(parsed(file)).toEqual({ ...rest, hooks: { ...events, PostToolUse: [...others, own] } });
    for (const kept of original.match(/\/\/.*|\/\*.*|^\uFEFF/g) ?? []) expect(read(file)).toContain(kept);
    if (original.includes("\r")) expect(read(file)).not.toMatch(/[^\r]\n/);
    expect(statSync(file).mode & 0o777).toBe(0o600);
    init(user, "claude", "--uninstall");
    expect(read(file)).toBe(original);
  });

  if (name in EMPTY) return;

  test("keep an edit made after init", () => {
    const user = agentUser();
    const file = user.inHome(".claude/settings.json", original);
    const edit = (text) => text.replace("{", '{"later": true,');
    init(user, "claude");
    writeFileSync(file, edit(read(file)));
    init(user, "claude", "--uninstall");
    expect(read(file)).toBe(edit(original));
  });
});

test.each([
  ['{\n  "model": \n', "not valid JSON: value expected at line 3"],
  ["[]", "not a JSON object"],
  ['{"hooks": []}', "hooks: expected an object"],
  ['{"hooks": {"PostToolUse": 1}}', "hooks.PostToolUse: expected an array"],
  [Buffer.from("{}", "utf16le"), "UTF-16"],
  [Buffer.from('{"a": "é"}', "latin1"), "not UTF-8"],
])("settings that cannot be edited are left alone: %#", (content, cause) => {
  const user = agentUser();
  const file = user.inHome(".claude/settings.json", content);
  const before = everything(user);
  const { status, err } = init(user, "claude");
  expect(status).toBe(2);
  expect(err).toContain(`${file}: ${cause}`);
  expect(everything(user)).toEqual(before);
});

test("a handler that the user put in Winnow's group stays", () => {
  const user = agentUser();
  const mine = { type: "command", command: "winnow gain > log; notify hook" };
  const group = (...hooks) => ({ hooks: { PostToolUse: [{ matcher: "Bash", hooks }] } });
  const file = user.inHome(".codex/hooks.json", group({ type: "command", command: "winnow hook" }, mine));
  init(user, "codex", "--uninstall");
  expect(parsed(file)).toEqual(group(mine));
});

test("a linked settings file stays a link, and a file of Winnow's name that is not its own is refused", () => {
  const user = agentUser();
  const target = user.inHome("dotfiles/gemini.json", "{}\n");
  mkdirSync(join(user.home, ".gemini"));
  symlinkSync(target, join(user.home, ".gemini/settings.json"));
  init(user, "gemini");
  expect(lstatSync(join(user.home, ".gemini/settings.json")).isSymbolicLink()).toBe(true);
  expect(parsed(target).hooks.AfterTool).toHaveLength(1);
  const plugin = user.inHome(".config/opencode/plugins/winnow.js", "// mine");
  expect(init(user, "opencode").status).toBe(2);
  init(user, "opencode", "--uninstall");
  expect(read(plugin)).toBe("// mine");
});

test("a program whose path has a space and a quote works, and init follows it when it moves", () => {
  const user = agentUser();
  const program = join(user.home, "Program Files/Ann's tools/winnow");
  mkdirSync(dirname(program), { recursive: true });
  try {
    linkSync(BINARY, program);
  } catch {
    copyFileSync(BINARY, program);
  }
  Bun.spawnSync([program, "init", "--agent", "claude"], { env: user.env, cwd: user.project });
  const commands = () =>
    parsed(join(user.home, ".claude/settings.json")).hooks.PostToolUse.map(({ hooks }) => hooks[0].command);
  const stdin = Buffer.from(JSON.stringify(payloads.claude(user, "./build", buildOutput(200))));
  expect(Bun.spawnSync(["sh", "-c", commands()[0]], { env: user.env, stdin }).stdout.toString()).toContain(
    "updatedToolOutput",
  );
  rmSync(program);
  init(user, "claude");
  expect(commands()).toEqual([`${user.bin}/winnow hook`]);
  expect(read(join(user.home, ".claude/skills/winnow/hooks/register.js"))).toContain(`"${user.bin}/winnow"`);
});

test("a project's settings name no path of this machine, and an agent's own folder variable is obeyed", () => {
  const user = agentUser();
  init(user, "cursor", "--project");
  const hooks = { preToolUse: [{ matcher: "Shell", command: "winnow hook" }] };
  expect(parsed(join(user.project, ".cursor/hooks.json"))).toEqual({ version: 1, hooks });
  user.winnow(["init", "--agent", "Claude-Code"], { env: { CLAUDE_CONFIG_DIR: join(user.home, "work") } });
  expect(parsed(join(user.home, "work/settings.json")).hooks.PostToolUse).toHaveLength(1);
});

test("an unknown or missing agent gets the list", () => {
  for (const args of [["init"], ["init", "--agent", "constructor"]]) {
    expect(agentUser().winnow(args)).toMatchObject({ status: 2, err: expect.stringContaining("claude, codex") });
  }
});

describe("instruction files", () => {
  test.each(["# Ours\n\nBe brief.\n", "\uFEFF# Ours\r\n", "no line ending"])(
    "the block follows %j and leaves it as it was",
    (original) => {
      const user = agentUser();
      const file = user.write("AGENTS.md", original);
      init(user, "agents-md");
      expect(read(file)).toStartWith(original);
      for (const advice of ["winnow run --", "winnow show", "Search before", "ranges", "--stat", "watch"])
        expect(read(file)).toContain(advice);
      if (original.includes("\r")) expect(read(file)).not.toMatch(/[^\r]\n/);
      init(user, "agents-md", "--uninstall");
      expect(read(file)).toBe(original);
    },
  );

  test("an older block is replaced, and half a block is refused", () => {
    const user = agentUser();
    const file = user.write("AGENTS.md", "above\n\n<!-- winnow:start -->\nstale\n<!-- winnow:end -->\nbelow\n");
    init(user, "agents-md");
    expect(read(file)).not.toContain("stale");
    init(user, "agents-md", "--uninstall");
    expect(read(file)).toBe("above\nbelow\n");
    user.write("AGENTS.md", "<!-- winnow:start -->\nmy own text\n");
    expect(init(user, "agents-md").status).toBe(2);
  });

  test.each([
    ["model: x", []],
    ["read: A.md # mine\nmodel: x\n", ["A.md"]],
    ["read: [A.md, B.md]\r\n", ["A.md", "B.md"]],
    ["read:\n# first\n- A.md\nmodel: x\n", ["A.md"]],
    ["read:\n    - CONVENTIONS.md\n", []],
  ])("Aider is told to read the block, given %j", (original, others) => {
    const user = agentUser();
    const file = user.write(".aider.conf.yml", original);
    init(user, "aider", "--project");
    expect(Bun.YAML.parse(read(file)).read.sort()).toEqual([...others, "CONVENTIONS.md"]);
    init(user, "aider", "--project", "--uninstall");
    expect(read(file)).toBe(original);
  });
});
