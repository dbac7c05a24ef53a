import { isSwitchedOff } from "../../profiles/config.ts";
import { answerClaude, answerClaudeFailure, type WholeOutputFinder } from "./claude.ts";
import { answerCodex } from "./codex.ts";
import { answerCopilot } from "./copilot.ts";
import { answerGemini } from "./gemini.ts";
import { noteCall } from "./last-call.ts";
import { answerOpenCode } from "./opencode.ts";
import { type Host, hostOf, type Payload, type PluginPayload, type Reply } from "./payload.ts";

const rewriting = (): typeof import("./rewrite.ts") => require("./rewrite.ts");

const ANSWERS: Record<Host, (payload: Payload, findWhole?: WholeOutputFinder) => Reply> = {
  claude: answerClaude,
  "claude-mod": (payload, findWhole) => answerClaudeFailure(payload as PluginPayload, findWhole),
  codex: answerCodex,
  copilot: answerCopilot,
  gemini: answerGemini,
  opencode: (payload) => answerOpenCode(payload as PluginPayload),
  cursor: (payload) => rewriting().answerCursor(payload),
  vscode: (payload) => rewriting().answerVsCode(payload),
};

/** The reply to one payload, or "" to change nothing. Never throws, whatever it is given. */
export function answer(text: string, findWhole?: WholeOutputFinder): string {
  let reply: Reply;
  try {
    const payload = JSON.parse(text) as Payload;
    // Cursor takes an empty reply for a broken hook.
    if ("cursor_version" in payload) reply = {};
    const host = hostOf(payload);
    if (host && !isSwitchedOff()) {
      noteCall(host);
      reply = ANSWERS[host](payload, findWhole) ?? reply;
    }
  } catch {
    // The agent goes on with the command and its output as they were.
  }
  return reply ? JSON.stringify(reply) : "";
}
