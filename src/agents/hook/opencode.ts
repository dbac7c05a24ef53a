import type { PluginPayload, Reply } from "./payload.ts";
import { savedOutput, shorten } from "./shorten.ts";

const SHOWN = 51_200;

/** A shell call that the plugin has seen end. `file` is OpenCode's copy of an output that it has cut. */
export function answerOpenCode({ command, cwd, output: shown, exit, file }: PluginPayload): Reply {
  // Without a status the command was stopped, and only OpenCode's own text says why.
  if (typeof exit !== "number") return undefined;
  const output = shorten(
    { command, cwd, exit, shown, whole: savedOutput(file as string | undefined) },
    { shows: SHOWN },
  );
  return output === undefined ? undefined : { output };
}
