import { checkSample } from "../../samples/check.ts";
import type { Replacement } from "../../samples/redact.ts";
import { acceptedLines, type Sample } from "../../samples/sample.ts";
import { catalogOf, type OwnProfiles } from "./rules.ts";

export interface SampleRequest {
  sample: Sample;
  redacting: boolean;
  /** With these, the sample's present output becomes its accepted one. */
  own?: OwnProfiles;
  /** The profile that it is to test. */
  profile?: string;
}

async function redacted({ name, spec, raw }: Sample): Promise<{ sample: Sample; replaced: Replacement[] }> {
  const { redact } = await import("../../samples/redact.ts");
  const { bytes, command, replaced } = await redact(raw, spec.command);
  // A pin is a copy of a line, so it holds the same secrets.
  const clean = async (pin: string): Promise<string> =>
    Buffer.from((await redact(Buffer.from(pin), spec.command)).bytes).toString();
  const [mustStay, mustGo] = await Promise.all(
    [spec.mustStay, spec.mustGo].map((pins) => pins && Promise.all(pins.map(clean))),
  );
  return { sample: { name, raw: bytes, spec: { ...spec, command, mustStay, mustGo } }, replaced };
}

function accepted(sample: Sample, own: OwnProfiles, profile: string | undefined): Sample {
  const { output, profiles } = checkSample(sample, catalogOf(own));
  // Redaction may have changed what chose the profile, and the sample would then test nothing.
  if (profile !== undefined && !profiles.includes(profile))
    return accepted({ ...sample, spec: { ...sample.spec, profile } }, own, undefined);
  return { ...sample, spec: { ...sample.spec, accepted: acceptedLines(output) } };
}

/** Makes an output ready to be saved as a sample. */
export async function* prepareSample(
  request: SampleRequest,
): AsyncGenerator<{ sample: Sample; replaced: Replacement[] }> {
  const { redacting, own, profile } = request;
  const { sample, replaced } = redacting ? await redacted(request.sample) : { sample: request.sample, replaced: [] };
  yield { sample: own ? accepted(sample, own, profile) : sample, replaced };
}
