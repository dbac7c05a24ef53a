import { fs, path } from "../../platform/builtins.ts";
import { writeAtomically } from "../../platform/files.ts";
import type { Host } from "../hook/payload.ts";

const COMMAND = "probe";
const PROFILE = { version: 1, name: "probe", match: { command: "^probe" }, rules: [] };
const OUTPUT = "waiting for the probe\n".repeat(200);

/** What each host sends, and a word that only a real answer holds. Files that a payload names are made in `folder`. */
function exchange(host: Host, folder: string): [payload: object, expected: string] {
  const call = { tool_input: { command: COMMAND }, cwd: folder };
  const afterBash = { ...call, hook_event_name: "PostToolUse", tool_name: "Bash" };
  const transcript_path = path.join(folder, "codex.jsonl");
  switch (host) {
    case "claude":
      return [{ ...afterBash, tool_response: { stdout: OUTPUT } }, "updatedToolOutput"];
    case "claude-mod":
    case "opencode":
      return [
        { winnow_plugin: host, command: COMMAND, cwd: folder, exit: 1, output: `Exit code 1\n${OUTPUT}` },
        "output",
      ];
    case "codex":
      fs.writeFileSync(transcript_path, '{"payload":{"item":{"id":"probe","exit_code":0}}}\n');
      return [{ ...afterBash, tool_response: OUTPUT, tool_use_id: "probe", transcript_path }, "reason"];
    case "copilot":
      return [
        { toolName: "bash", toolArgs: call.tool_input, cwd: folder, toolResult: { textResultForLlm: OUTPUT } },
        "modifiedResult",
      ];
    case "gemini": {
      const after = {
        hook_event_name: "AfterTool",
        tool_name: "run_shell_command",
        tool_response: { llmContent: `Output: ${OUTPUT}` },
      };
      return [
        { ...call, ...after, transcript_path: path.join(folder, "../tmp/probe/chats/probe.jsonl") },
        "tailToolCallRequest",
      ];
    }
    case "cursor":
      return [{ ...call, cursor_version: "1", tool_name: "Shell" }, "updated_input"];
    case "vscode":
      return [{ ...call, hook_event_name: "PreToolUse", tool_name: "run_in_terminal" }, "updatedInput"];
  }
}

/** Whether `program hook` answers a payload of this host. It runs in a home of its own, so nothing is recorded. */
export function answersProbe(program: string, host: Host): boolean {
  const { tmpdir } = process.getBuiltinModule("node:os");
  const home = fs.mkdtempSync(path.join(tmpdir(), "winnow-doctor-"));
  try {
    const cwd = path.join(home, "project");
    fs.mkdirSync(cwd);
    writeAtomically(path.join(home, "rules/probe.json"), JSON.stringify(PROFILE));
    const [payload, expected] = exchange(host, cwd);
    const env = { PATH: process.env.PATH, SYSTEMROOT: process.env.SYSTEMROOT, HOME: home, WINNOW_HOME: home };
    const { stdout } = Bun.spawnSync([program, "hook"], {
      cwd,
      env,
      stdin: Buffer.from(JSON.stringify(payload)),
      timeout: 10_000,
    });
    return stdout.includes(expected);
  } finally {
    fs.rmSync(home, { recursive: true, force: true });
  }
}
