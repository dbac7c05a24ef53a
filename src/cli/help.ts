import { version } from "../../package.json";
import { InputError } from "../platform/input-error.ts";
import { print } from "../platform/stdio.ts";
import type { Command } from "./command.ts";

export type CommandTable = Record<string, () => { default: Command } | Promise<{ default: Command }>>;

const EXAMPLES = [
  "winnow                          open the workbench",
  "winnow open -- npm test         run a command there and write rules for it",
  "winnow run -- pytest -v         run a command and print only what matters",
  "winnow show last                print that output unfiltered",
  "winnow init --agent claude      filter for a coding agent",
];

function columns(rows: [string, string][]): string[] {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `${left.padEnd(width)}  ${right}`);
}

function section(title: string, lines: string[]): string {
  return lines.length === 0 ? "" : `\n${title}:\n${lines.map((line) => `  ${line}\n`).join("")}`;
}

export function loadAll(table: CommandTable): Promise<[string, Command][]> {
  return Promise.all(Object.entries(table).map(async ([name, load]) => [name, (await load()).default]));
}

export function printCommandHelp(name: string, { summary, usage, options, examples }: Command): number {
  const rows = Object.entries(options).map(([long, { short, value, choices, help }]): [string, string] => [
    `${short ? `-${short}, ` : ""}--${long}${value ? ` ${value}` : ""}`,
    choices ? `${help} (${choices.join(", ")})` : help,
  ]);
  const forms = usage.map((form) => `winnow ${name} ${form}`.trimEnd());
  print(`${summary}\n${section("Usage", forms)}${section("Options", columns(rows))}${section("Examples", examples)}`);
  return 0;
}

/** Answers a first argument that is not a command: a request for help or the version, or a mistake. */
export async function answer(word: string, [topic]: string[], table: CommandTable): Promise<number> {
  if (["--version", "-V", "-v"].includes(word)) {
    print(`winnow ${version}\n`);
    return 0;
  }
  if (!["--help", "-h", "help"].includes(word)) throw unknown(word);
  const commands = await loadAll(table);
  if (topic !== undefined) {
    const command = commands.find(([name]) => name === topic);
    if (!command) throw unknown(topic);
    return printCommandHelp(...command);
  }
  print(
    "Winnow removes the noise from command output and keeps every fact.\n" +
      section("Usage", ["winnow [COMMAND] [OPTIONS]", "winnow COMMAND --help", "winnow --version"]) +
      section("Commands", columns(commands.map(([name, { summary }]) => [name, summary]))) +
      section("Examples", EXAMPLES),
  );
  return 0;
}

function unknown(word: string): InputError {
  return new InputError(`unknown ${word.startsWith("-") ? "option" : "command"} "${word}"; see winnow --help`);
}
