import { describe, expect, test } from "bun:test";
import { join } from "node:path";
import { actionSchemas } from "../../src/profiles/schema.ts";
import { newUser } from "../support/binary.ts";
import { Driver, NARROW, WIDE } from "./driver.ts";
import {
  INFO,
  openRelease,
  openText,
  PREFIX,
  profileFile,
  profileOf,
  RELEASE,
  readJson,
  releaseUser,
  UPLOADS,
} from "./scenes.ts";

/** Saves the profile, which has a file already, and no sample. */
async function saveProfile(bench) {
  await bench.press("s", "tab", "n", "enter");
  await bench.see("Saved ");
}

describe.each([
  ["80 by 24", NARROW],
  ["200 by 50", WIDE],
])("at %s", (_, size) => {
  test("the count falls while a pattern is typed, and a broken one keeps the last good result", async () => {
    await using bench = await openRelease(releaseUser(), { size });
    const { raw } = bench.tokens;
    await bench.press("a", ..."check(ed)");
    await bench.see("$1 ed");
    await bench.see("30 lines");
    await bench.see(() => bench.tokens.filtered < raw * 0.6);
    expect(bench.cells(4, (cell) => cell.isInverse())).toBe("checked");
    await bench.press("[");
    await bench.see(/pattern: invalid pattern: .*character class/);
    expect(bench.screen).toContain("30 lines");
    await bench.press("enter");
    await bench.press("esc");
    await bench.see(() => bench.tokens.filtered === raw);
  });

  test("one key drafts a rule from a line, with its numbers and path generalised", async () => {
    await using bench = await openRelease(releaseUser(), { size });
    bench.type(":40\rr");
    await bench.see(String.raw`^Uploading artifact \S+ \(\d+ KB\)$`);
    await bench.see("20 lines");
    await bench.press("enter");
    await bench.see("■ uploading-artifact");
  });

  test("suggestions are ranked, and each is accepted, edited or rejected", async () => {
    await using bench = await openRelease(releaseUser(), { size });
    await bench.press("S");
    await bench.see(/▌info-checked.* 30 lines.*\n uploading-artifact.* 20 lines/);
    await bench.press("r");
    await bench.see(/33 ≡ Uploading/);
    await bench.press("e", "tab", "ctrl+u", ..."mine", "enter");
    await bench.see("■ mine");
    expect(bench.screen).not.toMatch(/info-checked|Suggested/);
  });
});

test("rules are reordered, duplicated, nested and deleted, and undo and redo cover it all", async () => {
  const section = { id: "part", action: "section", start: "^release" };
  const user = releaseUser([section, INFO, UPLOADS, PREFIX]);
  await using bench = await openRelease(user);
  await bench.press("shift+tab", "j", "J", "C", "k", "k", ">", "G", "g", "j", "j", "j", "j", "d");
  await bench.see("Deleted prefix");
  await bench.press("z", "z", "z", "z");
  await bench.gone("unsaved");
  await bench.press("Z", "Z", "Z", "Z");
  await saveProfile(bench);
  expect(readJson(profileFile(user)).rules).toEqual([
    { ...section, rules: [UPLOADS] },
    INFO,
    { ...INFO, id: "info-2" },
  ]);
  await bench.press("z");
  await bench.see("■ prefix");
  expect(bench.rows[0]).toContain("unsaved");
});

test("every action of the format can be created", async () => {
  const user = releaseUser([]);
  await using bench = await openRelease(user);
  const actions = actionSchemas.map(({ entries }) => entries.action.literal);
  for (const [at, { entries }] of actionSchemas.entries()) {
    await bench.press(
      "a",
      "up",
      ...Array((at - actions.indexOf("drop") + actions.length) % actions.length).fill("right"),
    );
    for (const [name, schema] of Object.entries(entries)) {
      if (["action", "id"].includes(name) || schema.type === "optional") continue;
      const value = { counters: '{"n": "zzz"}', states: '[{"name": "a"}]', width: "500", fields: "zzz" }[name] ?? "zzz";
      bench.type(`\t${value}`);
    }
    await bench.press("enter");
    await bench.see(/Added \S+/);
    await bench.press("g");
    await bench.gone("Added");
  }
  await saveProfile(bench);
  expect(readJson(profileFile(user)).rules.map(({ action }) => action)).toEqual(actions);
});

test("a field takes fast typing, pastes and readline keys", async () => {
  await using bench = await openRelease(releaseUser());
  bench.type("aone twoo\x7f three");
  await bench.see(/pattern +one two three/);
  await bench.press("ctrl+w", "home", "^", "end", "left", "left", "X", "delete");
  await bench.see(/pattern +\^one twX\n/);
  bench.type("\x15\x1b[200~日本👍 q\r\n\x1b[201~");
  await bench.press("backspace", "backspace", "backspace", "ctrl+r", "enter");
  await bench.see(/pattern +日本\\d\+/);
});

test("a paste outside a field is not read as keys", async () => {
  await using bench = await openRelease(releaseUser());
  bench.type("\x1b[200~aq\x1b[201~");
  await bench.see("Pasted text is ignored");
  expect(bench.screen).not.toContain("New rule");
});

test("a pattern that misses says how far it matched", async () => {
  await using bench = await openRelease(releaseUser());
  bench.type("a^release tool x");
  await bench.see(/as far as \^release tool +and stops at 4 starting/);
});

test("a pattern that backtracks badly holds up no key, and the next preview replaces it", async () => {
  const lines = Array.from({ length: 2000 }, (_, n) => `${n} ${"foo bar ".repeat(25)}`);
  await using bench = await openText(`${lines.join("\n")}\n`);
  // Only backtracking can run a lookahead, and this one would take minutes on these lines.
  bench.type("a(?=.*.*.*\\d\\D\\d{9})\t");
  await Bun.sleep(500);
  bench.type("mine");
  await bench.see(/id +mine/);
  bench.type("\x1b[Z\x15^1\\d ");
  await bench.see("─ 10 lines");
});

test("editing a built-in profile saves a copy in the project", async () => {
  const user = newUser();
  await using bench = new Driver(user, ["open", user.write("out.txt", "hello\n"), "--profile", "stacks"]);
  await bench.see("Rules: stacks (built-in)");
  await bench.press("shift+tab", "space", "s");
  await bench.see("your copy of stacks replaces the built-in one");
  await bench.press("enter");
  await bench.see("Rules: stacks (project)");
  expect(readJson(user.project, ".winnow/rules/stacks.json").rules[0].disabled).toBe(true);
});

test("the profile's match is edited, and one that no longer applies says so", async () => {
  await using bench = await openRelease(releaseUser([INFO]));
  await bench.press("p", "x", "enter");
  await bench.see("does not apply here");
  await bench.see(() => bench.tokens.filtered === bench.tokens.raw);
});

test("$EDITOR may have arguments, and text that is not valid is kept for the next try", async () => {
  const user = releaseUser([INFO]);
  const script =
    'echo editing; read answer; printf "\\033[2J"; if grep -q dorp "$2"; then to=$1; else to=dorp; fi; sed "s/d[ro]*p\\"/$to\\"/" "$2" > "$2.new"; mv "$2.new" "$2"';
  await using bench = await openRelease(user, { env: { EDITOR: `sh ${user.write("editor.sh", script)} fold` } });
  for (const result of [/e opens your text again.*unknown action "dorp"/, "2 ≡ [INFO]"]) {
    await bench.press("e");
    await bench.see(/^editing$/m);
    await bench.press("enter");
    await bench.see(result);
  }
  bench.mouse(0, 20, 5);
  await bench.see("Line 3 folded");
});

test.each([
  ["exit 3 #", "ended with status 3"],
  ["kill $$ #", "was ended by SIGTERM"],
])("an editor that does `%s` is reported", async (editor, report) => {
  await using bench = await openRelease(releaseUser([INFO]), { env: { EDITOR: editor } });
  await bench.press("e");
  await bench.see(report);
});

test("edits from outside reload, and a broken file is named", async () => {
  const user = releaseUser([INFO]);
  await using bench = await openRelease(user);
  user.write(profileFile(user), profileOf([INFO, UPLOADS]));
  await bench.see("Reloaded release");
  await bench.see(/■ uploads +20/);
  user.write(join(user.project, ".winnow/rules/other.json"), "{");
  await bench.see(/other\.json|winnow trust/);
});

test.each(["cat out.txt", "npm run release", "make release"])(
  "rules for `%s` start a profile of their own",
  async (command) => {
    await using bench = new Driver(releaseUser(), ["open", "out.txt", "--command", command]);
    await bench.counted();
    bench.type("a^Uploading\r");
    await bench.see(/Rules: \w+\* \(new\)[\s\S]*■ uploading +20/);
  },
);

test("Alt with a key edits by words, and elsewhere is Esc and that key", async () => {
  await using bench = await openRelease(releaseUser());
  bench.type("aone two three\x1b\x7f\x1bbX");
  await bench.see(/pattern +one Xtwo\n/);
  bench.type("\x1bj");
  await bench.see("Line 2 kept");
});

test("a rule drafted from a line behind a runner's prefix matches what rules see", async () => {
  const user = releaseUser();
  user.write("log.txt", RELEASE.map((line) => `web-1  | ${line}\n`).join(""));
  await using bench = new Driver(user, ["open", "log.txt", "--command", "docker compose logs"]);
  await bench.counted();
  bench.type(":40\rr");
  await bench.see(/pattern +\^Uploading artifact/);
  await bench.see(/New rule.* 20 lines/);
});
