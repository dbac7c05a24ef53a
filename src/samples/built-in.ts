import type { Sample } from "./sample.ts";
import embedded from "./samples.embedded.ts";

/** The samples that the built-in profiles are tested on. */
export function builtInSamples(): Sample[] {
  const json = Bun.zstdDecompressSync(Uint8Array.fromBase64(embedded)).toString();
  const packed = JSON.parse(json) as (Omit<Sample, "raw"> & { raw: string })[];
  return packed.map((sample) => ({ ...sample, raw: Buffer.from(sample.raw, "latin1") }));
}
