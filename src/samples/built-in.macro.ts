import { join } from "node:path";
import { readSamples } from "./store.ts";

/** Runs at build time: `samples/` as compressed JSON in base64, with one character for each raw byte. */
export function embedSamples(): string {
  const { samples, problems } = readSamples(join(import.meta.dir, "../../samples"));
  if (problems.length > 0) throw new Error(problems.join("\n"));
  const packed = samples.map(({ name, spec, raw }) => ({ name, spec, raw: Buffer.from(raw).toString("latin1") }));
  return Bun.zstdCompressSync(JSON.stringify(packed)).toBase64();
}
