import { answer } from "../agents/hook/answer.ts";
import { print, readUpTo } from "../platform/stdio.ts";
import { defineCommand } from "./command.ts";

/** No host sends more than a small part of this. */
const LARGEST_PAYLOAD = 256 * 1024 * 1024;

/** Standard input as text; empty if it cannot be read or is too large. */
function readPayload(): string {
  try {
    return new TextDecoder().decode(readUpTo("-", LARGEST_PAYLOAD));
  } catch {
    return "";
  }
}

export default defineCommand({
  summary: "Answer a coding agent's hook; `winnow init` sets this up",
  usage: ["< PAYLOAD"],
  options: {
    session: { value: "ID", help: "Serve this Claude Code session, one payload a line (its mod does this)" },
  },
  examples: ["winnow hook < payload.json"],
  async run({ options }): Promise<number> {
    if (options.session === undefined) print(answer(readPayload()));
    else await (await import("../agents/hook/claude-session.ts")).serveSession(options.session);
    return 0;
  },
});
