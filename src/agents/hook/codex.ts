import { executionOf, runningScript } from "./codex-records.ts";
import type { Payload, Reply } from "./payload.ts";
import { shorten } from "./shorten.ts";

const SHOWN = 40_000;
/** Codex cuts a hook's text at 2,500 tokens, which it counts as four bytes each. */
const LONGEST_REPLACEMENT = 9_900;
const WORTH_WAITING = 1_000;

/** In code mode the model writes a script that runs the commands, and Codex ignores a replacement of their output. */
function isFromScript({ tool_use_id }: Payload): boolean {
  return String(tool_use_id).startsWith("exec-");
}

/**
 * Whether a script does nothing with an output but print it, so that no filtered text feeds a program. A terminal would
 * be lost behind the wrapper, and a request to leave the sandbox must show the user the command itself.
 */
function onlyPrints(script: string): boolean {
  const rest = script.replace(/\btext\((?:JSON\.stringify\([^()]*\)|[^()]*)\)/g, "");
  return !/\b(?:output|store|require_escalated|Object)\b|\bJSON\.stringify|\btty\W{1,4}true/.test(rest);
}

/** Only where the output cannot be replaced afterwards is the command rewritten. */
function beforeCommand(payload: Payload): Reply {
  const { transcript_path } = payload;
  if (isFromScript(payload)) {
    const script = transcript_path && runningScript(transcript_path);
    if (!script || !onlyPrints(script)) return undefined;
  } else if (transcript_path) return undefined;
  return (require("./rewrite.ts") as typeof import("./rewrite.ts")).rewriteForCodex(payload);
}

/**
 * A replacement takes the place of Codex's exit code too, and the payload has none, so it is read from the transcript,
 * along with more of the output. Without it nothing is replaced: a failure could read as a success.
 */
function afterCommand(payload: Payload): Reply {
  const { tool_input, tool_response, tool_use_id, transcript_path, cwd } = payload;
  const shown = tool_response as string;
  if (!transcript_path || typeof tool_use_id !== "string" || isFromScript(payload)) return undefined;
  const execution = executionOf(transcript_path, tool_use_id, shown.length > WORTH_WAITING);
  if (!execution) return undefined;
  const { exit_code: exit, aggregated_output: longer } = execution;
  const isCut = /^(?:Warning: truncated output|Total output lines:)/.test(shown);
  const text = shorten(
    {
      command: tool_input?.command,
      cwd: execution.cwd?.startsWith("file:") ? Bun.fileURLToPath(execution.cwd) : (execution.cwd ?? cwd),
      exit,
      shown,
      whole: isCut && longer ? [Buffer.from(longer)] : undefined,
    },
    { shows: SHOWN, takes: (replacement) => Buffer.byteLength(replacement) <= LONGEST_REPLACEMENT },
  );
  if (text === undefined) return undefined;
  return {
    continue: false,
    stopReason: "filtered by Winnow",
    reason: `Process exited with code ${exit}\nOutput:\n${text}`,
  };
}

export function answerCodex(payload: Payload): Reply {
  return payload.hook_event_name === "PreToolUse" ? beforeCommand(payload) : afterCommand(payload);
}
