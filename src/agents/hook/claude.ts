import type { Payload, PluginPayload, Reply } from "./payload.ts";
import { endLine, savedOutput, shorten } from "./shorten.ts";

const SHOWN_OF_SUCCESS = 30_000;
const SHOWN_OF_FAILURE = 10_000;
/** Claude Code merges a command's streams and keeps `stderr` for its own notices, which are short. */
const LONGEST_NOTICE = 500;
const CUT = /\n\n\.\.\. \[\d+ characters truncated\] \.\.\.\n\n/;

interface BashResult {
  stdout: string;
  stderr?: string;
  interrupted?: boolean;
  isImage?: boolean;
  backgroundTaskId?: string;
  structuredContent?: unknown[];
  /** Present where a status other than 0 is no failure, as with grep. */
  returnCodeInterpretation?: string;
  persistedOutputPath?: string;
  persistedOutputSize?: number;
}

/** Given both ends of a failure that Claude Code has cut, finds all of it. `since` is when the call began. */
export type WholeOutputFinder = (head: string, tail: string, since: number) => Iterable<Uint8Array> | undefined;

/** `PostToolUse`, which fires for commands that succeed. */
export function answerClaude({ tool_input, tool_response, cwd }: Payload): Reply {
  const { persistedOutputPath, persistedOutputSize: _, ...result } = tool_response as BashResult;
  if (result.isImage || result.backgroundTaskId || result.structuredContent) return undefined;
  const { stdout, stderr = "" } = result;
  const merges = stderr.length > LONGEST_NOTICE && !persistedOutputPath;
  const text = shorten(
    {
      command: tool_input?.command,
      cwd,
      exit: result.interrupted || result.returnCodeInterpretation ? undefined : 0,
      shown: merges ? endLine(stdout) + stderr : stdout,
      whole: savedOutput(persistedOutputPath),
    },
    { shows: SHOWN_OF_SUCCESS },
  );
  if (text === undefined) return undefined;
  const updatedToolOutput = { ...result, stdout: text, stderr: merges ? "" : stderr };
  return { hookSpecificOutput: { hookEventName: "PostToolUse", updatedToolOutput } };
}

/** Claude Code would keep only the start of a long failure. Its end has the totals and the way to the rest. */
function keepBothEnds(text: string): string {
  if (text.length <= SHOWN_OF_SUCCESS) return text;
  const half = SHOWN_OF_SUCCESS / 2 - 100;
  const cut = `\n\n... [${text.length - 2 * half} characters truncated] ...\n\n`;
  return (text.slice(0, half) + cut + text.slice(-half)).toWellFormed();
}

/** A failing command, which only the mod can replace. A refusal has no exit code, and so stays as it is. */
export function answerClaudeFailure(payload: PluginPayload, findWhole?: WholeOutputFinder): Reply {
  const { command, cwd, output, since } = payload;
  const [status, code] = /^Exit code (\d+)\n/.exec(output) ?? [];
  if (status === undefined) return undefined;
  const shown = output.slice(status.length);
  const [head = "", tail] = shown.split(CUT);
  const whole = tail === undefined ? undefined : findWhole?.(head, tail, Number(since));
  const text = shorten(
    { command, cwd, exit: Number(code), shown, whole },
    { shows: SHOWN_OF_FAILURE, takes: () => true },
  );
  return text === undefined ? undefined : { output: status + keepBothEnds(text).trimEnd() };
}
