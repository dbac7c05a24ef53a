import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { BINDINGS } from "../../src/workbench/bindings/table.ts";
import { bytesOf, NARROW, WIDE } from "./driver.ts";
import { INFO, openRelease, PREFIX, releaseUser, UPLOADS } from "./scenes.ts";

/** Keys that leave, start other programs, or read and write at a typed path. */
const LEFT_OUT = new Set("q ctrl+c ctrl+z ! R e y Y E I o D".split(" "));
const KEYS = [...new Set(BINDINGS.flatMap(({ keys }) => keys))].filter(
  (key) => !LEFT_OUT.has(key) && !key.startsWith("alt+"),
);
const SIZES = [NARROW, WIDE, { cols: 40, rows: 12 }, { cols: 101, rows: 13 }];

test.each(process.env.SEEDS?.split(" ").map(Number) ?? [1, 2])(
  "no run of keys, clicks and resizes breaks the workbench (seed %i)",
  async (seed) => {
    await using bench = await openRelease(
      releaseUser([{ id: "part", action: "section", start: "^Upl", rules: [UPLOADS] }, INFO, PREFIX]),
    );
    const step = fc.oneof(
      { weight: 30, arbitrary: fc.constantFrom(...KEYS).map((key) => () => bench.type(bytesOf(key))) },
      { weight: 4, arbitrary: fc.constant(() => bench.press("esc")) },
      {
        weight: 3,
        arbitrary: fc
          .tuple(fc.constantFrom(0, 64, 65), fc.nat(199), fc.nat(49))
          .map((report) => () => bench.mouse(...report)),
      },
      { weight: 1, arbitrary: fc.constantFrom(...SIZES).map((size) => () => bench.resize(size)) },
    );
    for (const act of await fc.sample(step, { seed, numRuns: 300 })) {
      await act();
      await Bun.sleep(4);
    }
    bench.resize(WIDE);
    await bench.press(...Array(6).fill("esc"), "?");
    await bench.see("─ Keys");
    expect(bench.written).not.toMatch(/undefined|NaN|is not a function|out of range|\[object|workbench failed/);
  },
);
