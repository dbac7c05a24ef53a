/** What the `audit` command needs once it has its two texts. */
import { loadCounter } from "../tokens/counter.ts";
import { audit } from "./audit.ts";
import type { Report } from "./report.ts";
import { savingOf } from "./saving.ts";
import type { Subject } from "./subjects.ts";
import { sweep } from "./sweeping.ts";

export { compressorJson, jsonReport } from "./json-report.ts";
export { COMPRESSORS } from "./known-cuts.ts";
export { outcomeOf, passes } from "./report.ts";
export { compressorReport, quietReport, textReport } from "./text-report.ts";

export async function reportOn({ raw, result, exits, ...options }: Subject): Promise<Report> {
  const found = audit(raw, result, options);
  sweep(0, found.lines.length);
  return { ...found, exits, saving: savingOf(found, raw, result, await loadCounter()) };
}
