import { describe, expect, test } from "bun:test";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { newUser } from "../support/binary.ts";

const PROFILE = {
  version: 1,
  name: "kiln",
  match: { command: "^kiln(?: |$)" },
  rules: [
    { id: "info", action: "drop", pattern: "^\\[INFO\\] " },
    { id: "uploads", action: "fold", pattern: "^Uploading " },
    { id: "result", action: "keep", pattern: "fired" },
  ],
};
const OUTPUT = "[INFO] warming\n[INFO] 3 pots fired\nUploading a\nUploading b\ndone\n";
const FILTERED = "[INFO] 3 pots fired\n[2 lines: uploads]\ndone\n";
const bare = (user, name, input) => user.winnow(["filter", "--bare", "--profile", name], { input }).out;
const stored = (user, name) => JSON.parse(readFileSync(join(user.winnowHome, "rules", `${name}.json`), "utf8"));

function userWith(...profiles) {
  const user = newUser();
  for (const profile of profiles) user.write(join(user.winnowHome, "rules", `${profile.name}.json`), profile);
  return user;
}

describe("JSON", () => {
  test("one profile goes out as it is stored, and comes in under another home", () => {
    const { out } = userWith(PROFILE).winnow(["export", "kiln"]);
    expect(JSON.parse(out)).toEqual(PROFILE);
    const other = newUser();
    expect(other.winnow(["import", other.write("kiln.json", `\ufeff${out.replaceAll("\n", "\r\n")}`)]).status).toBe(0);
    expect(stored(other, "kiln")).toEqual(PROFILE);
  });

  test("a bundle carries its samples byte for byte, and the profiles that they need", () => {
    const user = userWith(PROFILE, {
      ...PROFILE,
      name: "extra",
      rules: [{ id: "done", action: "drop", pattern: "^done" }],
    });
    const raw = Buffer.concat([Buffer.from(OUTPUT.repeat(20)), Buffer.from([0xff, 0x0a])]);
    user.write(".winnow/samples/kiln/run.raw", raw);
    user.write(".winnow/samples/kiln/run.json", { version: 1, command: "kiln fire", exit: 0 });
    user.winnow(["test", "--update"]);
    const bundle = join(user.project, "team.json");
    expect(user.winnow(["export", "kiln", "--samples", "-o", bundle]).err).toContain("extra applies");
    const other = newUser();
    expect(other.winnow(["import", bundle]).status).toBe(0);
    expect(readFileSync(join(other.winnowHome, "samples/kiln/run.raw")).equals(raw)).toBe(true);
    expect(other.winnow(["test"])).toMatchObject({ status: 0, out: expect.stringContaining("1 passed") });
  });

  test("a failing sample is named before export", () => {
    const user = userWith(PROFILE);
    user.write(".winnow/samples/run.raw", OUTPUT);
    user.write(".winnow/samples/run.json", { version: 1, command: "kiln", mustStay: ["absent"] });
    expect(user.winnow(["export"]).err).toContain("the sample run fails");
  });

  test("a different profile of the same name is replaced only with --force", () => {
    const user = userWith(PROFILE);
    expect(user.winnow(["import", user.write("same.json", PROFILE)]).status).toBe(0);
    const file = user.write("new.json", {
      version: 1,
      profiles: [
        { ...PROFILE, name: "other" },
        { ...PROFILE, rules: [] },
      ],
    });
    expect(user.winnow(["import", file])).toMatchObject({ status: 1, err: expect.stringContaining("--force") });
    expect([stored(user, "kiln"), readdirSync(join(user.winnowHome, "rules"))]).toEqual([PROFILE, ["kiln.json"]]);
    expect(user.winnow(["import", "--force", file]).status).toBe(0);
    expect(stored(user, "kiln").rules).toEqual([]);
  });

  test("bad files name their faults and stop no other", () => {
    const user = newUser();
    const escaping = {
      version: 1,
      profiles: [{ ...PROFILE, name: "out" }],
      samples: [{ name: "../../x", version: 1, command: "x", raw: "" }],
    };
    const files = [
      user.write("a.json", "{"),
      user.write("b.json", { ...PROFILE, rules: [{ id: "x", action: "drop", pattern: "(" }] }),
      user.write("c.yaml", "name: ../up\nmatch: {command: x}\n"),
      user.write("d.json", escaping),
      "missing.json",
      user.write("good.json", PROFILE),
    ];
    const { status, err } = user.winnow(["import", ...files]);
    expect(status).toBe(2);
    expect(err).toMatch(
      /a\.json: not valid JSON.*b\.json: rules\[0\]\.pattern.*c\.yaml: name.*d\.json: .*cannot name a sample.*missing\.json: no such/s,
    );
    expect(readdirSync(user.winnowHome, { recursive: true }).sort()).toEqual(["rules", "rules/kiln.json"]);
  });
});

describe("termclean", () => {
  const entry = {
    match_command: "(?i)kiln",
    drop_patterns: ["(?i)^\\[info\\] "],
    keep_patterns: ["fired"],
    fold_patterns: ["^Uploading "],
  };

  test("imports with keep over drop and fold, and exports the same", () => {
    const user = newUser();
    const file = user.write("t.json", { command_profile: { broken: { match_command: "(" }, kiln: entry } });
    expect(user.winnow(["import", file])).toMatchObject({
      status: 2,
      err: expect.stringContaining("command_profile.broken: match_command"),
    });
    expect(user.winnow(["filter", "--bare", "--command", "./KILN fire"], { input: OUTPUT }).out).toBe(
      FILTERED.replace("uploads", "fold"),
    );
    const { out, err } = user.winnow(["export", "--format", "termclean"]);
    expect([JSON.parse(out), err]).toEqual([{ command_profile: { kiln: entry } }, ""]);
  });

  test("names each rule it cannot express, and never cuts what a lost keep rule kept", () => {
    const rules = [...PROFILE.rules.slice(0, 2), { id: "result", action: "keep", pattern: "fired(?! twice)" }];
    const { out, err } = userWith({ ...PROFILE, rules }).winnow(["export", "--format", "termclean"]);
    expect(err).toMatch(/kiln\/result: .*lookarounds.*kiln\/info: .*without "result".*kiln\/uploads/s);
    expect(JSON.parse(out).command_profile.kiln).toMatchObject({ drop_patterns: [], fold_patterns: [] });
  });

  test("writes no file for a profile that it could never choose", () => {
    const user = userWith({ ...PROFILE, match: undefined });
    expect(user.winnow(["export", "--format", "termclean", "-o", "t.json"]).status).toBe(2);
    expect(existsSync(join(user.project, "t.json"))).toBe(false);
  });
});

describe("snip", () => {
  const FILTER = String.raw`
name: glaze
match: {command: glaze, subcommand: [mix, ""], exclude_flags: [--help], require_flags: []}
pipeline:
  - {action: strip_ansi}
  - {action: remove_lines, pattern: '(?i)^\s*debug'}
  - {action: regex_extract, pattern: '(\S+) took (\d+)', format: '$2 $1'}
  - {action: compact_path}
  - {action: aggregate, patterns: {slow: '^\d\d'}, append: true}
  - {action: head, n: 2, overflow: typo}
  - {action: format_template, template: "{{.stats.slow}} slow\n{{.lines}}"}
tests:
  - name: Two of three
    input: "\e[1mred\e[0m took 12 s\nDEBUG blue took 1\ngreen took 3\nwhite took 40\n"
    expected: "2 slow\n12 red\n3 green\n+2 more lines\n"
`;

  test("a filter keeps its name and its commands, and its tests become samples that pass", () => {
    const user = newUser();
    expect(user.winnow(["import", user.write("f.yaml", FILTER)]).out).toContain("pipeline[5].overflow: unknown");
    expect(user.winnow(["test"])).toMatchObject({ status: 0, out: expect.stringContaining("1 passed") });
    const applies = (command) =>
      user.winnow(["filter", "--bare", "--command", command], { input: "x\n" }).out !== "x\n";
    expect(["glaze", "/bin/glaze mix -v", "glaze mixer", "glaze mix --help=all"].map(applies)).toEqual([
      true,
      true,
      false,
      false,
    ]);
  });

  test("an export means the same, keep rules included, and names what it leaves out", () => {
    const { out, err } = userWith(PROFILE).winnow(["export", "--format", "snip"]);
    expect(err).toMatch(/^winnow: kiln\/uploads: left out[^\n]*\n$/);
    expect(out).toStartWith("# kiln/uploads: left out");
    expect(Bun.YAML.parse(out).match).toEqual({ command: "kiln" });
    const other = newUser();
    other.winnow(["import", other.write("kiln.yaml", out)]);
    expect(bare(other, "kiln", `\n${OUTPUT}`)).toBe(`\n${OUTPUT.replace("[INFO] warming\n", "")}`);
  });

  test("several filters need a folder", () => {
    const user = userWith(PROFILE, { ...PROFILE, name: "wheel", match: { command: "^(?:wheel|spin) (?:on|off)$" } });
    expect(user.winnow(["export", "--format", "snip"])).toMatchObject({ status: 2, out: "" });
    expect(user.winnow(["export", "--format", "snip", "-o", "out/"]).status).toBe(0);
    expect(readdirSync(join(user.project, "out")).sort()).toEqual(["kiln.yaml", "wheel-spin.yaml", "wheel.yaml"]);
  });

  test("added arguments stay off, and the built-in profile in use, until they are turned on", () => {
    const user = newUser();
    user.env.PATH = `${user.project}:${user.env.PATH}`;
    user.write("pytest", '#!/bin/sh\necho "got $*"\n', 0o755);
    const file = user.write(
      "f.yaml",
      "name: pytest\nmatch: {command: pytest}\ninject: {args: [-q], defaults: {-n: 4}, skip_if_present: [-v]}\n",
    );
    expect(user.winnow(["import", file]).out).toContain("pytest is inactive");
    expect(user.winnow(["run", "--", "pytest", "a"]).out).toBe("got a\n");
    expect(user.winnow(["which", "--", "pytest"]).out).toStartWith("pytest (built-in)");
    expect(user.winnow(["import", "--add-arguments", file]).status).toBe(0);
    const run = (...args) => user.winnow(["run", ...args]).out;
    expect([
      run("--", "pytest", "a", "b"),
      run("--", "pytest", "-n", "2"),
      run("--", "pytest", "-v"),
      run("-c", "pytest a"),
    ]).toEqual(["got a -q -n 4 b\n", "got -q -n 2\n", "got -v\n", "got a\n"]);
    const other = newUser();
    other.winnow(["import", other.write("p.json", user.winnow(["export"]).out)]);
    expect(stored(other, "pytest").arguments.enabled).toBe(false);
  });
});

test("rtk's filters run their stages in its order", () => {
  const user = newUser();
  const toml = String.raw`schema_version = 1
[filters.wheel]
match_command = '^wheel\b'
strip_ansi = true
replace = [{ pattern = '(?P<n>\d+) turns', replacement = '$n rpm' }]
match_output = [{ pattern = '(?m)^idle$', message = "wheel: idle", unless = "rpm" }]
keep_lines_matching = ["(?i)RPM", "^top"]
truncate_lines_at = 9
head_lines = 1
tail_lines = 1
on_empty = "wheel: ok"
[filters.bad]
match_command = "^bad"
max_line = 3
[[tests.wheel]]
name = "long"
input = "top of the day\n1 turns\nidle\n2 turns\n3 turns"
expected = "top of...\n... (2 lines omitted)\n3 rpm"
`;
  expect(user.winnow(["import", user.write("filters.toml", toml)]).err).toContain(
    "filters.bad: max_line: unknown field",
  );
  expect(user.winnow(["test"])).toMatchObject({ status: 0, out: expect.stringContaining("1 passed") });
  expect([bare(user, "wheel", "a\nidle\n"), bare(user, "wheel", "a\n")]).toEqual(["wheel: idle\n", "wheel: ok\n"]);
});

test("an export names the rules that lean on a rewrite or on the guard", () => {
  const rename = { id: "rename", action: "replace", pattern: "^\\[INFO\\] step", with: "step" };
  const user = userWith({ ...PROFILE, rules: [rename, PROFILE.rules[0]] });
  user.write(".winnow/samples/run.raw", `${OUTPUT.repeat(20)}[INFO] error: the door is open\n`);
  user.write(".winnow/samples/run.json", { version: 1, command: "kiln fire", exit: 1 });
  const { err } = user.winnow(["export", "kiln", "--format", "termclean"]);
  expect(err).toContain('kiln/info: exported, but it sees the lines that "rename" would have rewritten first');
  expect(err).toContain("kiln/info: the target has no guard, so the rule may cut signal there, as on line 101 of run");
});
