/** Payloads in the shapes that the real agents were seen to send, and the text that each reply gives the model. */
import { readFileSync } from "node:fs";
import { join } from "node:path";

export const claude = (user, command, stdout, more = {}) => ({
  hook_event_name: "PostToolUse",
  tool_name: "Bash",
  cwd: user.project,
  tool_input: { command },
  tool_response: { stdout, stderr: "", interrupted: false, isImage: false, ...more },
});

export const claudeMod = (user, command, output, exit = 0) => ({
  winnow_plugin: "claude-mod",
  command,
  cwd: user.project,
  output: `Exit code ${exit}\n${output}`,
});

export function codex(user, command, output, exit = 0, whole = output) {
  const item = { type: "CommandExecution", id: "call_1", aggregated_output: whole, exit_code: exit };
  const rows = [{ ...item, id: "call_0", exit_code: 99 }, item].map((each) =>
    JSON.stringify({ payload: { item: each } }),
  );
  const transcript_path = user.write(join(user.home, ".codex/sessions/rollout.jsonl"), `${rows.join("\n")}\n`);
  return { ...claude(user, command, ""), tool_response: output, tool_use_id: "call_1", transcript_path };
}

export const copilot = (user, command, output, exit = 0) => ({
  toolName: "bash",
  cwd: user.project,
  toolArgs: { command },
  toolResult: { resultType: "success", textResultForLlm: `${output}<shellId: 0 completed with exit code ${exit}>` },
});

export const gemini = (user, command, output, exit = 0) => ({
  hook_event_name: "AfterTool",
  tool_name: "run_shell_command",
  session_id: "s1",
  cwd: user.project,
  transcript_path: join(user.home, ".gemini/tmp/project/chats/s1.jsonl"),
  tool_input: { command },
  tool_response: {
    llmContent: `<untrusted_context>\nOutput: ${output}${exit ? `Exit Code: ${exit}\n` : ""}Process Group PGID: 7\n</untrusted_context>`,
  },
});

export const opencode = (user, command, output, exit = 0) => ({
  winnow_plugin: "opencode",
  command,
  cwd: user.project,
  output,
  exit,
});

export const cursor = (user, command) => ({
  hook_event_name: "preToolUse",
  cursor_version: "2.0",
  workspace_roots: [user.project],
  tool_name: "Shell",
  tool_input: { command, timeout: 9000 },
});

export const vscode = (user, command) => ({
  hook_event_name: "PreToolUse",
  cwd: user.project,
  tool_name: "run_in_terminal",
  tool_input: { command, timeout: 9000 },
});

/** A command that a code-mode script is about to run. */
export function codexScript(
  user,
  command,
  input = "const result = await tools.exec_command({ cmd }); text(result.output);",
) {
  const row = JSON.stringify({ payload: { type: "custom_tool_call", name: "exec", input } });
  const transcript_path = user.write(join(user.home, ".codex/sessions/script.jsonl"), `${row}\n`);
  return { ...vscode(user, command), tool_name: "Bash", turn_id: "t1", tool_use_id: "exec-1", transcript_path };
}

export const REPLACING = {
  claude: [
    (user, command, output) => claude(user, command, output),
    (reply) => reply.hookSpecificOutput.updatedToolOutput.stdout,
  ],
  "claude-mod": [claudeMod, (reply) => reply.output],
  codex: [codex, (reply) => reply.reason],
  copilot: [copilot, (reply) => reply.modifiedResult.textResultForLlm],
  gemini: [gemini, (reply) => readFileSync(reply.hookSpecificOutput.tailToolCallRequest.args.file_path, "utf8")],
  opencode: [opencode, (reply) => reply.output],
};

export const REWRITING = {
  "codex in code mode": [codexScript, (reply) => reply?.hookSpecificOutput.updatedInput],
  cursor: [cursor, (reply) => reply?.updated_input],
  vscode: [vscode, (reply) => reply?.hookSpecificOutput.updatedInput],
};
