import { checkSample } from "../../samples/check.ts";
import type { Replacement } from "../../samples/redact.ts";
import { acceptedLines, type Sample } from "../../samples/sample.ts";
import { catalogOf, type OwnProfiles } from "./rules.ts";

export interface SampleRequest {
  sample: Sample;
  redacting: boolean;
  /** With these, the sample's present output becomes its accepted one. */
  own?: OwnProfiles;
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

/** Makes an output ready to be saved as a sample. */
export async function* prepareSample({
  sample: given,
  redacting,
  own,
}: SampleRequest): AsyncGenerator<{ sample: Sample; replaced: Replacement[] }> {
  const { sample, replaced } = redacting ? await redacted(given) : { sample: given, replaced: [] };
  const accepted = own && acceptedLines(checkSample(sample, catalogOf(own)).output);
  yield { sample: { ...sample, spec: { ...sample.spec, accepted } }, replaced };
}
