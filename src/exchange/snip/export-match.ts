import type { AST } from "@eslint-community/regexpp";
import type { Profile } from "../../profiles/schema.ts";
import { commandPatternOf, type Shortfalls } from "../expressible.ts";
import { Inexpressible } from "../formats.ts";
import { treeOf } from "../portable-patterns.ts";

/** snip names a program and its first argument where Winnow has a pattern, so the pattern is spelled out. */

export interface SnipMatch {
  command: string;
  subcommand?: string | string[];
  exclude_flags?: string[];
  require_flags?: string[];
}

/** Stand-ins, within a spelling, for what is not a character. */
const START = "\x01";
const END = "\x02";
const BOUNDARY = "\x03";
const UNKNOWN = "\x04";
const MOST_SPELLINGS = 200;

/** Every text that a pattern matches, as far as they can be listed. */
function spellings(node: AST.Node): string[] {
  switch (node.type) {
    case "Pattern":
    case "Group":
    case "CapturingGroup":
      return node.alternatives.flatMap(spellings);
    case "Alternative":
      return node.elements.reduce(
        (heads, element) => {
          const tails = spellings(element);
          return heads.flatMap((head) => tails.map((tail) => head + tail)).slice(0, MOST_SPELLINGS);
        },
        [""],
      );
    case "Character":
      return [String.fromCodePoint(node.value)];
    case "CharacterSet":
      return [node.raw === "\\s" ? " " : UNKNOWN];
    case "CharacterClass": {
      const members = [...new Set(node.elements.flatMap(spellings))];
      // An imported `\s` is written out as a class, and stands for the space between two words.
      if (!node.negate && members.join("").trim() === "") return [" "];
      return node.negate || members.includes(UNKNOWN) ? [UNKNOWN] : members;
    }
    case "Quantifier": {
      const once = spellings(node.element);
      const more = node.max > 1 && once.join("") !== " " ? [UNKNOWN] : [];
      return node.min > 1 ? [UNKNOWN] : [...(node.min === 0 ? [""] : []), ...once, ...more];
    }
    case "Assertion":
      if (node.kind === "start" || node.kind === "end") return [node.kind === "start" ? START : END];
      return [node.raw === "\\b" ? BOUNDARY : requiredFlag(node) === undefined ? UNKNOWN : ""];
    default:
      return [UNKNOWN];
  }
}

/** The flag of `(?=.* --flag)`. */
function requiredFlag(node: AST.Node): string | undefined {
  return /^\(\?=\.\* ((?:[\w=:,@/-]|\\\W)+)\)$/.exec(node.raw)?.[1]?.replace(/\\(.)/g, "$1");
}

function excludedFlags(pattern: string, shortfalls: Shortfalls): string[] {
  const all = spellings(treeOf(pattern).tree);
  const flags = all.flatMap((spelling) => /^ ?([^\x01-\x04 ]+)[\x02\x03 ]?$/.exec(spelling)?.[1] ?? []);
  if (flags.length < all.length)
    shortfalls.add("match.unless", "left out in part: snip excludes only by how an argument begins");
  else if (!all.every((spelling) => /^ [^\x01-\x04 ]+$/.test(spelling))) {
    shortfalls.add("match.unless", `snip excludes every command with an argument that begins with ${flags.join(", ")}`);
  }
  return [...new Set(flags)];
}

/** One match for each program that the profile's command pattern names. Throws `Inexpressible` if it names none. */
export function snipMatches(profile: Profile, shortfalls: Shortfalls): SnipMatch[] {
  const { tree, ignoresCase } = treeOf(commandPatternOf(profile));
  const all = spellings(tree);
  /** The first arguments of each program; undefined for any. */
  const programs = new Map<string, Set<string | undefined>>();
  let exact = !ignoresCase && all.length < MOST_SPELLINGS;
  for (const spelling of all) {
    const found = /^[\x01\x03]?(?:[^\x01-\x04 ]*\/)?([^\x01-\x04 /]+)(?: ([^\x01-\x04 ]+))?([\x02\x03 ]*)$/.exec(
      spelling,
    );
    const [, program, first, end = ""] = found ?? [];
    exact &&= found !== null && spelling.startsWith(START) && /[\x02 ]/.test(end) && !spelling.includes("/");
    if (program)
      programs.set(program, (programs.get(program) ?? new Set()).add(first ?? (end === END ? "" : undefined)));
  }
  if (programs.size === 0)
    throw new Inexpressible(
      "snip matches a program's name and first argument, and this pattern is not a list of those",
    );
  const required = tree.alternatives.flatMap(({ elements }) => elements.flatMap((node) => requiredFlag(node) ?? []));
  const excluded = profile.match?.unless ? excludedFlags(profile.match.unless, shortfalls) : [];
  const matches = [...programs].map(([command, firsts]): SnipMatch => {
    const listed = firsts.has(undefined) ? [] : ([...firsts] as string[]);
    return {
      command,
      ...(listed.length > 0 && { subcommand: listed.length === 1 ? listed[0] : listed }),
      ...(excluded.length > 0 && { exclude_flags: excluded }),
      ...(required.length > 0 && { require_flags: required }),
    };
  });
  const named = matches.flatMap(({ command, subcommand = "" }) =>
    [subcommand].flat().map((first) => `${command} ${first}`.trim()),
  );
  if (!exact)
    shortfalls.add("match.command", `snip matches names, not patterns, so it applies to exactly: ${named.join(", ")}`);
  return matches;
}
