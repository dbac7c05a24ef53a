import type { Exported, ExportFormat } from "../../exchange/formats.ts";
import type { Profile } from "../../profiles/schema.ts";
import type { JudgedEvent } from "../preview/pages.ts";
import type { Pair } from "../sources.ts";
import { catalogOf, type OwnProfiles } from "./rules.ts";

export interface ExportRequest {
  own: OwnProfiles;
  profiles: Profile[];
  format: ExportFormat;
  withSamples: boolean;
}

/** The files of an export, how many samples they carry, and the first of the profiles' samples that fails. */
export async function* prepareExport({
  own,
  profiles,
  format,
  withSamples,
}: ExportRequest): AsyncGenerator<Exported & { samples: number; failing?: string }> {
  const { exportProfiles, samplesOf } = await import("../../exchange/export.ts");
  const { results, companions } = samplesOf(profiles, catalogOf(own));
  const samples = withSamples ? results.map(({ sample }) => sample) : [];
  const exported = exportProfiles(withSamples ? [...profiles, ...companions] : profiles, format, { samples });
  yield { ...exported, samples: samples.length, failing: results.find(({ passed }) => !passed)?.sample.name };
}

export async function* auditPair({ raw, compressed, command }: Pair): AsyncGenerator<JudgedEvent[]> {
  yield (await import("../preview/pair.ts")).eventsOfPair(raw, compressed, command);
}
