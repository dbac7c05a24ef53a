import { expect, test } from "bun:test";
import { readdirSync, readFileSync, rmSync, statSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BINARY } from "../support/binary.ts";
import { projectOf } from "./project.ts";

const DEFINES = "def f(): pass\n";
const files = (project, name = "f") => project.ask("symbol", name).definitions.map(({ file }) => file);

function indexOf({ winnowHome }) {
  const folder = join(winnowHome, "index");
  return join(
    folder,
    readdirSync(folder).find((name) => name.endsWith(".sqlite")),
  );
}

test("leaves out what git ignores, dependencies and links", () => {
  const project = projectOf({
    ".git/info/exclude": "mine.py\n",
    ".gitignore": "\ufeffbuild/\r\n*_gen.py\r\n/top.py\r\n",
    "sub/.gitignore": "!kept_gen.py\nlocal.py\n",
    "env/pyvenv.cfg": "",
    ...Object.fromEntries(
      [
        "mine",
        "top",
        "build/a",
        "x_gen",
        "sub/top",
        "sub/kept_gen",
        "sub/local",
        "local",
        "node_modules/a/a",
        "env/a",
      ].map((name) => [`${name}.py`, DEFINES]),
    ),
  });
  symlinkSync(project.project, join(project.project, "loop"));
  expect(files(project)).toEqual(["local.py", "sub/kept_gen.py", "sub/top.py"]);
  expect(project.winnow(["symbol", "f"], { cwd: join(project.project, "build") }).out).toStartWith("a.py:1");
  project.write(".gitignore", "sub\n*.py\n!top.py\n");
  expect(files(project)).toEqual(["top.py"]);
});

test("never answers from a file that has changed, even with its size and date restored", async () => {
  const project = projectOf({ "a.py": DEFINES, "b.py": "from a import f\nf()\n" });
  const file = join(project.project, "a.py");
  const rewrite = (text: string) => {
    writeFileSync(file, text);
    utimesSync(file, 1e9, 1e9);
  };
  rewrite(DEFINES);
  await Bun.sleep(2100);
  expect(project.callers("f")).toEqual(["b.py:1 import", "b.py:2 call"]);
  for (const name of ["g", "h", "f"]) {
    rewrite(DEFINES.replace(" f(", ` ${name}(`));
    expect([files(project, name), files(project, name === "f" ? "h" : "f")]).toEqual([["a.py"], []]);
  }
  rmSync(join(project.project, "b.py"));
  project.write("c.py", "import a\na.f()\n");
  expect(project.callers("f")).toEqual(["c.py:2 call"]);
});

test.each([
  ["garbage", () => Buffer.from("not a database".repeat(500))],
  ["half its length", (bytes: Buffer) => bytes.subarray(0, bytes.length / 2)],
  ["overwritten pages", (bytes: Buffer) => bytes.fill(0xff, 4096)],
  ["overwritten facts", (bytes: Buffer) => bytes.fill("!", bytes.indexOf('[["f"'), bytes.indexOf('[["f"') + 4)],
])("an index with %s is built again", (_, damage) => {
  const project = projectOf({ "a.py": DEFINES });
  files(project);
  writeFileSync(indexOf(project), damage(readFileSync(indexOf(project))));
  expect(project.winnow(["symbol", "f"])).toMatchObject({ out: `a.py:1 function f\n${DEFINES}`, status: 0 });
});

test("the index is its owner's alone, and answers come even where it cannot be saved", () => {
  const project = projectOf({ "a.py": DEFINES, "a file": "" });
  files(project);
  expect(statSync(join(project.winnowHome, "index")).mode & 0o077).toBe(0);
  expect(project.winnow(["symbol", "f"], { env: { WINNOW_HOME: join(project.project, "a file") } }).out).toContain(
    DEFINES,
  );
});

test("files that cannot be indexed are named, and cost no others", () => {
  const project = projectOf({ "a.py": DEFINES, "clip.ts": "\0\0", "huge.js": "x;\n".repeat(3_000_000) });
  const { definitions, notes } = project.ask("symbol", "f");
  expect(definitions).toHaveLength(1);
  expect(notes.join("\n")).toMatch(/Not indexed: clip\.ts: .*binary.*\nNot indexed: huge\.js: larger than/);
});

test("processes that build one index at once all give the whole answer", async () => {
  const callers = Array.from({ length: 320 }, (_, n) => [`m${n}.py`, "from a import f\nf()\n"]);
  const { project, env } = projectOf({ "a.py": DEFINES, ...Object.fromEntries(callers) });
  const runs = Array.from({ length: 4 }, () =>
    Bun.spawn([BINARY, "callers", "f", "--json"], { cwd: project, env, stderr: "ignore" }),
  );
  const answers = await Promise.all(runs.map((run) => run.stdout.json()));
  expect(answers.map(({ uses }) => uses.length)).toEqual([640, 640, 640, 640]);
});
