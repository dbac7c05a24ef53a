import { InputError } from "../platform/input-error.ts";
import { TOKENIZERS } from "../tokens/tokenizers.ts";
import type { Opening } from "../workbench/opening.ts";
import { defineCommand, wholeNumber } from "./command.ts";

function isPiped(): boolean {
  const input = process.getBuiltinModule("node:fs").fstatSync(0);
  return input.isFIFO() || input.isFile() || input.isSocket();
}

export default defineCommand({
  summary: "Open the workbench, to see what rules do to an output and write more",
  usage: ["[FILE | - | SAMPLE | RUN] [--command LINE] [--exit N] [--profile NAME]", "[--pty] -- CMD..."],
  maxOperands: 1,
  options: {
    command: { value: "LINE", help: "The command that printed the output, which chooses the profile" },
    exit: { value: "N", help: "Its exit status" },
    profile: { value: "NAME", help: "Apply this profile whatever the command is" },
    pty: { help: "Give CMD a pseudo-terminal" },
    tokenizer: { value: "NAME", choices: TOKENIZERS, help: "What to count tokens with" },
  },
  examples: [
    "winnow open -- pytest -v",
    "winnow open build.log --command ./build.sh",
    "make 2>&1 | winnow open - --command make",
    "winnow open last",
  ],
  async run({ operands: [name], options, command }) {
    if (name !== undefined && command.length > 0) throw new InputError("open takes an output or a command, not both");
    const given = { command: options.command, exit: wholeNumber("exit", options.exit), profile: options.profile };
    const about = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
    let opening: Opening = { kind: "samples" };
    if (command.length > 0) opening = { kind: "command", command, terminal: options.pty === true, about };
    else if (name === undefined ? isPiped() : name === "-") opening = { kind: "input", about };
    else if (name !== undefined) opening = { kind: "named", name, about };
    return (await import("../workbench/open.ts")).openWorkbench(opening, options.tokenizer);
  },
});
