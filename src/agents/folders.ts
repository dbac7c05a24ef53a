import { path } from "../platform/builtins.ts";
import { homeFolder } from "../platform/folders.ts";

/** Where each agent keeps a user's settings, and its transcripts. */
export const USER_FOLDERS = {
  claude: (): string => process.env.CLAUDE_CONFIG_DIR || path.join(homeFolder(), ".claude"),
  codex: (): string => process.env.CODEX_HOME || path.join(homeFolder(), ".codex"),
  copilot: (): string => process.env.COPILOT_HOME || path.join(homeFolder(), ".copilot"),
  cursor: (): string => path.join(homeFolder(), ".cursor"),
  gemini: (): string => path.join(process.env.GEMINI_CLI_HOME || homeFolder(), ".gemini"),
  opencode: (): string => path.join(process.env.XDG_CONFIG_HOME || path.join(homeFolder(), ".config"), "opencode"),
};
