/**
 * `npm run bench [-- WORD...] [--list] [--json] [--rounds N]` runs the benchmarks whose names hold one of the words.
 * Every other file of this folder default-exports a list of them. Peers are measured if they are on PATH.
 */
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { type Benchmark, measure } from "./harness/measure.ts";
import { formatResult } from "./harness/report.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { list: { type: "boolean" }, json: { type: "boolean" }, rounds: { type: "string" } },
});

const files = readdirSync(import.meta.dir).filter((name) => name.endsWith(".ts") && name !== "main.ts");
const all: Benchmark[] = [];
for (const file of files.sort()) all.push(...((await import(`./${file}`)).default ?? []));
const chosen = all.filter(({ name }) => positionals.length === 0 || positionals.some((word) => name.includes(word)));

if (chosen.length === 0 || values.list) {
  if (chosen.length === 0) console.error("No benchmark has such a name. There are:");
  console.log((chosen.length === 0 ? all : chosen).map(({ name }) => name).join("\n"));
  process.exit(chosen.length === 0 ? 2 : 0);
}

if (!values.json) {
  console.log(
    `Medians of interleaved runs; ${cpus().length} x ${cpus()[0]?.model}, ${process.platform}, Bun ${Bun.version}`,
  );
}
let failed = false;
for (const benchmark of chosen) {
  try {
    const result = await measure(benchmark, values.rounds ? Number(values.rounds) : undefined);
    console.log(values.json ? JSON.stringify(result) : formatResult(result));
  } catch (error) {
    console.error(`\n${benchmark.name}: ${error instanceof Error ? error.message : error}`);
    failed = true;
  }
}
process.exit(failed ? 1 : 0);
