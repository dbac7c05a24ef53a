import { DEFAULT_SETTINGS } from "../engine/settings.ts";
import { loadCatalog } from "../profiles/catalog.ts";
import { checkProfile } from "../profiles/parse.ts";
import type { Profile } from "../profiles/schema.ts";
import { loadCounter } from "../tokens/counter.ts";
import { newProfile } from "./new-profile.ts";
import type { NamedOutput } from "./outputs.ts";
import { specimenOf } from "./specimen.ts";
import { type Draft, draftRules } from "./suggest.ts";

const OPENING_LINES = 20;

/** A whole profile from nothing but these outputs. Its name is no other profile's, unless the user chose it. */
export async function draftProfile(
  outputs: NamedOutput[],
  given: { command?: string; name?: string },
): Promise<{ profile: Profile; drafts: Draft[] }> {
  const plan = { chosen: [], candidates: [], settings: DEFAULT_SETTINGS };
  const specimens = outputs.map(({ bytes, exit, sample }) =>
    specimenOf(bytes, plan, { exit, mustStay: sample?.spec.mustStay }),
  );
  const { title = "", command, tool } = outputs[0] ?? {};
  const opening = specimens[0]?.lines.slice(0, OPENING_LINES).map(({ text }) => text) ?? [];
  const { entries } = loadCatalog();
  const origin = given.command ? { command: given.command } : { command, tool };
  const blank = newProfile({ ...origin, title, opening }, (name) => entries.some((entry) => entry.name === name));
  const drafts = draftRules(specimens, await loadCounter());
  const profile = { ...blank, name: given.name ?? blank.name, rules: drafts.map(({ rule }) => rule) };
  return { profile: checkProfile(profile, "the drafted profile"), drafts };
}
