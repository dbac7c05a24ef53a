import { printable } from "../platform/printable.ts";
import { print } from "../platform/stdio.ts";
import { defineCommand } from "./command.ts";

export default defineCommand({
  summary: "Say whether each hook fires, and what is untrusted or broken",
  usage: ["[--json]"],
  options: { json: { help: "Print JSON" } },
  examples: ["winnow doctor"],
  maxOperands: 0,
  async run({ options }): Promise<number> {
    const { checkWinnow } = await import("../agents/doctor/own-checks.ts");
    const { checkAgents } = await import("../agents/doctor/agent-checks.ts");
    const findings = [...checkWinnow(), ...checkAgents()];
    // A cloned project chooses its file names and commands, and they stay text.
    const lines = findings.map(
      ({ level, subject, message }) => `${level.padEnd(9)}${subject}: ${printable(message.replaceAll("\n", " "))}\n`,
    );
    print(options.json ? `${JSON.stringify({ version: 1, findings }, null, 2)}\n` : lines.join(""));
    return findings.some(({ level }) => level === "problem") ? 1 : 0;
  },
});
