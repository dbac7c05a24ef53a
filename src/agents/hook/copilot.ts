import type { Payload, Reply } from "./payload.ts";
import { endLine, savedOutput, shorten } from "./shorten.ts";

const SHOWN = 20_480;
/** The status, or a notice that the command is still running. */
const TRAILER = /^<(?:[^<>]*\bexit code (-?\d+)|[^<>]*\bshellId\b[^<>]*)>\s*$/;
/** A command can print such a line itself, so only a file with Copilot's own kind of name is read. */
const SAVED =
  /^Output too large to read at once \([^)\n]*\)\. Saved to: (.*[/\\]\d+-copilot-tool-output-[\w-]+\.txt)\n/;

/** `postToolUse`, which fires for failing commands too. Their status is a last line, which stays. */
export function answerCopilot({ toolArgs, toolResult, cwd }: Payload): Reply {
  const { command } = (typeof toolArgs === "string" ? JSON.parse(toolArgs) : toolArgs) as { command?: string };
  const result = toolResult as { textResultForLlm: string };
  const all = result.textResultForLlm;
  const lastLine = all.trimEnd().lastIndexOf("\n") + 1;
  const [trailer = "", code] = TRAILER.exec(all.slice(lastLine)) ?? [];
  const shown = trailer ? all.slice(0, lastLine) : all;
  const text = shorten(
    { command, cwd, exit: code ? Number(code) : undefined, shown, whole: savedOutput(SAVED.exec(shown)?.[1]) },
    { shows: SHOWN, takes: (replacement) => Buffer.byteLength(replacement + trailer) < SHOWN },
  );
  return text === undefined ? undefined : { modifiedResult: { ...result, textResultForLlm: endLine(text) + trailer } };
}
