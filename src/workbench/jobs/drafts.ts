import { planForSample } from "../../samples/check.ts";
import { storedSamples } from "../../samples/store.ts";
import { type Specimen, specimenOf } from "../../suggest/specimen.ts";
import { type Draft, draftRules } from "../../suggest/suggest.ts";
import type { Tokenizer } from "../../tokens/tokenizers.ts";
import { sampleKey } from "../sources.ts";
import type { Pins, Work } from "../state/state.ts";
import { counterFor } from "./count.ts";
import type { PreviewRequest } from "./preview.ts";
import { catalogOf, planOf } from "./rules.ts";

export interface DraftRequest extends PreviewRequest {
  /** The source's key and pins, and the unsaved pins of all. */
  key: string;
  pins: Pins;
  unsavedPins: Work["pins"];
  /** The profile that the drafts are for; its samples, but for built-in ones, are mined along with the source. */
  profile: string;
  tokenizer: Tokenizer;
}

export async function* drafts({
  text,
  exit,
  recipe,
  key,
  pins,
  unsavedPins,
  profile,
  tokenizer,
}: DraftRequest): AsyncGenerator<Draft[] | undefined> {
  const catalog = catalogOf(recipe.own);
  const specimens: Specimen[] = [specimenOf(text.bytes, planOf({ ...recipe, only: undefined }), { exit, ...pins })];
  for (const sample of storedSamples().samples) {
    yield;
    if (sampleKey(sample) === key) continue;
    const specimen = specimenOf(sample.raw, planForSample(sample, catalog), {
      ...sample.spec,
      ...unsavedPins[sampleKey(sample)],
    });
    if (specimen.profiles.includes(profile)) specimens.push(specimen);
  }
  yield draftRules(specimens, await counterFor(tokenizer));
}
