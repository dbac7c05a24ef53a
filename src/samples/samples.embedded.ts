/** The build puts this module's value in its place: `samples/` as compressed JSON, one character for each raw byte. */
import { join } from "node:path";
import { readSamples } from "./store.ts";

const { samples, problems } = readSamples(join(import.meta.dir, "../../samples"));
if (problems.length > 0) throw new Error(problems.join("\n"));
const packed = samples.map(({ name, spec, raw }) => ({ name, spec, raw: Buffer.from(raw).toString("latin1") }));

export default Bun.zstdCompressSync(JSON.stringify(packed)).toBase64();
