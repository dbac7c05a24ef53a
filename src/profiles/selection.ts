import { leadOf } from "../engine/line.ts";
import { allowsLead, hasNeedle } from "../engine/patterns/clues.ts";
import { Pattern } from "../engine/patterns/pattern.ts";
import type { Plan } from "../engine/plan.ts";
import type { Catalog, CatalogEntry } from "./catalog.ts";
import { type CommandLine, commandsIn, lineOf } from "./command-line.ts";
import type { Config } from "./config.ts";
import type { Profile } from "./schema.ts";

/** Where an output came from. */
export interface Source {
  command?: CommandLine;
  /** The name of an MCP tool. */
  tool?: string;
  /** A profile that the user picked; the command then chooses none. */
  profile?: Profile;
  bare?: boolean;
}

/** A profile that a command or tool chose. */
export interface Choice {
  entry: CatalogEntry;
  profile: Profile;
  /** The command or tool name that matched, and the pattern it matched. */
  subject: string;
  pattern: string;
}

function matches(source: string | undefined, subject: string): source is string {
  if (source === undefined) return false;
  const pattern = Pattern.of(source);
  return pattern.allows(leadOf(subject)) && pattern.test(subject);
}

function choicesFor(entries: readonly CatalogEntry[], subject: string, field: "command" | "tool"): Choice[] {
  const lead = leadOf(subject);
  const possible =
    field === "tool"
      ? entries
      : entries.filter(({ commandClues }) => allowsLead(commandClues, lead) && hasNeedle(commandClues, subject));
  const found = possible.flatMap((entry) => {
    const pattern = entry.match?.[field];
    if (!matches(pattern, subject) || matches(entry.match?.unless, subject)) return [];
    return [{ entry, profile: entry.load(), subject, pattern }];
  });
  // Someone who writes a profile for a command wants it applied, even where a built-in one would call it content.
  const own = found.some(({ entry }) => entry.origin !== "built-in");
  return own ? found.filter(({ entry, profile }) => entry.origin !== "built-in" || !profile.content) : found;
}

/** The profiles that a source chooses, in the order their rules run. */
export function choose(entries: readonly CatalogEntry[], { command = "", tool }: Source): Choice[] {
  const commands = commandsIn(command);
  const all = commands.flatMap((subject) => choicesFor(entries, subject, "command"));
  if (tool !== undefined) all.push(...choicesFor(entries, tool, "tool"));
  // A user's pattern may name a wrapper or a path, as in `^python3 -m app` or `^\./build\.sh`.
  const own = entries.filter(({ origin }) => origin !== "built-in");
  if (own.length > 0 && command.length > 0) all.unshift(...choicesFor(own, lineOf(command), "command"));
  const choices = all.filter(({ entry }, index) => all.findIndex((other) => other.entry === entry) === index);
  // Nothing tells where one command's output ends, so beside content no other command's rules are safe.
  const content = choices.filter(({ profile }) => profile.content);
  const plain = content.find(({ profile }) => profile.rules.length === 0);
  return plain && commands.length > 1 ? [plain] : content.length > 0 ? content : choices;
}

export function enabledEntries({ entries }: Catalog, { disabledProfiles }: Config): readonly CatalogEntry[] {
  const usable = entries.flatMap((entry) => (entry.addsArguments ? (entry.standIn ?? []) : entry));
  return disabledProfiles.length === 0 ? usable : usable.filter(({ name }) => !disabledProfiles.includes(name));
}

/** The one way from a source to what the engine does with it. */
export function planFor(catalog: Catalog, config: Config, source: Source): Plan {
  const entries = enabledEntries(catalog, config);
  const chosen = source.profile ? [source.profile] : choose(entries, source).map(({ profile }) => profile);
  const candidates = entries.filter(({ name }) => !chosen.some((own) => own.name === name));
  return { chosen, candidates, settings: config.settings, bare: source.bare };
}

/** Whether the settings say to leave this command's output alone. */
export function isNeverFiltered({ neverFilter }: Config, command: CommandLine): boolean {
  if (neverFilter.length === 0) return false;
  const subjects = [lineOf(command), ...commandsIn(command)];
  return neverFilter.some((pattern) => subjects.some((subject) => matches(pattern, subject)));
}
