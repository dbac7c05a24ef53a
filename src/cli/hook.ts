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

async function serve(session: string): Promise<number> {
  await (await import("../agents/hook/claude-session.ts")).serveSession(session);
  return 0;
}

export default defineCommand({
  summary: "Answer a coding agent's hook; `winnow init` sets this up",
  usage: ["< PAYLOAD"],
  options: {
    session: { value: "ID", help: "Serve this Claude Code session, one payload a line (its mod does this)" },
  },
  examples: ["winnow hook < payload.json"],
  run({ options }) {
    if (options.session !== undefined) return serve(options.session);
    print(answer(readPayload()));
    return 0;
  },
});
