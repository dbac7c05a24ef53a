import type { discover } from "../../agents/discover/report.ts";
import type { GainReport } from "../../proxy/gain/report.ts";

const ROWS = 200;

export async function* gain(_: null): AsyncGenerator<GainReport> {
  yield await (await import("../../proxy/gain/report.ts")).gainReport({ top: ROWS });
}

export async function* discovery(_: null): AsyncGenerator<Awaited<ReturnType<typeof discover>>> {
  yield await (await import("../../agents/discover/report.ts")).discover();
}
