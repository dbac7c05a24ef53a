import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { get_encoding } from "tiktoken";
import { builtInEntries } from "../../src/profiles/built-in.ts";
import { flattenRules } from "../../src/profiles/schema.ts";
import { builtInSamples } from "../../src/samples/built-in.ts";
import { loadCounter } from "../../src/tokens/counter.ts";
import { newUser } from "../support/binary.ts";
import { BUILD_LOG, MY_BUILD } from "./project.ts";

test("the built-in samples pass, and exercise every built-in rule", () => {
  const report = JSON.parse(newUser().winnow(["test", "--json"]).out);
  expect(report.samples.filter(({ passed }) => !passed)).toEqual([]);
  expect(report.unexercised).toEqual([]);
  const applied = new Set(report.samples.flatMap(({ profiles }) => profiles));
  expect(
    builtInEntries()
      .map(({ name }) => name)
      .filter((name) => !applied.has(name)),
  ).toEqual([]);
});

test("every built-in rule has a description, and every failing sample pins a fact", () => {
  const rules = builtInEntries().flatMap((entry) =>
    flattenRules(entry.load().rules).map((rule) => ({ name: entry.name, ...rule })),
  );
  expect(rules.filter(({ description }) => !description)).toEqual([]);
  expect(
    builtInSamples()
      .filter(({ spec }) => spec.exit && !spec.mustStay?.length)
      .map(({ name }) => name),
  ).toEqual([]);
});

test("token counts equal tiktoken's for the whole text", async () => {
  const [count, encoding] = [await loadCounter(), get_encoding("o200k_base")];
  const texts = builtInSamples().map(({ raw }) => raw.toString().slice(0, 3000));
  for (const text of [...texts, "<|endoftext|> it's\n/a  \n\n 12345x日本"])
    expect(count(text)).toBe(encoding.encode_ordinary(text).length);
});

function projectWith(spec) {
  const user = newUser();
  user.write(".winnow/rules/my-build.json", {
    ...MY_BUILD,
    rules: [...MY_BUILD.rules, { id: "idle", action: "drop", pattern: "^z" }],
  });
  user.write(".winnow/samples/ok.raw", BUILD_LOG);
  return { user, file: user.write(".winnow/samples/ok.json", { version: 1, command: "my_build", exit: 0, ...spec }) };
}

test("a changed output fails with its diff until --update accepts it", () => {
  const { user } = projectWith({ mustStay: ["BUILD  OK"], accepted: ["BUILD OK"] });
  expect(user.winnow(["test"])).toMatchObject({ status: 1, out: expect.stringContaining("+[5 lines: uploads]") });
  expect(user.winnow(["test", "--update"]).status).toBe(0);
  const { status, out } = user.winnow(["test"]);
  expect([status, out]).toEqual([
    0,
    expect.stringMatching(/no sample exercises:\n {2}my-build\/idle\n.*1\/1 pinned facts kept\n1 passed, 0 failed\n$/),
  ]);
});

test("a broken pin names its line and rule, and --update does not accept it", () => {
  const { user, file } = projectWith({ mustStay: ["[INFO] preparing"], mustGo: ["BUILD OK"] });
  const before = readFileSync(file, "utf8");
  const { status, out } = user.winnow(["test", "--update"]);
  expect(out).toContain("must stay, but is gone: [INFO] preparing (line 1, my-build/info)");
  expect(out).toContain("must go, but is shown: BUILD OK (line 26, my-build/result)");
  expect([status, readFileSync(file, "utf8")]).toEqual([1, before]);
});

test("a broken sample exits 2", () => {
  expect(projectWith({ mustSty: [] }).user.winnow(["test"])).toMatchObject({
    status: 2,
    err: expect.stringContaining("ok.json: mustSty: unknown field"),
  });
});

test("a line that a mocha test logs among the titles stays, however long", () => {
  const logged = `    payload: ${"x ".repeat(15_000)}`;
  const input = `\n  queue\n    ✔ one\n${logged}\n${"      ✔ a passing test\n".repeat(20)}\n  21 passing (6ms)\n`;
  expect(newUser().winnow(["filter", "--command", "mocha"], { input }).out).toContain(logged);
});
