/**
 * Makes docs/workbench.svg from the compiled workbench's real screen:
 *
 *     bun build.ts && bun test/workbench/picture.ts
 */
import { join } from "node:path";
import { newUser, REPOSITORY } from "../support/binary.ts";
import { Driver } from "./driver.ts";
import { svgOf } from "./svg.ts";

await using bench = new Driver(newUser(), [], { size: { cols: 184, rows: 44 } });
await bench.counted();
await bench.see("✓");
bench.type(":13\r");
await bench.see("Line 13");
await Bun.write(join(REPOSITORY, "docs/workbench.svg"), svgOf(bench.xterm));
