import { afterAll, describe, expect, test } from "bun:test";
import { loadCounter } from "../../src/tokens/counter.ts";
import { projectOf } from "../code/project.ts";
import { BINARY } from "../support/binary.ts";
import { call, connect, REVISIONS } from "./client.ts";

for (const [revision, options] of Object.entries(REVISIONS)) {
  describe(`a client of the ${revision} protocol`, async () => {
    const user = projectOf({ "a.py": "def one():\n    return 'a long enough body'\n\ndef two():\n    return one()\n" });
    const client = await connect(user, [BINARY, "mcp"], options);
    afterAll(() => client.close());

    test("gets five tools, whose whole listing is under 400 tokens", async () => {
      const { tools } = await client.listTools();
      expect(tools.map(({ name }) => name)).toEqual(["outline", "symbol", "callers", "impact", "show"]);
      expect((await loadCounter())(JSON.stringify(tools))).toBeLessThan(400);
    });

    test("gets what the commands print, also when it asks for all at once", async () => {
      const names = ["symbol", "callers", "impact"];
      const answers = await Promise.all([
        call(client, "outline", { files: ["a.py"] }),
        ...names.map((name) => call(client, name, { name: "one" })),
      ]);
      const printed = [["outline", "a.py"], ...names.map((name) => [name, "one"])].map((args) => user.winnow(args).out);
      expect(answers).toEqual(printed.map((text) => ({ text, isError: false })));
      expect(printed[2]).toContain("a.py:5 call in two");
    });

    test("sees a file that changed while it was connected", async () => {
      user.write("b.py", "from a import one\n");
      expect((await call(client, "callers", { name: "one" })).text).toContain("b.py:1 import");
    });

    test("reads a run's original", async () => {
      const { out } = user.winnow(["filter"], { input: `${"retrying the upload\n".repeat(200)}last line\n` });
      const run = /winnow show (\w+)/.exec(out)[1];
      expect((await call(client, "show", { run, lines: "200-201" })).text).toBe("retrying the upload\nlast line\n");
      expect((await call(client, "show", { run, grep: "^last" })).text).toBe("201:last line\n");
    });

    test.each([
      ["outline", { files: ["a.rb"] }, "a.rb"],
      ["symbol", { name: "three" }, "No definition of three"],
      ["symbol", {}, "name"],
      ["impact", {}, "not in a git repository"],
      ["show", { run: "ffffffff" }, "ffffffff"],
    ])("is told what is wrong with %s %j", async (name, input, cause) => {
      expect(await call(client, name, input)).toEqual({ text: expect.stringContaining(cause), isError: true });
    });
  });
}

test("the server ends with its input, and wrong usage exits 2", () => {
  const { winnow } = projectOf({});
  expect(winnow(["mcp"], { input: "" })).toMatchObject({ out: "", status: 0 });
  for (const args of [["--wrap"], ["--", "cat"], ["--root", "nowhere"]])
    expect(winnow(["mcp", ...args]).status).toBe(2);
});
