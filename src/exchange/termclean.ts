import * as v from "valibot";
import { checkDocument, formatJson } from "../platform/documents.ts";
import { InputError } from "../platform/input-error.ts";
import type { Profile, Rule } from "../profiles/schema.ts";
import { draftProfile, importPattern } from "./drafting.ts";
import { commandPatternOf, expressRules, NOT_EXPORTED, requireOwnLine, Shortfalls } from "./expressible.ts";
import { type Exported, Inexpressible, type Parcel, type ParcelReader } from "./formats.ts";
import { portablePattern } from "./portable-patterns.ts";

const ACTIONS = ["drop", "keep", "fold"] as const;

const patterns = v.nullish(v.array(v.string()));
const entrySchema = v.strictObject({
  description: v.optional(v.string()),
  match_command: v.string(),
  drop_patterns: patterns,
  keep_patterns: patterns,
  fold_patterns: patterns,
});
const fileSchema = v.looseObject({ command_profile: v.record(v.string(), v.unknown()) });

type Entry = { match_command: string } & Record<`${(typeof ACTIONS)[number]}_patterns`, string[]>;

function readEntry(name: string, value: unknown, file: string): Parcel {
  const place = `${file}: command_profile.${name}`;
  const entry = checkDocument(entrySchema, value, place);
  const command = importPattern(entry.match_command, "rust", `${place}: match_command`);
  const steps = ACTIONS.flatMap((action) =>
    (entry[`${action}_patterns`] ?? []).map((source, at) => {
      const pattern = importPattern(source, "rust", `${place}: ${action}_patterns[${at}]`);
      return [action, { action, pattern }] as const;
    }),
  );
  const profile = draftProfile({ name, description: entry.description, match: { command } }, steps, place);
  return { profiles: [profile], samples: [], notes: [] };
}

export function readTermclean(document: object, file: string): ParcelReader[] {
  const { command_profile: entries, ...settings } = checkDocument(fileSchema, document, file);
  if (Object.keys(entries).length === 0) throw new InputError(`${file}: command_profile: holds no profile`);
  const notes = Object.keys(settings).map((key) => `${file}: "${key}" is not a profile, and is not imported`);
  return Object.entries(entries).map(([name, value], at) => () => ({
    ...readEntry(name, value, file),
    notes: at === 0 ? notes : [],
  }));
}

function writeRule(rule: Rule, entry: Entry, shortfalls: Shortfalls): void {
  if (rule.action !== "keep" && rule.action !== "drop" && rule.action !== "fold") {
    throw new Inexpressible(`termclean has only drop, fold and keep, and no ${rule.action}`);
  }
  requireOwnLine(rule);
  if (rule.unless !== undefined) throw new Inexpressible('termclean has no "unless"');
  entry[`${rule.action}_patterns`].push(portablePattern(rule.pattern, "rust"));
  if (rule.action === "fold" && rule.label !== undefined) shortfalls.add(rule.id, "exported without its label");
  if (rule.action === "drop" && entry.fold_patterns.length > 0) {
    shortfalls.add(rule.id, "exported without its order: it may drop a line that an earlier rule folds");
  }
}

function writeEntry(profile: Profile, shortfalls: Shortfalls): Entry {
  if (profile.arguments) throw new Inexpressible("its rules need added arguments, and termclean adds none");
  const match_command = portablePattern(commandPatternOf(profile), "rust");
  const entry: Entry = { match_command, drop_patterns: [], keep_patterns: [], fold_patterns: [] };
  if (profile.match?.unless) shortfalls.add("match.unless", "left out: termclean will filter those commands too");
  expressRules(profile, shortfalls, (rule) => writeRule(rule, entry, shortfalls));
  return entry;
}

export function writeTermclean(profiles: readonly Profile[]): Exported {
  const entries: [string, Entry][] = [];
  const unexpressed = profiles.flatMap((profile) => {
    const shortfalls = new Shortfalls(profile.name);
    const field = profile.arguments ? "arguments" : "match.command";
    shortfalls.attempt(field, () => entries.push([profile.name, writeEntry(profile, shortfalls)]), NOT_EXPORTED);
    return shortfalls.list;
  });
  const text = formatJson({ command_profile: Object.fromEntries(entries) });
  return { files: entries.length > 0 ? [{ name: "termclean.json", text }] : [], unexpressed };
}
