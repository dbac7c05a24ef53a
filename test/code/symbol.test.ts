import { expect, test } from "bun:test";
import { projectOf } from "./project.ts";

const { winnow, ask, project } = projectOf({
  ".git/HEAD": "",
  "lib/shapes.ts":
    "\ufeff// Shapes 😀\r\n\r\nexport class Box {\r\n  /** In square metres. */\r\n  area() {\r\n    return 1;\r\n  }\r\n  #hidden() {}\r\n}\r\nclass Cube extends Box {}\r\n",
  "my tools/shapes.py": "class Disc:\n    @property\n    def area(self):\n        return 3\n",
  "geo/geo.go": "package geo\n\ntype Ring[T any] struct{}\n\nfunc (r *Ring[T]) area() int { return 2 }\n",
  "Square.java": "class Square {\n  Square() {}\n}\n",
});

const places = (name: string) => ask("symbol", name).definitions.map(({ file, line }) => `${file}:${line}`);

test("prints a member's place and source, with its comment", () => {
  expect(winnow(["symbol", "Box.area"]).out).toBe(
    "lib/shapes.ts:5 method Box.area (lines 4-7)\n  /** In square metres. */\n  area() {\n    return 1;\n  }\n",
  );
  expect(ask("symbol", "Disc.area").definitions[0].source).toStartWith("    @property\n");
});

test("lists every candidate, and narrows by type, module, folder or file", () => {
  expect(places("area")).toEqual(["geo/geo.go:5", "lib/shapes.ts:5", "my tools/shapes.py:3"]);
  for (const name of [
    "Ring.area",
    "Ring::area",
    "Ring#area",
    "geo.Ring.area()",
    "geo/geo.go:area",
    "./geo/geo.go:Ring.area",
  ]) {
    expect(places(name)).toEqual(["geo/geo.go:5"]);
  }
  expect(places("my tools/shapes.py:area")).toEqual(["my tools/shapes.py:3"]);
  expect(places("Box.#hidden")).toEqual(["lib/shapes.ts:8"]);
});

test("finds an inherited member, and a class before its constructor", () => {
  expect(places("Cube.area")).toEqual(["lib/shapes.ts:5"]);
  expect(places("Square")).toEqual(["Square.java:1"]);
});

test("searches the whole repository from a subfolder, with paths from there", () => {
  expect(winnow(["symbol", "Box"], { cwd: `${project}/geo` }).out).toStartWith("../lib/shapes.ts:3 class Box");
});

test("an unknown name exits 1 and offers what there is; wrong usage exits 2", () => {
  const { out, err, status } = winnow(["symbol", "Cone.area"]);
  expect([out, status]).toEqual(["", 1]);
  expect(err).toMatch(
    /No definition of Cone\.area in the 4 source files .*; there is Ring\.area, Box\.area, Disc\.area/,
  );
  expect(winnow(["symbol", "x' OR 1=1 --"]).status).toBe(1);
  for (const args of [[], [""], ["Box."], ["Box", "--root", "nowhere"]])
    expect(winnow(["symbol", ...args]).status).toBe(2);
});
