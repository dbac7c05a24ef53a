import { OWNER_ONLY } from "../../history/places.ts";
import { fs, path } from "../../platform/builtins.ts";
import type { Payload, Reply } from "./payload.ts";
import { endLine, shorten } from "./shorten.ts";

const SHOWN = 40_000;
/** `read_file` cuts a file of more lines, and a longer line. */
const READ_LIMIT = 1_990;
const HEAD = /^(?:<untrusted_context[^>\n]*>\n)?Output: /;
const TRAILER_LINE = /^(?:(?:Exit Code|Signal|Background PIDs|Process Group PGID): |<\/untrusted_context>$)/;

function readsWhole(text: string): boolean {
  const lines = text.split("\n");
  return text.length < SHOWN - 500 && lines.length < READ_LIMIT && lines.every(({ length }) => length < READ_LIMIT);
}

/** Whether a setting or policy may stop `read_file`, or ask about it. `gemini` is the user's `.gemini` folder. */
export function restrictsReading(gemini: string, cwd: string): boolean {
  const system = process.platform === "darwin" ? "/Library/Application Support/GeminiCli" : "/etc/gemini-cli";
  return [gemini, path.join(cwd, ".gemini"), system].some((folder) => {
    const policies = path.join(folder, "policies");
    const files = fs.existsSync(policies) ? fs.readdirSync(policies).map((name) => path.join(policies, name)) : [];
    return [path.join(folder, "settings.json"), ...files].some(
      (file) =>
        fs.existsSync(file) &&
        /read_file|ReadFile|"core(?:Tools)?"\s*:|toolName\s*=\s*["']\*/.test(fs.readFileSync(file, "utf8")),
    );
  });
}

/**
 * `AfterTool`. Its direct way to replace a result marks it as an error, which Gemini then no longer tracks as untrusted
 * text. So the filtered result, in Gemini's own frame, goes to the session's folder, and a tail call reads it.
 */
export function answerGemini({
  tool_input,
  tool_response,
  transcript_path = "",
  session_id,
  cwd = ".",
}: Payload): Reply {
  const { llmContent, error } = tool_response as { llmContent: string; error?: unknown };
  const [head] = HEAD.exec(llmContent) ?? [];
  const [, temp] = /^(.*)[/\\]chats[/\\]/.exec(transcript_path) ?? [];
  if (error || head === undefined || temp === undefined) return undefined;
  // Inside the workspace, its ignore files would apply to the read.
  if (temp.startsWith(path.join(cwd, path.sep)) || restrictsReading(path.join(temp, "../.."), cwd)) return undefined;
  const lines = llmContent.slice(head.length).split("\n");
  const trailer = lines.splice(lines.findLastIndex((line) => !TRAILER_LINE.test(line)) + 1).join("\n");
  const code = [...trailer.matchAll(/^Exit Code: (\d+)/gm)].at(-1)?.[1];
  const text = shorten(
    {
      command: tool_input?.command,
      cwd: path.resolve(cwd, String(tool_input?.dir_path ?? "")),
      exit: /^Signal: /m.test(trailer) ? undefined : Number(code ?? 0),
      shown: `${lines.join("\n")}\n`,
    },
    { shows: SHOWN, takes: readsWhole },
  );
  if (text === undefined) return undefined;
  // Removing escapes could join the pieces of a closing tag, and so end the frame early.
  const content = head + endLine(text.replaceAll("</untrusted_context>", "&lt;/untrusted_context&gt;")) + trailer;
  const folder = path.join(temp, "tool-outputs", `session-${String(session_id).replace(/[^\w-]/g, "_")}`);
  const file_path = path.join(folder, `winnow-${Bun.hash(content).toString(36)}.txt`);
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(file_path, content, { mode: OWNER_ONLY });
  return {
    hookSpecificOutput: { hookEventName: "AfterTool", tailToolCallRequest: { name: "read_file", args: { file_path } } },
  };
}
