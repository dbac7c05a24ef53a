/** What a Codex hook can learn only from the end of the session's transcript. */
import { fs } from "../../platform/builtins.ts";

const TAIL_BYTES = 512 * 1024;
/** The transcript is written in the background, so a record may be a moment late. */
const PAUSES = [2, 8, 30, 60];

/** A transcript's record of a command that has ended, or of a tool call. */
export interface CodexRecord {
  type?: string;
  id?: string;
  call_id?: string;
  exit_code?: number;
  aggregated_output?: string;
  cwd?: string;
  name?: string;
  input?: string;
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

/** The whole records that hold `mark`, newest first. */
function* recordsWith(file: string, mark: string): Generator<CodexRecord> {
  const tail = tailOf(file);
  for (let at = tail.lastIndexOf(mark); at > 0; at = tail.lastIndexOf(mark, at - 1)) {
    const [start, end] = [tail.lastIndexOf(10, at) + 1, tail.indexOf(10, at)];
    if (end < 0 || (start === 0 && tail.length === TAIL_BYTES)) continue;
    const { payload } = JSON.parse(tail.toString("utf8", start, end));
    yield payload?.item ?? payload ?? {};
  }
}

function patiently<T>(look: () => T | undefined, pauses: readonly number[]): T | undefined {
  const [pause, ...later] = pauses;
  const found = look();
  if (found !== undefined || pause === undefined) return found;
  Bun.sleepSync(pause);
  return patiently(look, later);
}

/** The record of how a call's command ended. */
export function executionOf(transcript: string, call: string, worthWaiting: boolean): CodexRecord | undefined {
  const isOwn = ({ call_id, id, exit_code }: CodexRecord): boolean =>
    (call_id ?? id) === call && typeof exit_code === "number";
  return patiently(() => recordsWith(transcript, JSON.stringify(call)).find(isOwn), worthWaiting ? PAUSES : []);
}

/** The script that the model wrote last, unless it has already been answered. */
export function runningScript(transcript: string): string | undefined {
  return patiently(
    () => {
      const [last] = recordsWith(transcript, '"custom_tool_call');
      return last?.type === "custom_tool_call" && last.name === "exec" ? last.input : undefined;
    },
    PAUSES.slice(0, 2),
  );
}
