import { expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { projectOf } from "./project.ts";

const CORE = "export function round(n) {\n  return n;\n}\nexport function other() {\n  return 2;\n}\n";
const FILES = {
  "src/core.ts": CORE,
  "src/price.ts": 'import { round } from "./core";\nexport const price = () => round(1);\n',
  "src/cart.ts": 'import { price } from "./price";\nexport class Cart {\n  sum() { return price() + this.sum(); }\n}\n',
  "src/page.ts": "export function page(cart) { return cart.sum(); }\n",
  "test/cart.test.ts":
    'import { Cart } from "../src/cart";\nit("sums", () => new Cart().sum());\nit("is made", () => new Cart());\n',
  "test/page.test.ts": 'import { page } from "../src/page";\nit("shows", () => page());\n',
  "test/other.test.ts": 'import { other } from "../src/core";\nit("is two", () => other());\n',
};

function committed() {
  const project = projectOf(FILES);
  for (const args of [["init"], ["add", "."], ["commit", "-m", "Start"]]) project.git(...args);
  return project;
}

const names = (list) => list.map(({ name }) => name);

test("follows uses onward to the tests, and carries doubt along", () => {
  expect(projectOf(FILES).winnow(["impact", "round"]).out).toBe(`src/core.ts:1 function round

Uses (2):
src/price.ts:1 import: import { round } from "./core";
src/price.ts:2 call in price: export const price = () => round(1);

2 steps away (1):
src/cart.ts: Cart.sum:3

3 steps away (1):
src/page.ts (uncertain): page:1

Test files reached (2):
test/cart.test.ts: sums:2
test/page.test.ts (uncertain): shows:2
`);
});

test("--depth stops the walk and says that it did", () => {
  const { onward, tests, notes } = projectOf(FILES).ask("impact", "round", "--depth", "2");
  expect([names(onward), tests]).toEqual([["Cart.sum"], []]);
  expect(notes).toEqual(["Not followed past step 2"]);
});

test("reaches subclasses, their creation, and tests that lie beside the code", () => {
  const { ask } = projectOf({
    "a.py": "class A: pass\nclass B(A): pass\nclass C(B): pass\n",
    "test_a.py": "from a import C\ndef test_c():\n    C()\n",
    "lib.rs": "fn one() {}\n#[test]\n#[ignore]\nfn works() { one(); }\n",
  });
  expect([names(ask("impact", "A").onward), names(ask("impact", "A").tests)]).toEqual([["C"], ["test_c"]]);
  expect(names(ask("impact", "one").tests)).toEqual(["works"]);
});

test("--diff starts from the edited definition alone, staged or not", () => {
  const { write, ask, winnow, git } = committed();
  expect(winnow(["impact", "--diff"])).toMatchObject({ out: "No definition has changed.\n", status: 0 });
  write("src/core.ts", `\n\n${CORE.replace("return 2", "return 3")}`.replaceAll("\n", "\r\n"));
  write("notes.md", "text");
  const expectOther = ({ definitions, tests }) =>
    expect([names(definitions), names(tests)]).toEqual([["other"], ["is two"]]);
  expectOther(ask("impact", "--diff"));
  expect(ask("impact", "--diff").notes).toEqual(["Changed, but not indexed source: notes.md"]);
  git("add", ".");
  expectOther(ask("impact", "--diff"));
  git("commit", "-m", "Change");
  expectOther(ask("impact", "--diff", "HEAD~1"));
});

test("--diff finds what still calls a removed definition, and new tests", () => {
  const { write, ask, project } = committed();
  rmSync(`${project}/src/price.ts`);
  write("test/new one.test.ts", 'it("is new", () => {});\n');
  const { removed, uses, tests } = ask("impact", "--diff");
  expect(names(removed)).toEqual(["price"]);
  expect(uses.map(({ file, line }) => `${file}:${line}`)).toEqual(["src/cart.ts:1", "src/cart.ts:3"]);
  expect(names(tests)).toEqual(["sums", "is new", "shows"]);
});

test("--diff takes a changed import as a change to what uses it", () => {
  const { write, ask } = committed();
  write("src/price.ts", FILES["src/price.ts"].replace("{ round }", "{ other as round }"));
  expect(names(ask("impact", "--diff").tests)).toEqual(["sums", "shows"]);
});

test("--diff names what it lacks", () => {
  expect(projectOf(FILES).winnow(["impact", "--diff"])).toMatchObject({
    err: expect.stringContaining("not in a git repository"),
    status: 2,
  });
  expect(committed().winnow(["impact", "--diff", "nowhere"])).toMatchObject({
    err: expect.stringContaining('no revision "nowhere"'),
    status: 2,
  });
});
