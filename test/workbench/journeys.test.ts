import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { newUser } from "../support/binary.ts";
import { Driver, NARROW } from "./driver.ts";
import { releaseUser } from "./scenes.ts";

/** What the filtered pane shows, with wrapping off and nothing cut. */
function filteredPane({ rows }) {
  const cells = rows.slice(3, -3).map((row) => row.split("│")[1] ?? "");
  return cells
    .filter((cell) => /^ \S/.test(cell))
    .map((cell) => `${cell.trim()}\n`)
    .join("");
}

test("the whole loop: run, see, write a rule, save, test, export, import elsewhere, run", async () => {
  const user = releaseUser();
  const pytest = join(import.meta.dir, "../../samples/pytest/verbose-failures.raw");
  user.write("pytest", `#!/bin/sh\ncat '${pytest}'\nexit 1\n`, 0o755);
  await using bench = new Driver(user, []);
  await bench.counted();
  expect(bench.screen).toContain("(built-in)");

  bench.type("!./pytest -v\r");
  await bench.see(/\$ \.\/pytest -v.*exit 1/);
  await bench.see(() => bench.tokens.filtered < bench.tokens.raw / 2);
  expect(bench.screen).toMatch(/─ Raw .* tokens ─┬─ Filtered .* tokens ─┬─ Rules: pytest/);

  bench.type("!./release.sh\r");
  await bench.see(/exit 3[\s\S]*Rules: release \(new\)/);
  await bench.see(/54 lines · \d+ tokens ─┬─ Filtered ─+ 54 lines · \d+ tokens/);
  await bench.press("a");
  for (const typed of ["alpha", "|INFO", "|Upl"]) {
    const before = bench.tokens.filtered;
    bench.type(typed);
    await bench.see(() => bench.screen.includes(typed) && bench.tokens.filtered < before);
  }
  await bench.press("enter", "s", "enter");
  await bench.see("✓ 1 sample");
  const shown = filteredPane(bench);
  expect(shown).toContain("error: checksum mismatch");
  expect(user.winnow(["test"]).status).toBe(0);

  await bench.press("E", "enter");
  await bench.see("Exported release.json with 1 sample");
  await bench.press("q");
  expect(await bench.exited()).toBe(0);

  const other = releaseUser();
  expect(other.winnow(["import", join(user.project, "release.json")]).status).toBe(0);
  expect(other.winnow(["test"]).status).toBe(0);
  expect(other.winnow(["run", "--", "./release.sh"])).toMatchObject({ out: shown, status: 3 });
});

test.each([
  [
    "delimited fields",
    (n) =>
      n === 77 ? "sync|shard-77|held|needs a manual merge" : `sync|shard-${n}|copied|keys=${n * 3}|${n % 9}.${n % 7}ms`,
    ["shard-77|held|needs a manual merge"],
  ],
  [
    "a progress bar",
    (n) =>
      `\r\x1b[K\x1b[32m▸\x1b[0m ${`img/photo_${n}.png`.padEnd(30)} ${Bun.hash.crc32(`${n}`).toString(16).padStart(8, "0")} ${String(n * 37).padStart(6)} B\r\n${n % 90 === 50 ? `  left uncompressed: photo_${n}.png\r\n` : ""}${"#".repeat(n / 10)} ${n}/200`,
    ["left uncompressed: photo_50.png", "left uncompressed: photo_140.png"],
  ],
])("unknown output with %s becomes a tested profile in four keys and a name", async (_, line, facts) => {
  const user = newUser();
  const separator = line(0).includes("\r") ? "" : "\n";
  user.write(
    "out.txt",
    `${Array.from({ length: 200 }, (_, n) => line(n) + separator).join("")}\r\x1b[Knext: restart the workers\n`,
  );
  await using bench = new Driver(user, ["open", "out.txt"], { size: NARROW });
  await bench.see("? help");
  bench.type("SAsmine\r");
  await bench.see("✓ 1 sample");
  expect(existsSync(join(user.project, ".winnow/rules/mine.json"))).toBe(true);
  expect(user.winnow(["test"]).status).toBe(0);
  const { output, tokens, lines } = JSON.parse(user.winnow(["filter", "out.txt", "--json"]).out);
  for (const fact of [...facts, "restart the workers"]) expect(output).toContain(fact);
  expect(tokens.filtered).toBeLessThan(tokens.raw * 0.2);
  expect(lines.filter(({ rule }) => rule.startsWith("mine/")).length).toBeGreaterThan(195);
});
