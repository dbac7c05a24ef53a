import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { BINDINGS } from "../../src/workbench/bindings/table.ts";
import { GLYPHS } from "../../src/workbench/paint/verdicts.ts";
import { keyList } from "../../src/workbench/screens/help.ts";
import { newUser, REPOSITORY } from "../support/binary.ts";
import { Driver } from "./driver.ts";

const page = (name) => readFileSync(join(REPOSITORY, "docs", name), "utf8");

test("the manual lists exactly the keys of the binding table, and every glyph", () => {
  const tables = keyList(BINDINGS).map(([heading, rows]) => {
    const lines = rows.map(([keys, does]) => `| ${keys.map((key) => `\`${key}\``).join(" ")} | ${does} |\n`);
    return `### ${heading}\n\n| Key | Does |\n|---|---|\n${lines.join("")}`;
  });
  const manual = page("workbench.md")
    .replace(/ +/g, " ")
    .replace(/ -{3,} /g, "---");
  expect(manual.slice(manual.indexOf("### ", manual.indexOf("## Keys")))).toBe(tables.join("\n"));
  for (const [glyph, meaning] of Object.values(GLYPHS)) expect(manual).toContain(`| \`${glyph}\` | ${meaning} |`);
});

test("within a scope, a key has a second binding only behind one that can be blocked", () => {
  const hidden = BINDINGS.filter((binding, at) =>
    BINDINGS.slice(0, at).some(
      ({ scope, keys, blocked }) =>
        scope === binding.scope && !blocked && keys.some((key) => binding.keys.includes(key)),
    ),
  );
  expect(hidden).toEqual([]);
});

test("the first-rule tour works as written", async () => {
  const user = newUser();
  user.write("release.sh", /```sh\n(.*?)```/s.exec(page("first-rule.md"))[1], 0o755);
  await using bench = new Driver(user, ["open", "--", "./release.sh"]);
  await bench.see(/exit 0[\s\S]*68 lines · [\d,]+ tokens/);
  bench.type("a^\\[INFO\\]\r");
  await bench.see("42 ! [INFO] error");
  await bench.press("g", "}", "enter");
  await bench.see(/Verdict +kept by the guard/);
  await bench.press("esc", "j", "r", "up", "f", "enter");
  await bench.see("43 ≡ Uploading");
  await bench.press("G", "k", "+", "s", "enter");
  await bench.see("Saved .winnow/rules/release.json and .winnow/samples/release/");
  expect(bench.screen).toMatch(/68●. promote with/);
  expect(user.winnow(["test"]).status).toBe(0);
  expect(user.winnow(["run", "--", "./release.sh"]).out).toMatch(
    /^release tool starting\n.*mismatch.*\n\[25 .*\]\npromote with.*\n\[65 lines left out/,
  );
});
