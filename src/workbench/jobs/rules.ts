import type { Plan } from "../../engine/plan.ts";
import { builtInEntries } from "../../profiles/built-in.ts";
import { type Catalog, entryOf, withEntries } from "../../profiles/catalog.ts";
import type { Config } from "../../profiles/config.ts";
import type { Profile } from "../../profiles/schema.ts";
import { planFor } from "../../profiles/selection.ts";

/** The profiles that are not built in, saved or not, in the catalog's order. Unlike a catalog, it can be posted. */
export type OwnProfiles = readonly Profile[];

export function ownProfilesOf({ entries }: Catalog): OwnProfiles {
  return entries.filter(({ origin }) => origin !== "built-in").map((entry) => entry.load());
}

export function catalogOf(own: OwnProfiles): Catalog {
  const entries = own.map((profile) => entryOf(profile, "user")).reverse();
  return withEntries({ entries: builtInEntries(), problems: [], untrusted: [] }, entries);
}

/** What decides the preview, besides the output itself. */
export interface Recipe {
  own: OwnProfiles;
  config: Config;
  command?: string;
  tool?: string;
  /** The name of a profile that applies whatever the command is. */
  profile?: string;
  bare?: boolean;
  /** These profiles in place of the catalog, to compare with. */
  only?: Profile[];
}

export function planOf({ own, config, command, tool, profile, bare, only }: Recipe): Plan {
  if (only) {
    // A soloed rule is shown without the generic layers, which would take what it leaves.
    const settings = only.length > 0 ? { ...config.settings, repeatWindow: 0, templatesAfter: 0 } : config.settings;
    return { chosen: only, candidates: [], settings };
  }
  const catalog = catalogOf(own);
  return planFor(catalog, config, {
    command,
    tool,
    bare,
    profile: catalog.entries.find(({ name }) => name === profile)?.load(),
  });
}
