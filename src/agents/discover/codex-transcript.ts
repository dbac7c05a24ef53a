import { type Execution, scriptCalls, shellLineOf } from "./codex-script.ts";
import { type Content, type ToolCall, type TranscriptReader, textOfContent } from "./tool-call.ts";

interface Arguments {
  cmd?: string;
  command?: string | string[];
  workdir?: string;
}

interface Item {
  type?: string;
  call_id: string;
  name?: string;
  arguments?: string;
  action?: Arguments;
  output?: Content;
  cwd?: string;
  item?: Execution & { type?: string };
}

const SHELL_TOOL = /^(?:exec_command|shell|shell_command|local_shell|container\.exec)$/;
const HEADER = /^(?:(?:Chunk ID|Wall time|Process |Exit code|Original token count|Total output lines).*\n)+Output:\n/;

/** Codex puts a header before a command's output, or both in a JSON object. */
function unwrap(text: string): Pick<ToolCall, "output" | "exit"> {
  if (/^\{\s*"output":/.test(text)) {
    const { output, metadata } = JSON.parse(text) as { output: Content; metadata?: { exit_code?: number } };
    return { output: textOfContent(output), exit: metadata?.exit_code };
  }
  const [header = ""] = HEADER.exec(text) ?? [];
  const code = /(?:exited with code|Exit code:) (-?\d+)/.exec(header)?.[1];
  return { output: text.slice(header.length), exit: code === undefined ? undefined : Number(code) };
}

function callOf(use: Item, text: string, cwd: string | undefined): ToolCall {
  const { call_id: id, name: tool = "local_shell" } = use;
  if (!SHELL_TOOL.test(tool)) return { id, tool, cwd, output: text };
  const { cmd, command = cmd ?? "", workdir } = use.action ?? (JSON.parse(use.arguments ?? "{}") as Arguments);
  return { id, tool, cwd: workdir ?? cwd, command: shellLineOf(command), ...unwrap(text) };
}

/** Codex writes a call, and later the output that has its `call_id`. */
export function codexReader(): TranscriptReader {
  const open = new Map<string, Item>();
  let cwd: string | undefined;
  let executions: Execution[] = [];
  return {
    marks: ["_call", '"session_meta"', '"turn_context"', '"CommandExecution"'],
    read(row: Item & { payload?: Item }): ToolCall[] {
      const item = row.payload ?? row;
      if (row.type === "session_meta" || row.type === "turn_context") cwd = item.cwd;
      if (item.item?.type === "CommandExecution") executions.push(item.item);
      if (item.type?.endsWith("_call")) open.set(item.call_id, item);
      const use = item.type?.endsWith("_call_output") && open.get(item.call_id);
      if (!use) return [];
      open.delete(use.call_id);
      const ran = executions;
      if (open.size === 0) executions = [];
      if (use.name === "exec" || use.name === "wait")
        return scriptCalls({ id: use.call_id, tool: "exec", cwd }, item.output, ran);
      return [callOf(use, textOfContent(item.output), cwd)];
    },
  };
}
