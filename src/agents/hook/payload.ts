/** The agents that call `winnow hook`. Claude Code's mod is apart from its settings hook: either can fail alone. */
export type Host = "claude" | "claude-mod" | "codex" | "copilot" | "cursor" | "gemini" | "opencode" | "vscode";

/** The fields that several hosts share. Nothing in a payload is checked: a wrong shape throws, and the hook is silent. */
export interface Payload {
  hook_event_name?: string;
  tool_name?: string;
  tool_input?: { command?: string; [field: string]: unknown };
  tool_response?: unknown;
  cwd?: string;
  transcript_path?: string;
  [field: string]: unknown;
}

/** What the host is told, as JSON. Nothing means that the call stays as it is. */
export type Reply = object | undefined;

/** What Winnow's own plugins send. They get `{output}` back. */
export interface PluginPayload extends Payload {
  winnow_plugin: "claude-mod" | "opencode";
  command: string;
  output: string;
}

/** Several agents load Claude Code's settings too, so only the payload tells who is calling. */
export function hostOf(payload: Payload): Host | undefined {
  const { hook_event_name: event, tool_name: tool, tool_response: response, winnow_plugin: plugin } = payload;
  if (plugin === "claude-mod" || plugin === "opencode") return plugin;
  if ("cursor_version" in payload)
    return tool === "Shell" && /^(?:preToolUse)?$/i.test(event ?? "") ? "cursor" : undefined;
  if (payload.toolName === "bash" && payload.toolResult) return "copilot";
  if (event === "AfterTool" && tool === "run_shell_command") return "gemini";
  if (event === "PreToolUse" && tool === "run_in_terminal") return "vscode";
  // To Claude Code, Codex's reply would grant the command. Only Codex numbers its turns.
  if (event === "PreToolUse" && tool === "Bash" && typeof payload.turn_id === "string") return "codex";
  if (event !== "PostToolUse" || tool !== "Bash" || response === undefined) return undefined;
  return typeof response === "string" ? "codex" : "claude";
}
