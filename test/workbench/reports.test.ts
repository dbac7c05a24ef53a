import { expect, test } from "bun:test";
import { join } from "node:path";
import { call, connect, FAKE_SERVER } from "../mcp/client.ts";
import { BINARY, newUser } from "../support/binary.ts";
import { Driver, NARROW } from "./driver.ts";
import { INFO, openRelease, RELEASE, readJson, releaseUser } from "./scenes.ts";

const OUTPUT = `${RELEASE.join("\n")}\n`;

test("M shows the failures as Markdown, as filter prints them", async () => {
  const user = newUser();
  const sample = join(import.meta.dir, "../../samples/pytest/verbose-failures.raw");
  const markdown = user.winnow(["filter", sample, "--command", "pytest -v", "--exit", "1", "--format", "markdown"]).out;
  await using bench = new Driver(user, ["open", "pytest/verbose-failures"]);
  await bench.counted();
  await bench.press("M");
  await bench.see("Markdown summary");
  expect(bench.rows.slice(3, 23).map((row) => row.slice(1))).toEqual(markdown.split("\n").slice(0, 20));
});

test("gain is a screen whose rows open their output", async () => {
  const user = releaseUser([INFO]);
  user.winnow(["run", "--", "./release.sh"]);
  await using bench = new Driver(user, [], { size: NARROW });
  await bench.see("? help");
  await bench.press("$");
  await bench.see(/\d+% of tokens removed in 1 run[\s\S]*▌release\.sh +1 run +\d+ tokens/);
  await bench.press("enter");
  await bench.see("Rules: release (user)");
});

test("discover is a screen whose rows open their output, ready for a rule", async () => {
  const user = newUser();
  const use = { type: "tool_use", id: "t", name: "Bash", input: { command: "./release.sh" } };
  const result = { type: "tool_result", tool_use_id: "t", content: OUTPUT };
  const rows = [
    { type: "assistant", cwd: "/app", message: { content: [use] } },
    { type: "user", cwd: "/app", message: { content: [result] } },
  ];
  user.write(join(user.home, ".claude/projects/app/one.jsonl"), rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
  await using bench = new Driver(user, ["discover", "--open"], { size: NARROW });
  await bench.see(/1 tool call in 1 transcript[\s\S]*▌release\.sh/);
  await bench.press("enter");
  await bench.see("release tool 4 starting");
  await bench.press("S");
  await bench.see("info-checked");
});

test("a raw and compressed pair is aligned, with its losses marked and reachable", async () => {
  const user = releaseUser();
  user.write("short.txt", `${[RELEASE[0], "[30 checks]", ...RELEASE.slice(32)].join("\n")}\n`);
  const args = ["audit", "--raw", "out.txt", "--compressed", "short.txt"];
  await using bench = new Driver(user, [...args, "--open"]);
  await bench.counted();
  expect(bench.rows[1]).toContain("31 signal lines lost");
  expect(bench.screen).toMatch(/33 . Uploading artifact dist\/alpha-alpha.*│ Uploading artifact dist\/alpha-alpha/);
  expect(bench.screen).toContain("│ [30 checks]");
  await bench.press("}", "}");
  await bench.see("Line 32 lost, critical");
  expect(bench.cursorRow).toContain("32 ✗ [INFO] error");
  await bench.press("a");
  await bench.see("No profile made");
});

test("a source file opens beside its outline, with both counts", async () => {
  const user = releaseUser();
  user.write(
    "total.ts",
    `export function total(items: number[]): number {\n${"  let sum = items.length;\n".repeat(20)}}\n`,
  );
  await using bench = await openRelease(user);
  bench.type("o/outline…\r\rtotal.ts\t\t\to\r");
  await bench.see(/─ Outline .* tokens/);
  expect(bench.screen).toMatch(/export function total.*│ .*export function total\(items: number\[\]\): number/);
  expect(bench.tokens.filtered).toBeLessThan(bench.tokens.raw / 3);
});

test("a wrapped MCP result is listed as a run, and gets a profile and a sample by its tool", async () => {
  const user = newUser();
  const client = await connect(user, [BINARY, "mcp", "--wrap", "--", ...FAKE_SERVER]);
  const text = `${OUTPUT}${"waiting for the lock\n".repeat(50)}`;
  await call(client, "get_job_logs", { result: { content: [{ type: "text", text }] } });
  await client.close();
  await using bench = new Driver(user, []);
  await bench.see("? help");
  await bench.press("o");
  await bench.see(/▌MCP +get_job_logs/);
  bench.type("\rSAs\r");
  await bench.see("✓ 1 sample");
  expect(readJson(user.project, ".winnow/rules/get_job_logs.json").match).toEqual({ tool: "^get_job_logs$" });
  expect(readJson(user.project, ".winnow/samples/get_job_logs/output.json").tool).toBe("get_job_logs");
});

test.each([
  [["gain", "--open"], "No run is recorded yet"],
  [["outline", "--open", "one.py"], "─ Outline"],
])("winnow %j opens that screen", async (args, shown) => {
  const user = newUser();
  user.write("one.py", "def one():\n    return 1\n");
  await using bench = new Driver(user, args);
  await bench.see(shown);
  await bench.press("ctrl+c");
  expect(await bench.exited()).toBe(0);
});
