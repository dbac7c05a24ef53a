import { fs } from "../../platform/builtins.ts";
import type { Payload, Reply } from "./payload.ts";
import { shorten } from "./shorten.ts";

const SHOWN = 40_000;
/** Codex cuts a hook's text at 2,500 tokens, which it counts as four bytes each. */
const LONGEST_REPLACEMENT = 9_900;
const TAIL_BYTES = 512 * 1024;
/** The transcript is written in the background, so the record may be a moment late. */
const PAUSES = [2, 8, 30, 60];
const WORTH_WAITING = 1_000;

interface Execution {
  id?: string;
  call_id?: string;
  exit_code?: number;
  aggregated_output?: string;
  cwd?: string;
}

function tailOf(file: string): Buffer {
  const descriptor = fs.openSync(file, "r");
  try {
    const { size } = fs.fstatSync(descriptor);
    const buffer = Buffer.allocUnsafe(Math.min(size, TAIL_BYTES));
    return buffer.subarray(0, fs.readSync(descriptor, buffer, 0, buffer.length, size - buffer.length));
  } finally {
    fs.closeSync(descriptor);
  }
}

function executionIn(tail: Buffer, call: string): Execution | undefined {
  const quoted = JSON.stringify(call);
  for (let at = tail.lastIndexOf(quoted); at > 0; at = tail.lastIndexOf(quoted, at - 1)) {
    const end = tail.indexOf(10, at);
    if (end < 0) continue;
    const { payload } = JSON.parse(tail.toString("utf8", tail.lastIndexOf(10, at) + 1, end));
    const execution: Execution = payload?.item ?? payload ?? {};
    if ((execution.call_id ?? execution.id) === call && typeof execution.exit_code === "number") return execution;
  }
  return undefined;
}

function findExecution(transcript: string, call: string, pauses: readonly number[]): Execution | undefined {
  const [pause, ...later] = pauses;
  const execution = executionIn(tailOf(transcript), call);
  if (execution || pause === undefined) return execution;
  Bun.sleepSync(pause);
  return findExecution(transcript, call, later);
}

/**
 * `PostToolUse`. A replacement takes the place of Codex's exit code too, and the payload has none, so it is read from
 * the transcript, along with more of the output. Without it nothing is replaced: a failure could read as a success.
 */
export function answerCodex({ tool_input, tool_response, tool_use_id, transcript_path, cwd }: Payload): Reply {
  const shown = tool_response as string;
  if (!transcript_path || typeof tool_use_id !== "string") return undefined;
  const execution = findExecution(transcript_path, tool_use_id, shown.length > WORTH_WAITING ? PAUSES : []);
  if (!execution) return undefined;
  const { exit_code: exit, aggregated_output: longer } = execution;
  const text = shorten(
    {
      command: tool_input?.command,
      cwd: execution.cwd?.startsWith("file:") ? Bun.fileURLToPath(execution.cwd) : (execution.cwd ?? cwd),
      exit,
      shown,
      whole:
        longer && /^(?:Warning: truncated output|Total output lines:)/.test(shown) ? [Buffer.from(longer)] : undefined,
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
