import { InputError } from "../../platform/input-error.ts";

export const AGENT_NAMES = [
  "claude",
  "codex",
  "copilot",
  "vscode",
  "cursor",
  "gemini",
  "opencode",
  "windsurf",
  "cline",
  "kilocode",
  "antigravity",
  "aider",
  "agents-md",
] as const;

export type AgentName = (typeof AGENT_NAMES)[number];

/** Other spellings, without their punctuation. */
const ALSO_CALLED: Record<string, AgentName> = {
  claudecode: "claude",
  codexcli: "codex",
  copilotcli: "copilot",
  copilotvscode: "vscode",
  geminicli: "gemini",
  kilo: "kilocode",
  agents: "agents-md",
};

export function agentNamed(typed: string | undefined): AgentName {
  const plain = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, "");
  const spellings = [...AGENT_NAMES.map((name) => [plain(name), name] as const), ...Object.entries(ALSO_CALLED)];
  const found = spellings.find(([spelling]) => spelling === plain(typed ?? ""));
  if (found) return found[1];
  const problem = typed === undefined ? "init needs --agent NAME" : `unknown agent "${typed}"`;
  throw new InputError(`${problem}; the agents are ${AGENT_NAMES.join(", ")}`);
}
