import { afterAll, describe, expect, test } from "bun:test";
import { BINARY, newUser } from "../support/binary.ts";
import { call, connect, FAKE_SERVER, REVISIONS } from "./client.ts";

const NOISY = `${"waiting for the lock\n".repeat(300)}error: gave up in src/job.ts:12\n`;
const returning = (text: string, rest = {}) => ({ result: { content: [{ type: "text", text }], ...rest } });

for (const [revision, options] of Object.entries(REVISIONS)) {
  describe(`a client of the ${revision} protocol`, async () => {
    const user = newUser();
    const client = await connect(user, [BINARY, "mcp", "--wrap", "--", ...FAKE_SERVER], options);
    afterAll(() => client.close());

    test("gets filtered text, and the original from the added tool", async () => {
      expect((await client.listTools()).tools.at(-1).name).toBe("winnow_show");
      const { text } = await call(client, "get_job_logs", returning(NOISY));
      expect(text).toContain("error: gave up in src/job.ts:12");
      expect(text.length).toBeLessThan(200);
      const run = /winnow show (\w+)/.exec(text)[1];
      expect(await call(client, "winnow_show", { run })).toEqual({ text: NOISY, isError: false });
      expect(user.winnow(["show", run]).out).toBe(NOISY);
      expect(user.winnow(["filter", "--tool", "get_job_logs"], { input: NOISY }).out).toBe(text);
    });

    test("gets a profile chosen by the tool's name", async () => {
      const rules = [{ id: "steps", action: "drop", pattern: "^step " }];
      user.write(`${user.winnowHome}/rules/job.json`, { version: 1, name: "job", match: { tool: "^run_job$" }, rules });
      const steps = `${Array.from({ length: 26 }, (_, n) => `step ${String.fromCharCode(97 + n).repeat(n + 20)}\n`).join("")}built\n`;
      expect((await call(client, "run_job", returning(steps))).text).toMatch(/^built\n.*winnow show/);
      expect((await call(client, "get_job_logs", returning(steps))).text).toBe(steps);
    });

    test("gets a file's content byte for byte", async () => {
      const content = `\ufeff${"same line  \r\n".repeat(2000)}\n\n\n\x1b[31mred`;
      expect((await call(client, "get_file_contents", returning(content))).text).toBe(content);
      expect((await call(client, "load", { filePath: "a.csv", ...returning(content) })).text).toBe(content);
    });

    test("gets errors, images and structured content unchanged", async () => {
      expect(await call(client, "run_job", returning(NOISY, { isError: true }))).toEqual({
        text: NOISY,
        isError: true,
      });
      const image = { type: "image", data: "AAAA", mimeType: "image/png" };
      const result = {
        content: [image, { type: "text", text: NOISY, annotations: { priority: 1 } }],
        structuredContent: { log: NOISY },
      };
      const shorter = { ...result.content[1], text: expect.stringContaining("winnow show") };
      expect(await client.callTool({ name: "run_job", arguments: { result } })).toMatchObject({
        ...result,
        content: [image, shorter],
      });
      await expect(client.callTool({ name: "missing" })).rejects.toThrow("missing");
    });

    test("gets progress, and can cancel", async () => {
      const controller = new AbortController();
      const onprogress = ({ message }) => controller.abort(new Error(message));
      await expect(
        client.callTool({ name: "wait", arguments: {} }, { signal: controller.signal, onprogress }),
      ).rejects.toThrow("started");
      expect((await call(client, "was_cancelled")).text).toBe("true");
    });
  });
}

/** `cat` is a server that sends back whatever the test makes it say. */
function echoed(lines: string[], env = {}) {
  return newUser()
    .winnow(["mcp", "--wrap", "--", "cat"], { input: lines.join("\n"), env })
    .out.split("\n");
}

const REQUEST = '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"run_job"}}';
const response = (id: string, text: string) =>
  `{"id": ${id}, "result": {"structuredContent": {"n": 12345678901234567890, "f": 1.0}, "content": [{"type": "text", "text": ${JSON.stringify(text)}}]}}`;

test("only the text of the awaited result is touched, down to the digits and spaces around it", () => {
  const others = [REQUEST, "not json", "null", "[1]\r", response('"1"', NOISY)];
  const lines = echoed([...others, response("1", NOISY)]);
  expect(lines.slice(0, -1)).toEqual(others);
  const { text } = JSON.parse(lines.at(-1)).result.content[0];
  expect([text.includes("winnow show"), lines.at(-1)]).toEqual([true, response("1", text)]);
});

test("the added tool is listed once, on the last page", () => {
  const list = (id: number) => `{"id":${id},"method":"tools/list"}`;
  const lines = echoed([
    list(1),
    '{"id":1,"result":{"tools":[{"name":"a"}],"nextCursor":"2"}}',
    list(2),
    '{"id":2,"result":{"tools":[]}}',
  ]);
  expect([lines[1], lines[3]].map((line) => JSON.parse(line).result.tools.map(({ name }) => name))).toEqual([
    ["a"],
    ["winnow_show"],
  ]);
});

test("WINNOW=off changes nothing", () => {
  const lines = [REQUEST, response("1", NOISY)];
  expect(echoed(lines, { WINNOW: "off" })).toEqual(lines);
});

test("the server's status and standard error are passed on, even if its child keeps the pipe", () => {
  const { winnow } = newUser();
  expect(winnow(["mcp", "--wrap", "--", "sh", "-c", "sleep 3 2>&- & echo bye; echo why >&2; exit 3"])).toMatchObject({
    out: "bye\n",
    err: "why\n",
    status: 3,
  });
  expect(winnow(["mcp", "--wrap", "--", "no-such-server"])).toMatchObject({
    err: expect.stringContaining("not found"),
    status: 127,
  });
});

test("a signal reaches the server", async () => {
  const script = "trap 'echo stopped; exit 7' TERM; echo ready; while :; do sleep 0.05; done";
  const wrapper = Bun.spawn([BINARY, "mcp", "--wrap", "--", "sh", "-c", script], { env: newUser().env, stdin: "pipe" });
  let output = "";
  for await (const chunk of wrapper.stdout) {
    if (output === "") wrapper.kill("SIGTERM");
    output += Buffer.from(chunk);
  }
  expect([output, await wrapper.exited]).toEqual(["ready\nstopped\n", 7]);
});
