import { InputError } from "../platform/input-error.ts";
import { print } from "../platform/stdio.ts";
import { quoteWord } from "../profiles/command-line.ts";
import { type Command, defineCommand, type Option } from "./command.ts";
import { COMMANDS } from "./commands.ts";
import { loadAll } from "./help.ts";

type Commands = [name: string, command: Command][];

function bash(commands: Commands): string {
  const cases = commands.flatMap(([name, { options }]) => [
    ...Object.entries(options).flatMap(([long, { choices }]) =>
      choices ? [`    ${name}:--${long}:*) words=${quoteWord(choices.join(" "))} ;;`] : [],
    ),
    `    ${name}:*:-*) words=${quoteWord([...Object.keys(options), "help"].map((long) => `--${long}`).join(" "))} ;;`,
  ]);
  return `_winnow() {
  local word=\${COMP_WORDS[COMP_CWORD]} words=
  case \${COMP_WORDS[1]}:\${COMP_WORDS[COMP_CWORD - 1]}:$word in
${cases.join("\n")}
  esac
  ((COMP_CWORD == 1)) && words=${quoteWord(`${commands.map(([name]) => name).join(" ")} --help --version`)}
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}
complete -o default -F _winnow winnow
`;
}

function zshOption([long, { value, choices, help }]: [string, Option]): string {
  const escaped = (text: string): string => text.replace(/[[\]:\\]/g, "\\$&");
  const argument = value ? `:${escaped(value)}:${choices ? `(${choices.join(" ")})` : "_files"}` : "";
  return quoteWord(`--${long}[${escaped(help)}]${argument}`);
}

function zsh(commands: Commands): string {
  const cases = commands.map(
    ([name, { options }]) =>
      `    ${name}) _arguments ${[...Object.entries(options).map(zshOption), "'*:file:_files'"].join(" ")} ;;`,
  );
  return `#compdef winnow
_winnow() {
  local -a names=(${commands.map(([name, { summary }]) => quoteWord(`${name}:${summary}`)).join(" ")})
  if ((CURRENT == 2)); then
    _describe command names
    return
  fi
  shift words
  ((CURRENT--))
  case $words[1] in
${cases.join("\n")}
  esac
}
compdef _winnow winnow
`;
}

function fish(commands: Commands): string {
  const quoted = (text: string): string => `'${text.replace(/['\\]/g, "\\$&")}'`;
  const lines = commands.flatMap(([name, { summary, options }]) => [
    `-f -n __fish_use_subcommand -a ${name} -d ${quoted(summary)}`,
    ...Object.entries(options).map(([long, { value, choices, help }]) => {
      const argument = choices ? ` -x -a ${quoted(choices.join(" "))}` : value ? " -r" : "";
      return `-n '__fish_seen_subcommand_from ${name}' -l ${long}${argument} -d ${quoted(help)}`;
    }),
  ]);
  return lines.map((line) => `complete -c winnow ${line}\n`).join("");
}

const SHELLS = new Map(Object.entries({ bash, zsh, fish }));

export default defineCommand({
  summary: "Print the completion script for bash, zsh or fish",
  usage: ["SHELL"],
  options: {},
  examples: ["source <(winnow completions bash)", "winnow completions fish > ~/.config/fish/completions/winnow.fish"],
  maxOperands: 1,
  async run({ operands: [shell = ""] }) {
    const write = SHELLS.get(shell);
    if (!write) throw new InputError("completions takes bash, zsh or fish");
    print(write(await loadAll(COMMANDS)));
    return 0;
  },
});
