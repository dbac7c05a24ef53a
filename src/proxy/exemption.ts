import { type CommandLine, commandsIn, lineOf } from "../profiles/command-line.ts";
import { type Config, isSwitchedOff, loadConfig } from "../profiles/config.ts";
import { isNeverFiltered } from "../profiles/selection.ts";

/** Whether output must be neither filtered nor recorded: Winnow is off, the settings say so, or it is Winnow's own. */
export function leavesAlone(command: CommandLine = "", config: Config = loadConfig()): boolean {
  if (isSwitchedOff() || isNeverFiltered(config, command)) return true;
  return (
    lineOf(command).includes("winnow") && commandsIn(command).some((text) => /^winnow(?:-[\w-]+)?(?: |$)/.test(text))
  );
}
