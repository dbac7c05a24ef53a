import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { outlineSource } from "../../src/code/outline.ts";
import { linesOf, sourceOf } from "../../src/code/source.ts";
import { lineReports, textOf } from "../../src/engine/events.ts";
import { newUser, REPOSITORY } from "../support/binary.ts";

const CASES = {
  "a.ts": [
    `import {
  one,
  two,
} from "./numbers";

/** Explains at length. */
export interface Shape {
  area(): number; // in square metres
}
export abstract class Box<T> implements Shape {
  private sides = [
    1, 2,
  ];
  abstract name(): string;
  area(
    scale: number,
  ): number {
    return one * two * scale;
  }
}
export const größe = (名: string) => {
  return "😀" + 名;
};
export default {
  data() {
    return {};
  },
};
describe("Box", () => {
  it("has an area", () => {
    expect(1).toBe(1);
  });
});
`,
    `1-4 import { one, two, } from "./numbers";
7-9 export interface Shape {
8   area(): number;
10-20 export abstract class Box<T> implements Shape {
11-13   private sides = […];
14   abstract name(): string;
15-19   area(scale: number,): number {…}
21-23 export const größe = (名: string) => {…};
24-28 export default {
25-27   data() {…},
29-33 describe("Box", () => {
30-32   it("has an area", () => {…});
`,
  ],
  "a.tsx": [
    "export const Row = ({ id }: Props) => (\n  <li key={id}>a row of the list</li>\n);\n",
    "1-3 export const Row = ({ id }: Props) => (…);\n",
  ],
  "a.js": [
    "(function () {\n  function inner(a) {\n    return a + a + a + a + a + a;\n  }\n})();\n",
    "1-5 (function () {\n2-4   function inner(a) {…}\n5 })();\n",
  ],
  "a.py": [
    `"""A module."""
import os

try:
    def fast(): return os.getcwd()
except ImportError:
    pass

class Box(Base):
    """A box."""
    size: int = 1

    @property
    async def area(self,
                   scale) -> int:
        # a comment first
        def inner(): pass
        return 1

if __name__ == "__main__":
    print(1)
    print(2)
`,
    `2 import os
4 try:
5     def fast(): …
6 except ImportError:
7     pass
9-18 class Box(Base):
11     size: int = 1
13     @property
14-18     async def area(self, scale) -> int: …
20-22 if __name__ == "__main__": …
`,
  ],
  "a.go": [
    '//go:build linux\n\npackage a\n\nimport (\n\t"io"\n\t"os"\n)\n\n// Box holds things for a while.\ntype Box struct {\n\tSize int\n}\n\nfunc (b *Box) Area() int {\n\treturn b.Size * b.Size\n}\n',
    '1 //go:build linux\n3 package a\n5-8 import ("io" "os")\n11-13 type Box struct {\n12 \tSize int\n15-17 func (b *Box) Area() int {…}\n',
  ],
  "a.rs": [
    `use std::io;
/// A box that holds things for a while.
#[derive(Debug)]
pub struct Box { size: u8 }
impl<T> Shape for Box {
    fn area(&self) -> T
    where
        T: Copy,
    {
        self.size * self.size
    }
}
cfg_unix! {
    pub fn open() {
        open_the_file_somehow();
    }
}
`,
    `1 use std::io;
3 #[derive(Debug)]
4 pub struct Box { size: u8 }
5-12 impl<T> Shape for Box {
6-11     fn area(&self) -> T
7-11     where T: Copy, {…}
13-17 cfg_unix! {
14-16     pub fn open() {…}
`,
  ],
  "A.java": [
    "package a;\n/** A box that holds things. */\nclass A {\n  int size;\n  A() { size = 1; }\n  int area()\n  {\n    return size * size;\n  }\n}\n",
    "1 package a;\n3-10 class A {\n4   int size;\n5   A() {…}\n6-9   int area() {…}\n",
  ],
};

for (const [name, [source, outline]] of Object.entries(CASES)) {
  test(`${name} is outlined alike however it was saved`, () => {
    const user = newUser();
    for (const saved of [source, `\ufeff${source.replaceAll("\n", "\r\n")}`, source.trimEnd()]) {
      user.write(`my folder/${name}`, saved);
      const { out, err, status } = user.winnow(["outline", `my folder/${name}`]);
      expect([out, err, status]).toEqual([outline, "", 0]);
    }
  });
}

const LONG_BODY = '{\n  return "a body that is long enough to be worth leaving out of the outline";\n}\n';

test("what does not parse is kept, and the rest outlined", () => {
  const user = newUser();
  user.write(
    "a.ts",
    `function before() ${LONG_BODY}function broken() {\n  let = = 3 ?;\n}\nfunction after() ${LONG_BODY}`,
  );
  const { out, status } = user.winnow(["outline", "a.ts"]);
  expect(out).toStartWith(
    "1-3 function before() {…}\n4-6 function broken() {\n5   let = = 3 ?;\n7-9 function after() {…}\n",
  );
  expect(out).toContain("[syntax errors, kept as written, from line 5]");
  expect(status).toBe(0);
});

test("a missing brace hides no later function", () => {
  const user = newUser();
  user.write("a.go", `package a\nfunc open() {\n  if x {\n}\nfunc later() string ${LONG_BODY}`);
  expect(user.winnow(["outline", "a.go"]).out).toContain("func later() string");
});

test("a file that an outline would not shorten comes back whole", () => {
  const user = newUser();
  user.write("a.ts", 'export * from "./b";\n');
  user.write("empty.py", "");
  expect(user.winnow(["outline", "a.ts"]).out).toBe('export * from "./b";\n');
  expect(user.winnow(["outline", "empty.py"])).toMatchObject({ out: "", status: 0 });
});

test("each bad file is named with its cause, and the others are still outlined", () => {
  const user = newUser();
  user.write("a.rb", "def a; end");
  user.write("video.ts", new Uint8Array([0x47, 0, 0x11]));
  user.write("huge.js", "x;\n".repeat(3_000_000));
  user.write("src/good.js", `function good() ${LONG_BODY}`);
  const { out, err, status } = user.winnow(["outline", "a.rb", "video.ts", "huge.js", "gone.py", "src", "src/good.js"]);
  expect(out).toBe("==> src/good.js <==\n1-3 function good() {…}\n");
  expect(err).toMatch(
    /a\.rb: unknown language.*Python.*\n.*video\.ts: .*binary.*\n.*huge\.js: larger than.*8 MB\n.*gone\.py: no such file\n.*src: not a file/,
  );
  expect(status).toBe(2);
});

test("escapes in source do not reach the terminal", () => {
  const user = newUser();
  user.write("a.js", `const red = "\x1b[31m";\nfunction f() ${LONG_BODY}`);
  expect(user.winnow(["outline", "a.js"]).out).toStartWith('1 const red = "␛[31m";');
});

test("events cover every line once and never grow the file, wherever it is cut", async () => {
  const own = readFileSync(join(REPOSITORY, "src/code/outline.ts"), "utf8");
  const files = [["own.ts", own], ...Object.entries(CASES).map(([name, [source]]) => [name, source])];
  const property = fc.property(fc.constantFrom(...files), fc.nat(), fc.nat(200), async ([name, text], at, length) => {
    const start = at % text.length;
    const source = sourceOf(name, Buffer.from(text.slice(0, start) + text.slice(start + length)));
    const { events } = await outlineSource(source);
    expect(lineReports(events).map(({ n }) => n)).toEqual(linesOf(source.text).map((_, n) => n + 1));
    expect(Buffer.byteLength(textOf(events))).toBeLessThanOrEqual(source.bytes.length);
  });
  await fc.assert(property, { seed: 8, numRuns: 200 });
});
