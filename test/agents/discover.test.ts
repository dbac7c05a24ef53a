import { expect, test } from "bun:test";
import { utimesSync } from "node:fs";
import { agentUser, buildOutput, snapshotOf } from "./project.ts";

const lines = (rows) => `${rows.map((row) => JSON.stringify(row)).join("\n")}\n`;
const FUNCTION = ["export function total(items) {", ...Array(16).fill("  sum += items.pop().price;"), "}"];
const SOURCE = Array.from({ length: 900 }, (_, n) => `${n + 1}\t${FUNCTION[n % FUNCTION.length]}`).join("\n");

const claudeCall = (id, name, input, content, is_error = false) => [
  { type: "assistant", cwd: "/app", message: { content: [{ type: "tool_use", id, name, input }] } },
  { type: "user", cwd: "/app", message: { content: [{ type: "tool_result", tool_use_id: id, content, is_error }] } },
];

const codexCall = (call_id, name, input, output) => [
  { type: "response_item", payload: { type: "function_call", call_id, name, arguments: JSON.stringify(input) } },
  { type: "response_item", payload: { type: "function_call_output", call_id, output } },
];

const CLAUDE = lines([
  ...claudeCall(
    "t1",
    "Bash",
    { command: "cd api && ./build --token hunter2" },
    `Exit code 2\n${buildOutput(200, 2)}`,
    true,
  ),
  ...claudeCall("t2", "Read", { file_path: "/app/src/big.ts" }, SOURCE),
  ...claudeCall("t3", "Read", { file_path: "/app/src/big.ts", offset: 5, limit: 2 }, "5\tfive\n6\tsix"),
  ...claudeCall("t4", "Grep", { pattern: "value" }, [{ type: "text", text: SOURCE.slice(0, 2000) }]),
]);

function report(user, ...args) {
  return JSON.parse(user.winnow(["discover", "--json", ...args]).out);
}

test("Claude Code's calls are ranked, with the counts that filter gives", () => {
  const user = agentUser();
  const filter = ["filter", "--json", "--command", "./build", "--exit", "2"];
  const { tokens } = JSON.parse(user.winnow(filter, { input: buildOutput(200, 2) }).out);
  user.inHome(".claude/projects/app/one.jsonl", CLAUDE);
  const before = snapshotOf(user.winnowHome);
  expect(report(user).rows).toMatchObject([
    {
      label: "Read src/big.ts",
      kind: "read",
      calls: 1,
      removed: 0,
      advice: expect.stringMatching(/outline is 9\d% shorter/),
    },
    {
      label: "build",
      kind: "shell",
      tokens: tokens.raw,
      removed: tokens.raw - tokens.filtered,
      profiles: expect.arrayContaining(["build"]),
    },
    { label: "Grep", kind: "search", removed: 0 },
    { label: "Read, in ranges", kind: "read" },
  ]);
  const { out } = user.winnow(["discover", "--top", "2"]);
  expect(out).toContain("4 tool calls in 1 transcript");
  expect(out).toContain("2 more");
  expect(out + JSON.stringify(report(user))).not.toContain("hunter2");
  expect(snapshotOf(user.winnowHome)).toEqual(before);
});

test("each of Codex's ways to record a command is read", () => {
  const user = agentUser();
  const output = buildOutput(200);
  const rows = [
    ...codexCall(
      "c1",
      "exec_command",
      { cmd: "./build" },
      `Chunk ID: a\nWall time: 1 seconds\nProcess exited with code 0\nOutput:\n${output}`,
    ),
    ...codexCall(
      "c2",
      "shell",
      { command: ["bash", "-lc", "./build"] },
      JSON.stringify({ output, metadata: { exit_code: 0 } }),
    ),
    ...codexCall(
      "c3",
      "shell_command",
      { command: "./build" },
      `Exit code: 0\nWall time: 1 seconds\nOutput:\n${output}`,
    ),
    ...codexCall("c4", "exec_command", { cmd: "cat src/big.ts" }, SOURCE.slice(0, 4000)),
    ...codexCall("c5", "exec_command", { cmd: "rg -n value" }, "a.ts:1:value\n"),
  ];
  user.inHome(".codex/sessions/2026/01/02/rollout-a.jsonl", lines(rows));
  const [build, ...others] = report(user).rows;
  expect(build).toMatchObject({ label: "build", calls: 3, tokens: 3 * build.largestTokens });
  expect(build.removed).toBeGreaterThan(0.9 * build.tokens);
  expect(others).toMatchObject([
    { label: "cat src/big.ts", kind: "read" },
    { label: "rg", kind: "search" },
  ]);
  expect(report(user, "--agent", "claude").calls).toBe(0);
});

test("what a Codex script prints counts towards the command that it ran", () => {
  const user = agentUser();
  const output = buildOutput(200);
  const printed = [
    "Script completed\nWall time 1 seconds\nOutput:\n",
    JSON.stringify({ exit_code: 0, output }),
    "done",
  ];
  const items = [
    { type: "custom_tool_call", call_id: "c1", name: "exec", input: "text(await build())" },
    {
      type: "item_completed",
      item: { type: "CommandExecution", command: ["sh", "-c", "./build"], aggregated_output: output },
    },
    { type: "custom_tool_call_output", call_id: "c1", output: printed.map((text) => ({ text })) },
  ];
  const { rows } = report(user, user.write("t.jsonl", lines(items.map((payload) => ({ payload })))));
  expect(rows).toMatchObject([
    { label: "build", profiles: ["build"] },
    { label: "exec", tokens: 1 },
  ]);
});

test("a resumed session counts once, and CRLF, a BOM and damaged lines change no figure", () => {
  const user = agentUser();
  const file = user.inHome(".claude/projects/app/one.jsonl", CLAUDE);
  const { rows } = report(user);
  user.inHome(".claude/projects/app/one/subagents/two.jsonl", CLAUDE);
  user.write(
    file,
    `\uFEFF${CLAUDE.replaceAll("\n", "\r\n")}\r\n{"message":{"content":[null]},"a":"tool_use"}\n{"type":"tool_use`,
  );
  expect(report(user)).toMatchObject({ transcripts: 2, damaged: 2, rows });
  expect(report(user, file).rows).toEqual(rows);
});

test("old transcripts are left out unless asked for, and a missing path is an error", () => {
  const user = agentUser();
  utimesSync(user.inHome(".claude/projects/app/old.jsonl", CLAUDE), 1e9, 1e9);
  expect(user.winnow(["discover"])).toMatchObject({ status: 0, out: expect.stringContaining("No tool calls") });
  expect(report(user, "--days", "0").calls).toBe(4);
  expect(user.winnow(["discover", "absent.jsonl"])).toMatchObject({
    status: 2,
    err: expect.stringContaining("no such file"),
  });
});

test("a file's name cannot steer the terminal", () => {
  const user = agentUser();
  const file = user.write("t.jsonl", lines(claudeCall("t1", "Read", { file_path: "/app/\x1b[2Ja\nb" }, "text")));
  expect(user.winnow(["discover", file]).out).toContain("Read ␛[2Ja b");
});
