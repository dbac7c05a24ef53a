import * as v from "valibot";
import { checkDocument, formatJson } from "../platform/documents.ts";
import { checkProfile } from "../profiles/parse.ts";
import { type Profile, profileSchema } from "../profiles/schema.ts";
import { type Sample, sampleSchema } from "../samples/sample.ts";
import type { Parcel } from "./formats.ts";

function distinctNames<Item extends { name: string }>(): v.CheckItemsAction<Item[], string> {
  let names = new Map<string, number>();
  return v.checkItems(({ name }, at, items) => {
    if (at === 0) names = new Map(items.map((item, index) => [item.name, index]));
    return names.get(name) === at;
  }, "its name is used twice");
}

const bundledSample = v.strictObject({
  name: v.string(),
  ...sampleSchema.entries,
  raw: v.union([
    v.string(),
    v.strictObject({ base64: v.pipe(v.string(), v.regex(/^[A-Za-z\d+/]*={0,2}$/, "not base64")) }),
  ]),
});
type BundledSample = v.InferOutput<typeof bundledSample>;

const bundleSchema = v.strictObject({
  version: v.literal(1),
  profiles: v.pipe(v.array(profileSchema), distinctNames<Profile>()),
  samples: v.optional(v.pipe(v.array(bundledSample), distinctNames<BundledSample>())),
});

function pack({ name, spec, raw }: Sample): BundledSample {
  const bytes = Buffer.from(raw);
  const text = bytes.toString();
  return { name, ...spec, raw: bytes.equals(Buffer.from(text)) ? text : { base64: bytes.toString("base64") } };
}

function unpack({ name, raw, ...spec }: BundledSample): Sample {
  return { name, spec, raw: typeof raw === "string" ? Buffer.from(raw) : Buffer.from(raw.base64, "base64") };
}

/** One profile is written as it is stored; several, or any with samples, as a bundle. */
export function writeBundle(profiles: readonly Profile[], samples: readonly Sample[]): string {
  if (profiles.length === 1 && samples.length === 0) return formatJson(profiles[0]);
  return formatJson({ version: 1, profiles, ...(samples.length > 0 && { samples: samples.map(pack) }) });
}

/** Reads a profile, a list of profiles or a bundle. */
export function readBundle(document: object, file: string): Parcel {
  const whole = Array.isArray(document) ? { version: 1, profiles: document } : document;
  if (!("profiles" in whole)) return { profiles: [checkProfile(whole, file)], samples: [], notes: [] };
  const { profiles, samples = [] } = checkDocument(bundleSchema, whole, file);
  return { profiles, samples: samples.map(unpack), notes: [] };
}
