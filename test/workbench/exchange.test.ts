import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { NARROW } from "./driver.ts";
import { INFO, openRelease, PREFIX, RELEASE, readJson, releaseUser, UPLOADS } from "./scenes.ts";

test.each([
  ["json", "release.json"],
  ["termclean", "release.termclean.json"],
  ["snip", "release.yaml"],
])("a profile exported as %s is imported in another workbench", async (format, file) => {
  const user = releaseUser([INFO]);
  await using from = await openRelease(user, { size: NARROW });
  await from.press("E", "tab", format[0], "enter");
  await from.see(`Exported ${file}`);
  await using to = await openRelease(releaseUser());
  to.type(`I${join(user.project, file)}\r`);
  await to.see("Imported release");
  await to.see(() => to.tokens.filtered === from.tokens.filtered);
});

test("what the target cannot express is listed", async () => {
  await using bench = await openRelease(releaseUser([INFO, PREFIX]));
  await bench.press("E", "tab", "t", "enter");
  await bench.see(/What termclean cannot express.*\n release\/prefix: /);
});

test("a failing sample is shown before export, and an existing file is not replaced unasked", async () => {
  const user = releaseUser([INFO, UPLOADS]);
  user.write(".winnow/samples/one.raw", `${RELEASE.join("\n")}\n`);
  user.write(".winnow/samples/one.json", { version: 1, command: "./release.sh", mustStay: ["dist/haven-alpha"] });
  const file = user.write("release.json", "mine");
  await using bench = await openRelease(user);
  await bench.see("✗ 1 sample failing");
  await bench.press("E");
  await bench.see("✗ one fails: line 40 must stay");
  await bench.press("enter");
  await bench.see("sample one fails and release.json exists; Enter again");
  expect(readFileSync(file, "utf8")).toBe("mine");
  await bench.press("enter");
  await bench.see("Exported release.json with 1 sample");
  expect(readFileSync(file, "utf8")).toContain("dist/haven-alpha");
});

test("an import replaces nothing unasked, and a bad file is named", async () => {
  const user = releaseUser([INFO]);
  user.write("other.json", { version: 1, name: "release", rules: [UPLOADS] });
  user.write("bad.json", { version: 1, name: "bad", rules: [{ id: "a", action: "drop", pattern: "(" }] });
  await using bench = await openRelease(user);
  bench.type("Ibad.json\r");
  await bench.see(/bad\.json: rules\[0\]\.pattern: /);
  bench.type("\x15other.json\r");
  await bench.see("already exists");
  expect(readJson(user.winnowHome, "rules/release.json").rules).toEqual([INFO]);
  bench.type("\t\ty\r");
  await bench.see("Imported release");
  expect(readJson(user.winnowHome, "rules/release.json").rules).toEqual([UPLOADS]);
});
