import { escapePattern } from "../engine/patterns/syntax.ts";
import { commandsIn } from "../profiles/command-line.ts";
import type { Profile } from "../profiles/schema.ts";
import { patternFromLine } from "./generalise.ts";
import { freshName } from "./names.ts";

/** Programs whose first operand says what is really run. */
const RUNNERS =
  /^(?:(?:python|pypy|ruby|perl|php|lua|pwsh)[\d.]*|node|deno|bun|tsx|(?:ba|z|da|k)?sh|java|go|cargo|git|make|just|rake|npm|pnpm|yarn|docker|kubectl|dotnet|gradlew?|mvnw?|cat)$/;

/** How much of a long line is enough to know an output by. */
const LOOK = 120;

/** The words that tell a command from others: its program, and a runner's script or subcommand. */
function tellingWords(command: string): string[] {
  const words = (commandsIn(command).at(-1) ?? command).trim().split(/\s+/);
  if (!RUNNERS.test(words[0] ?? "")) return words.slice(0, 1);
  const operand = words.findIndex((word, at) => at > 0 && !word.startsWith("-") && word !== "run");
  return words.slice(0, Math.max(1, operand + 1));
}

/** Matches this command with any further arguments. */
export function commandPattern(command: string): string {
  // A script's absolute path belongs to one machine.
  const words = tellingWords(command).map((word) => {
    const [, script] = /^[/~].*\/([^/]+)$/.exec(word) ?? [];
    return script === undefined ? escapePattern(word) : `(?:\\S*/)?${escapePattern(script)}`;
  });
  return `^${words.join(" ")}(?: |$)`;
}

export interface Origin {
  command?: string;
  tool?: string;
  /** The name of the file that holds the output. */
  title: string;
  /** The output's first lines. */
  opening: readonly string[];
}

function matchFor({ command, tool, opening }: Origin): Profile["match"] {
  if (tool !== undefined) return { tool: `^${escapePattern(tool)}$` };
  if (command?.trim()) return { command: commandPattern(command) };
  const telling =
    opening.find((line) => /\p{L}{3}\P{L}+\p{L}{2}/u.test(line)) ?? opening.find((line) => line.trim() !== "");
  if (telling === undefined) return undefined;
  if (telling.length <= LOOK) return { output: [patternFromLine(telling, opening)] };
  const start = telling.slice(0, LOOK).replace(/(?<=\S)\s+\S*$/, "");
  return { output: [patternFromLine(start).replace(/\$$/, "")] };
}

/** A profile without rules for an output: matched by its tool or command, or failing those by how it begins. */
export function newProfile(origin: Origin, isTaken: (name: string) => boolean): Profile {
  const source = origin.tool ?? (origin.command?.trim() ? tellingWords(origin.command).at(-1) : origin.title) ?? "";
  const stem = source
    .replace(/^.*[/\\]|(?<=.)\.\w+$/g, "")
    .replace(/[^\p{L}\p{N}_]+/gu, "-")
    .replace(/^-|-$/g, "");
  const match = matchFor(origin);
  return { version: 1, name: freshName(stem.slice(0, 40) || "output", isTaken), ...(match && { match }), rules: [] };
}
