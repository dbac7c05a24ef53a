import { type Content, type ToolCall, type TranscriptReader, textOfContent } from "./tool-call.ts";

interface Block {
  type: string;
  id: string;
  name: string;
  input: { command?: string; file_path?: string; offset?: number; limit?: number };
  tool_use_id: string;
  content: Content;
  is_error?: boolean;
}

interface Row {
  cwd?: string;
  message?: { content?: string | Block[] };
}

function callOf({ id, name: tool, input }: Block, result: Block, cwd: string | undefined): ToolCall {
  const output = textOfContent(result.content);
  if (tool === "Read")
    return { id, tool, cwd, output, file: input.file_path, ranged: "offset" in input || "limit" in input };
  if (tool !== "Bash") return { id, tool, cwd, output };
  const [status = "", code] = (result.is_error && /^(?:Error: )?Exit code (\d+)\n?/.exec(output)) || [];
  const exit = code === undefined ? (result.is_error ? undefined : 0) : Number(code);
  return { id, tool, cwd, command: input.command, exit, output: output.slice(status.length) };
}

/** Claude Code writes a `tool_use` block, and in a later row the `tool_result` that has its id. */
export function claudeReader(): TranscriptReader {
  const open = new Map<string, Block>();
  return {
    marks: ['"tool_use'],
    read({ message, cwd }: Row): ToolCall[] {
      const blocks = Array.isArray(message?.content) ? message.content : [];
      return blocks.flatMap((block) => {
        if (block.type === "tool_use") open.set(block.id, block);
        const use = block.type === "tool_result" && open.get(block.tool_use_id);
        if (!use) return [];
        open.delete(use.id);
        return [callOf(use, block, cwd)];
      });
    },
  };
}
