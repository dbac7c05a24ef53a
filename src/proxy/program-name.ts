import { type CommandLine, commandsIn } from "../profiles/command-line.ts";

/** Only these are recorded after a program's name, since any other word could be a secret. */
const SUBCOMMANDS =
  "add apply audit bench blame branch build check checkout ci clippy clone commit compose describe diff fetch fmt get grep install lint list log logs ls merge nextest outdated package plan ps pull push rebase run show stash status test up update upgrade verify vet".split(
    " ",
  );

/** What statistics call a command: its first program that prints, and that program's subcommand if it is a common one. */
export function programName(command: CommandLine): string {
  const commands = commandsIn(command);
  const [program = "", next = ""] = (commands.find((text) => !text.startsWith("echo ")) ?? commands[0] ?? "").split(
    " ",
    2,
  );
  if (!/^[\w.+\u00a1-\uffff-]{1,40}$/.test(program)) return "(other)";
  return SUBCOMMANDS.includes(next) ? `${program} ${next}` : program;
}
