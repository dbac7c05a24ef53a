import { builtInEntries } from "../profiles/built-in.ts";
import { loadCatalog } from "../profiles/catalog.ts";
import { DEFAULT_CONFIG } from "../profiles/config.ts";
import { checkProfile } from "../profiles/parse.ts";
import type { Profile } from "../profiles/schema.ts";
import { planFor } from "../profiles/selection.ts";
import { loadCounter } from "../tokens/counter.ts";
import { newProfile } from "./new-profile.ts";
import type { NamedOutput } from "./outputs.ts";
import { specimenOf } from "./specimen.ts";
import { type Draft, draftRules } from "./suggest.ts";

const OPENING_LINES = 20;

/**
 * A whole profile for what the built-in ones, named in `beside`, leave of these outputs. Its name is no other
 * profile's, unless the user chose it.
 */
export async function draftProfile(
  outputs: NamedOutput[],
  given: { command?: string; name?: string },
): Promise<{ profile: Profile; drafts: Draft[]; beside: string[] }> {
  const builtIn = { entries: builtInEntries(), problems: [], untrusted: [] };
  const specimens = outputs.map(({ bytes, command, tool, exit, sample }) => {
    const plan = planFor(builtIn, DEFAULT_CONFIG, { command: given.command ?? command, tool });
    return specimenOf(bytes, plan, { exit, mustStay: sample?.spec.mustStay });
  });
  const { title = "", command, tool } = outputs[0] ?? {};
  const opening = specimens[0]?.lines.slice(0, OPENING_LINES).map(({ text }) => text) ?? [];
  const { entries } = loadCatalog();
  const origin = given.command ? { command: given.command } : { command, tool };
  const blank = newProfile({ ...origin, title, opening }, (name) => entries.some((entry) => entry.name === name));
  const drafts = draftRules(specimens, await loadCounter());
  // A user's profile takes the place of a built-in one for content, so it must say the same.
  const content = specimens.some(({ isContent }) => isContent) && { content: true };
  const profile = { ...blank, name: given.name ?? blank.name, ...content, rules: drafts.map(({ rule }) => rule) };
  const beside = [...new Set(specimens.flatMap(({ profiles }) => profiles))];
  return { profile: checkProfile(profile, "the drafted profile"), drafts, beside };
}
