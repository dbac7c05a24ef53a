import { describe, expect, test } from "bun:test";
import { Driver, NARROW, WIDE } from "./driver.ts";
import { INFO, openRelease, openText, PREFIX, releaseUser, UPLOADS } from "./scenes.ts";

const RULES = [INFO, UPLOADS, PREFIX];

describe.each([
  ["80 by 24", NARROW],
  ["200 by 50", WIDE],
])("at %s", (_, size) => {
  test("the header has both numbers, and its counts are those of filter --json", async () => {
    const user = releaseUser(RULES);
    await using bench = await openRelease(user, { size });
    const { tokens } = JSON.parse(user.winnow(["filter", "out.txt", "--command", "./release.sh", "--json"]).out);
    expect(bench.tokens).toEqual(tokens);
    expect(bench.rows[1]).toMatch(/\d+%( of tokens)? removed · 0 signal( lines)? lost · .*\(o200k_base\)/);
    await bench.press("T");
    await bench.see("(cl100k_base)");
  });

  test("a collapsed run expands and collapses", async () => {
    await using bench = await openRelease(releaseUser(RULES), { size });
    await bench.see("28 more lines");
    await bench.press("j", "j", "j", "enter");
    await bench.see(/ 6 − \[INFO\] checked ember-alpha/);
    await bench.press("space");
    await bench.see("28 more lines");
  });

  test("jumps reach each change and the guard's rescue, which is explained", async () => {
    await using bench = await openRelease(releaseUser(RULES), { size });
    await bench.press("]");
    await bench.see("Line 2 dropped by release/info");
    await bench.press("]");
    await bench.see("Line 33 folded by release/uploads");
    await bench.press("{");
    await bench.see("Line 32 kept by the guard against release/info: it reports");
    expect(bench.cursorRow).toMatch(/32 ! \[INFO\] error/);
    await bench.press("enter");
    await bench.see(/Rules +release\/info drop pattern=\^\\\[INFO/);
  });

  test("search has smart case and a counter, and finds lines inside collapsed runs", async () => {
    await using bench = await openRelease(releaseUser(RULES), { size });
    bench.type("/haven-\r");
    await bench.see("/haven- 1/5");
    expect(bench.cursorRow).toContain("checked haven-alpha");
    await bench.press("n", "n", "n");
    await bench.see("/haven- 4/5");
    expect(bench.cursorRow).toContain("dist/haven-alpha");
    await bench.press("N");
    await bench.see("/haven- 3/5");
    bench.type("/Haven");
    await bench.see("/Haven 0/0");
  });

  test("help lists keys, and a key that cannot be used says why", async () => {
    await using bench = await openRelease(releaseUser(), { size });
    expect(bench.screen).not.toContain("z undo");
    await bench.press("z");
    await bench.see("Nothing to undo");
    await bench.press("?");
    await bench.see("Draft a rule from the line");
    await bench.press("G");
    await bench.see("kept by the guard against a rule");
    await bench.press("esc");
    await bench.see("─ Raw");
  });
});

test("the panes are aligned, and a rewrite's words are highlighted on both sides", async () => {
  await using bench = await openRelease(releaseUser(RULES));
  expect(bench.screen).toMatch(/33 ≡ Uploading artifact dist\/alpha-alpha.tar \(100 KB\) +│ \[20 .*uploads/);
  const row = bench.rows.findIndex((text) => text.includes("53 ~ wrote"));
  expect(bench.rows[row]).toContain("│ wrote BUILD/manifest.txt for beta");
  expect(bench.cells(row, (cell) => cell.isUnderline())).toContain("very/long/build");
  expect(bench.cells(row, (cell) => cell.isBold())).toBe("BUILD");
});

test("a resize keeps the cursor's line, and a narrow screen has one column", async () => {
  await using bench = await openRelease(releaseUser(RULES));
  bench.type(":53\r");
  await bench.see("Line 53 rewritten");
  bench.resize(NARROW);
  await bench.see(/▌ 53 ~ wrote \/srv.*\n +→ wrote BUILD\/manifest/);
  await bench.press("tab");
  await bench.gone("/srv/very");
  expect(bench.screen).not.toContain("checked");
  bench.resize({ cols: 30, rows: 8 });
  await bench.see("The workbench needs 40 by");
  bench.resize(WIDE);
  await bench.see(/▌ 53 ~ wrote \/srv.*│ wrote BUILD/);
});

test("the ledger tells what each rule saves, and which never fire or are shadowed", async () => {
  const late = { id: "late", action: "drop", pattern: "checked alpha" };
  await using bench = await openRelease(
    releaseUser([...RULES, late, { id: "idle", action: "drop", pattern: "^nothing" }]),
  );
  await bench.see(/■ late +shadowed by info/);
  expect(bench.screen).toMatch(/■ info +30 +3\d\d █+/);
  expect(bench.screen).toMatch(/■ idle +never fired/);
});

test("toggling, soloing and bypassing keep the cursor's line and row", async () => {
  await using bench = await openRelease(releaseUser(RULES), { size: { cols: 200, rows: 20 } });
  const all = bench.tokens.filtered;
  bench.type("c:32\r");
  await bench.see("Line 32");
  const place = () => bench.rows.findIndex((row) => row.startsWith("▌ 32"));
  const row = place();
  await bench.press("shift+tab", "space");
  await bench.see(() => bench.tokens.filtered > all);
  expect([place(), /□ info +off/.test(bench.screen)]).toEqual([row, true]);
  await bench.press("space", "j", "O");
  await bench.see(/■ info +set aside/);
  expect([place(), bench.rows[0].includes("only uploads"), bench.rows[0].includes("unsaved")]).toEqual([
    row,
    true,
    false,
  ]);
  await bench.press("b");
  await bench.see(() => bench.tokens.filtered === bench.tokens.raw);
  await bench.press("esc");
  await bench.see(() => bench.tokens.filtered === all);
});

test("a forced rule that cuts a failure shows as signal lost", async () => {
  await using bench = await openRelease(releaseUser([{ ...INFO, force: true }]));
  expect(bench.rows[1]).toContain("1 signal line lost");
  expect(bench.screen).toContain("32 ✗ [INFO] error");
});

test("escapes in a sample never reach the terminal, and x shows them", async () => {
  await using bench = await openText(
    "\x1b]0;title\x07\x1b[41mred\x1b[0m \x1b]52;c;aGk=\x07end\n10%\r100%\n\u202eright\x9b2J\n",
  );
  expect(bench.screen).toMatch(/red end +│ red end/);
  expect(bench.screen).toMatch(/2 ~ 100% /);
  await bench.press("x");
  await bench.see("␛]0;title␇␛[41mred");
  expect(bench.screen).toContain("10%␍100%");
  expect(bench.written).not.toMatch(/\x1b\]|\x1b\[41m|[\x07\x9b\u202e]/);
});

test("CJK, emoji and tabs keep the columns straight, cut or wrapped", async () => {
  const lines = [
    "plain",
    "日本語のテスト".repeat(12),
    "a日本語".repeat(30),
    "ok 👩‍👩‍👧 🇯🇵 ✔️ e\u0301 ".repeat(12),
    "a\tb\t日本\tc",
  ];
  await using bench = await openText(`${lines.join("\n")}\n`);
  const dividers = (count) =>
    new Set(bench.rows.slice(3, 3 + count).map((row) => Bun.stringWidth(row.slice(0, row.indexOf("│")))));
  expect(dividers(5).size).toBe(1);
  expect(bench.screen).toContain("a       b       日本    c");
  await bench.press("w");
  // A frame may arrive in pieces.
  await bench.see(() => bench.screen.includes("↪") && dividers(11).size === 1);
});

test("long lines scroll sideways", async () => {
  await using bench = await openText(`${"word ".repeat(20)}the-very-end\n`, { size: NARROW });
  expect(bench.screen).not.toContain("the-very-end");
  await bench.press("l", "l", "l");
  await bench.see("the-very-end");
});

test("NO_COLOR leaves no colour, and CI does not stop the frames", async () => {
  await using bench = await openRelease(releaseUser(RULES), { env: { NO_COLOR: "1", CI: "true" } });
  await bench.press("a", "x");
  await bench.see("New rule");
  expect(bench.written).not.toMatch(/\x1b\[(?:3[0-8]|9[0-7])[;m]/);
});

test("the mouse selects and scrolls until it is turned off", async () => {
  await using bench = await openRelease(releaseUser([UPLOADS]));
  bench.mouse(0, 20, 7);
  await bench.see("Line 5 kept");
  bench.mouse(65, 20, 7);
  await bench.see("Line 8 kept");
  bench.mouse(0, 170, 4);
  await bench.see("release/uploads fold");
  await bench.press("m");
  await bench.see(() => bench.xterm.modes.mouseTrackingMode === "none");
});

test("y copies through OSC 52 over SSH and says so", async () => {
  await using bench = await openRelease(releaseUser(), { env: { SSH_TTY: "/dev/pts/0" } });
  await bench.press("y");
  await bench.see("Copied line 1 through the terminal");
  expect(bench.written).toContain(`\x1b]52;c;${btoa("release tool 4 starting for channel beta")}\x07`);
});

test("a long file scrolls to its end and is counted exactly", async () => {
  const user = releaseUser();
  const text = Array.from({ length: 30_000 }, (_, n) => (n % 7 ? `  step ${n} of /work${n % 3}\n` : `\n/${n}\n`)).join(
    "",
  );
  await using bench = new Driver(user, ["open", user.write("long.txt", text)]);
  await bench.see("─ Raw");
  await bench.press("c", "G");
  await bench.see("step 29999");
  await bench.counted();
  expect(bench.tokens).toEqual(JSON.parse(user.winnow(["filter", "long.txt", "--json"]).out).tokens);
});
