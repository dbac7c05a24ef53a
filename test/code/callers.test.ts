import { describe, expect, test } from "bun:test";
import { expectationsIn, projectOf } from "./project.ts";

/** A line without a note must not be listed, so each project also holds look-alikes. */
const PROJECTS = {
  typescript: {
    "package.json": '{"name": "shop", "dependencies": {"lodash": "4"}}',
    "tsconfig.json": '{ // comments are allowed\n "compilerOptions": {"paths": {"@/*": ["./src/*"]}}, }',
    "src/price.ts": `export function total(n: number): number;
export function total(n: any) { return n; }
export default function tax() {}
export interface Priced { price(): number }
export class Item implements Priced { // @Priced extends
  constructor(private readonly stock: Stock) {} // @Stock use
  price() { return total(1) + this.stock.count(); } // @price.ts:total call @Stock.count call
  twice = () => this.price(); // @Item.price call
}
export class Stock { count() { return 0; } static open(): Stock { return new Stock(); } } // @Stock call use
export namespace Rates { export function base() {} export const high = base(); } // @Rates.base call`,
    "src/private.ts": "function total() {}\nexport const other = total();",
    "src/index.ts": `export * from "./private";
export * from "./price.js";
export { total as sum, default as vat } from "./price"; // @price.ts:total export @tax export`,
    "src/cart.tsx": `import { total, sum as add, Item, Rates } from "."; // @price.ts:total import
import * as prices from "@/price";
import levy, { type Priced } from "./price"; // @tax import @Priced import
export class Gift extends Item {
  price() { return super.price(); } // @Item.price call
}
export function Cart({ anything }, gift: Gift, priced: Priced | null) { // @Priced use
  total(1); // @price.ts:total call
  [1].map(add); // @price.ts:total use
  prices.total(2); // @price.ts:total call
  levy(); // @tax call
  Rates.base(); // @Rates.base call
  const stock = prices.Stock.open(); // @Stock use
  stock?.count(); // @Stock.count call
  anything.count(); // @Stock.count call?
  gift.price(); // @Item.price call?
  priced!.price(); // @Item.price call?
  return <Cart total="total()" />; // @Cart call
}
async function lazy() {
  const { total } = prices;
  total(); // @price.ts:total call
  const [{ base }] = await Promise.all([import("./price")]);
  base(); // @Rates.base call?
}
function shadowed(total, { add }) { total(); add(); { const levy = () => 1; levy(); } }
class Other { count() { this.count(); } }`,
    "src/foreign.ts": 'import { total } from "lodash";\nimport fs from "node:fs";\ntotal(); fs.count();',
    "src/script.ts": "total(); // @price.ts:total call?",
  },
  commonjs: {
    "lib/util.js": `function slug(text) {}
function Queue() {}
Queue.prototype.push = function () {};
Queue.prototype.add = function () { this.push(); }; // @Queue.push call
module.exports = { slug, Line: Queue, trim() {} }; // @slug export`,
    "lib/main.js": "module.exports = function main() {};",
    "lib/timer.js": `function timer() {
  function reset() {}
  function tick() { reset(); } // @reset call
  return { tick }; // @tick use
}
timer().tick(); // @tick call?
form.reset();`,
    "lib/extra.js": "exports.extra = () => {};",
    "lib/cache.js": "class Cache { parse() {} }\nmodule.exports = new Cache();",
    "app.js": `const { slug: toSlug, Line } = require("./lib/util"); // @slug import
const util = require("./lib/util.js");
const run = require("./lib/main"); // @main import
const extra = require("./lib/extra").extra; // @extra import
toSlug(); // @slug call
const cache = require("./lib/cache");
JSON.parse("1");
cache.parse(); // @Cache.parse call
util.slug(); // @slug call
util.trim(); // @trim call
run(); // @main call
extra(); // @extra call
new Line().push(); // @Queue.push call
require("./lib/util").slug(); // @slug call?
async function later() { const { slug } = await import("./lib/util.js"); // @slug import
  slug(); } // @slug call`,
  },
  python: {
    "src/shop/__init__.py": "from .price import total as sum_up  # @total import\nfrom .stock import *",
    "src/shop/price.py":
      "def total(n):\n    return n\n\ndef größe():\n    return total(größe())  # @total call @größe call",
    "src/shop/stock.py": `from . import price
class Stock:
    def __init__(self):
        self.shelf = Shelf()
    def count(self):
        return price.total(self.shelf.load())  # @total call @Shelf.load call
    def again(self):
        count()
        return self.count()  # @Stock.count call
class Shelf:
    def load(self): pass
class Cold(Stock):  # @Stock extends @Stock.__init__ extends
    def count(self):
        return super().count()  # @Stock.count call`,
    "main.py": `import json
import shop.price
import shop.price as p
from shop import sum_up, Stock  # @total import @Stock import
from shop.price import *
def run(thing, stock: "Stock"):
    shop.price.total(1)  # @total call
    p.total(1)  # @total call
    sum_up(1)  # @total call
    total(1)  # @total call
    stock.count()  # @Stock.count call
    made = Stock()  # @Stock call @Stock.__init__ call
    made.count()  # @Stock.count call
    thing.count()  # @Stock.count call?
    json.load(thing)
    p.load()
    "text".count("t")
    print(total=1)
def shadowed(total):
    return [sum_up() for sum_up in total()]`,
  },
  go: {
    "go.mod": "module example.com/shop\n",
    "price/price.go": `package price
type Counter interface { Count() int }
type Stock struct { Shelf *Shelf }
type Shelf struct{}
func Total() int { return 1 }
func Open() (*Stock, error) { return nil, nil }`,
    "price/stock.go": `package price
func (s *Stock) Count() int { return Total() + s.Shelf.Load() } // @price.Total call @Shelf.Load call
func (s Shelf) Load() int { return 0 }`,
    "errors/errors.go": "package errors\nfunc New() {}\nvar made = New // @errors.New use",
    "main.go": `package main
import (
	"errors"
	"example.com/shop/price"
	p "example.com/shop/price"
)
type Cold struct { *price.Stock }
func Total() {}
func run(c Cold, any price.Counter, all []price.Stock) {
	Total()
	errors.New()
	p.Total() // @price.Total call
	price, _ := price.Open() // @Open call
	price.Count() // @Stock.Count call
	c.Count() // @Stock.Count call
	any.Count() // @Stock.Count call?
	all[0].Count() // @Stock.Count call?
}`,
  },
  rust: {
    "Cargo.toml": '[package]\nname = "my-shop"\n',
    "src/lib.rs": "pub mod price;\nmod stock;\npub use stock::Stock;\nfn total() {}",
    "src/price.rs": `pub fn total() -> u32 { 1 }
pub trait Priced { fn price(&self) -> u32 { 0 } }
#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn adds() { assert_eq!(total(), 1); // @price::total call
        super::total(); } // @price::total call
}`,
    "src/stock/mod.rs": `use crate::price::{self, total as sum, Priced}; // @price::total import @Priced import
pub struct Stock;
impl Stock {
    pub fn new() -> Self { Stock }
    pub fn count(&self) -> u32 { sum() } // @price::total call
    fn again(&self) { self.count(); Self::new(); } // @Stock::count call @Stock::new call
}
impl Priced for Stock {} // @Priced extends
fn run(all: Vec<Stock>, sum: fn()) {
    sum();
    price::total(); // @price::total call
    super::price::total(); // @price::total call
    crate::total();
    Vec::new();
    let stock = Stock::new(); // @Stock::new call
    stock.price(); // @Priced::price call
    println!("{} {}", stock.count(), crate::price::total()); // @Stock::count call @price::total call
    all[0].count(); // @Stock::count call?
}`,
    "tests/shop.rs": "use my_shop::Stock;\nfn check() { Stock::new().count(); } // @Stock::new call @Stock::count call",
  },
  java: {
    "src/main/java/com/shop/Price.java": `package com.shop;
public class Price {
  public Price() {}
  public static int total(int n) { return n; }
  int twice(int total) { return total(total); } // @Price.total call
}`,
    "src/main/java/com/shop/web/Page.java": `package com.shop.web;
import com.shop.Price;
import com.google.Totals;
import static com.shop.Price.total; // @Price.total import
class Page extends Base { // @Base extends
  private Price price;
  void show(java.util.List<Price> all) {
    total(1); // @Price.total call
    Totals.total(1);
    price.twice(1); // @Price.twice call
    var made = new Price();
    made.twice(2); // @Price.twice call
    all.get(0).twice(3); // @Price.twice call?
    all.forEach(Price::total); // @Price.total use
    render(); // @Base.render call
  }
}`,
    "src/main/java/com/shop/web/Base.java":
      "package com.shop.web;\nclass Base { void render() {} }\nclass Other { int total() { return total(); } }",
    "src/test/java/com/shop/PriceTest.java":
      "package com.shop;\nclass PriceTest { void adds() { Price.total(1); } } // @Price.total call",
  },
};

for (const [language, files] of Object.entries(PROJECTS)) {
  describe(language, () => {
    const project = projectOf(files);
    for (const [name, expected] of expectationsIn(files)) {
      test(name, () => expect(project.callers(name).sort()).toEqual(expected.sort()));
    }
  });
}

test("the text names each use's place, kind and doubt", () => {
  const { winnow } = projectOf({ "a.py": "class A:\n    def go(self):\n        self.go()\ndef f(x):\n    x.go()\n" });
  expect(winnow(["callers", "go"]).out).toBe(`a.py:2 method A.go

Uses (1):
a.py:3 call in A.go: self.go()

Possible uses (1):
a.py:5 call in f (uncertain, by name alone): x.go()
`);
});

test("with several candidates, uses stand under the one they mean", () => {
  const { winnow } = projectOf({ "a.py": "def f(): pass\nf()\n", "b.py": "def f(): pass\n\nf()\n" });
  expect(winnow(["callers", "f"]).out).toContain(
    "Uses of a.py:1 (1):\na.py:2 call: f()\n\nUses of b.py:1 (1):\nb.py:3 call: f()",
  );
});

test("circular imports and bases end, and lose nothing", () => {
  const { callers } = projectOf({
    "a.ts":
      'export * from "./b";\nexport * from "./c";\nimport { B } from "./b";\nexport class A extends B {}\nnew A().f();',
    "b.ts": 'export * from "./a";\nimport { A } from "./a";\nexport class B extends A {}',
    "c.ts": "export function f() {}",
    "d.ts": 'import { f } from "./a";\nf();',
    "e.ts": 'import { f } from "./b";\nf();',
  });
  expect(callers("f")).toEqual(["d.ts:1 import", "d.ts:2 call", "e.ts:1 import", "e.ts:2 call"]);
});
