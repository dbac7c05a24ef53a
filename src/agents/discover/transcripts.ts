import { fs, path } from "../../platform/builtins.ts";
import { onFile } from "../../platform/files.ts";
import { readChunks } from "../../platform/stdio.ts";
import { USER_FOLDERS } from "../folders.ts";
import { claudeReader } from "./claude-transcript.ts";
import { codexReader } from "./codex-transcript.ts";
import type { ToolCall } from "./tool-call.ts";

export type TranscriptAgent = "claude" | "codex";

const FOLDERS: Record<TranscriptAgent, string[]> = { claude: ["projects"], codex: ["sessions", "archived_sessions"] };
/** A longer line holds images, not text that a model read. */
const LONGEST_LINE = 64 * 1024 * 1024;

export function transcriptFolders(only?: TranscriptAgent): string[] {
  const agents = only ? [only] : (["claude", "codex"] as const);
  return agents.flatMap((agent) => FOLDERS[agent].map((name) => path.join(USER_FOLDERS[agent](), name)));
}

/** A file itself, or the transcripts in and below a folder that were written to since `since`. */
export function transcriptsAt(place: string, since: number): string[] {
  if (!onFile(place, () => fs.statSync(place)).isDirectory()) return [place];
  const names = onFile(place, () => fs.readdirSync(place, { recursive: true, encoding: "utf8" }));
  const files = names.filter((name) => name.endsWith(".jsonl")).map((name) => path.join(place, name));
  return files.sort().filter((file) => {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    return stats?.isFile() && stats.mtimeMs >= since;
  });
}

/** Each line is valid only until the next is read. */
function* linesOf(file: string): Generator<Buffer> {
  let pieces: Buffer[] = [];
  let held = 0;
  for (const bytes of readChunks(file)) {
    let chunk = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    for (let end = chunk.indexOf(10); end >= 0; end = chunk.indexOf(10)) {
      yield held === 0 ? chunk.subarray(0, end) : Buffer.concat([...pieces, chunk.subarray(0, end)]);
      [pieces, held, chunk] = [[], 0, chunk.subarray(end + 1)];
    }
    held += chunk.length;
    if (held <= LONGEST_LINE) pieces.push(Buffer.from(chunk));
  }
  yield Buffer.concat(pieces);
}

function isSound({ tool, output, command = "", file = "", cwd = "" }: ToolCall): boolean {
  return [tool, output, command, file, cwd].every((field) => typeof field === "string");
}

/** The tool calls of a transcript of either agent. `onDamage` is called for each record that cannot be read. */
export function* callsIn(file: string, onDamage: () => void): Generator<ToolCall> {
  const readers = [claudeReader(), codexReader()];
  const decoder = new TextDecoder();
  for (const line of linesOf(file)) {
    const interested = readers.filter(({ marks }) => marks.some((mark) => line.includes(mark)));
    if (interested.length === 0) continue;
    let calls: ToolCall[] = [];
    try {
      const record = JSON.parse(decoder.decode(line)) as never;
      calls = interested.flatMap((reader) => reader.read(record));
    } catch {
      onDamage();
    }
    yield* calls.filter(isSound);
  }
}
