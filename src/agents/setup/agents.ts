import { fs, path } from "../../platform/builtins.ts";
import { homeFolder } from "../../platform/folders.ts";
import { quoteWord } from "../../profiles/command-line.ts";
import { USER_FOLDERS } from "../folders.ts";
import type { Host } from "../hook/payload.ts";
import { aiderRead } from "./aider-read.ts";
import claudeMod from "./claude.plugin.js" with { type: "text" };
import type { Edit } from "./edit.ts";
import { hookEntry } from "./hook-entry.ts";
import { ALWAYS_ON, instructions } from "./instructions.ts";
import type { AgentName } from "./names.ts";
import openCodePlugin from "./opencode.plugin.js" with { type: "text" };
import { ownFile, pluginFile } from "./own-file.ts";

export interface Target {
  /** The project's root, or nothing for the user's own settings. */
  project: string | undefined;
  program: string;
}

export interface Agent {
  title: string;
  /** Who calls the hook; none for an agent that only reads instructions. */
  hosts: Host[];
  /** It has no file for a user's own settings. */
  projectOnly?: true;
  edits(target: Target): Edit[];
  /** What the user must still do, or know. */
  next?: string;
  nextInProject?: string;
}

const inProject = ({ project }: Target, name: string): string | undefined => project && path.join(project, name);
const inHome = (name: string): string => path.join(homeFolder(), name);

function folderOf(agent: keyof typeof USER_FOLDERS, target: Target, name = `.${agent}`): string {
  return inProject(target, name) ?? USER_FOLDERS[agent]();
}

/** Git Bash takes a Windows path with forward slashes, and so does PowerShell. */
function posixCall({ program }: Target): string {
  return `${quoteWord(process.platform === "win32" ? program.replaceAll("\\", "/") : program)} hook`;
}

function powerShellCall({ program }: Target): string {
  return `& '${program.replaceAll("'", "''")}' hook`;
}

/** For a host that runs hooks in the platform's own shell. */
function nativeCall(target: Target): string {
  return process.platform === "win32" ? powerShellCall(target) : posixCall(target);
}

function claudeEdits(target: Target): Edit[] {
  const folder = folderOf("claude", target);
  const mod = path.join(folder, "skills/winnow");
  const description = "Filters the output of failing commands. Written by winnow init --agent claude";
  const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
  const handler = { type: "command", command: posixCall(target) };
  return [
    hookEntry(path.join(folder, "settings.json"), { events: ["PostToolUse"], matcher: "Bash", handler }),
    ownFile(path.join(mod, ".claude-plugin/plugin.json"), json({ name: "winnow", version: "1.0.0", description })),
    ownFile(path.join(mod, "hooks/hooks.json"), json({ description, modules: ["./register.js"] })),
    pluginFile(path.join(mod, "hooks/register.js"), claudeMod, target.program),
  ];
}

function groupedHook(file: string, events: string[], matcher: string, target: Target): Edit[] {
  return [hookEntry(file, { events, matcher, handler: { type: "command", command: nativeCall(target) } })];
}

function copilotEdits(target: Target): Edit[] {
  const handler = { type: "command", matcher: "bash", bash: posixCall(target) };
  const file = path.join(folderOf("copilot", target, ".github"), "hooks/winnow.json");
  return [hookEntry(file, { events: ["postToolUse"], version: 1, handler })];
}

function vsCodeEdits(target: Target): Edit[] {
  const file = path.join(inProject(target, ".github") ?? inHome(".copilot"), "hooks/winnow-vscode.json");
  // Copilot CLI reads this folder too, and denies every command while a hook that runs before it fails.
  const handler = { type: "command", command: `${nativeCall(target)}; exit 0` };
  return [hookEntry(file, { events: ["PreToolUse"], version: 1, handler })];
}

function cursorEdits(target: Target): Edit[] {
  const handler = { matcher: "Shell", command: nativeCall(target) };
  return [
    hookEntry(path.join(folderOf("cursor", target), "hooks.json"), { events: ["preToolUse"], version: 1, handler }),
  ];
}

function clineEdits(target: Target): Edit[] {
  const rules = inProject(target, ".clinerules") ?? inHome("Documents/Cline/Rules");
  const isFile = fs.statSync(rules, { throwIfNoEntry: false })?.isFile();
  return [instructions(isFile ? rules : path.join(rules, "winnow.md"))];
}

function aiderEdits({ project }: Target): Edit[] {
  const conventions = project ? "CONVENTIONS.md" : inHome(".aider/winnow.md");
  const folder = project ?? homeFolder();
  return [
    instructions(path.resolve(folder, conventions)),
    aiderRead(path.join(folder, ".aider.conf.yml"), conventions),
  ];
}

/** A rule file of its own in a project, or a block in the one file that holds the user's rules. */
function editorRules(projectFile: string, userFile: string): Agent["edits"] {
  return ({ project }) => [
    project ? instructions(path.join(project, projectFile), ALWAYS_ON) : instructions(inHome(userFile)),
  ];
}

const REWRITES =
  "Commands that a profile knows now start with `winnow run --`, unless one of your approval rules names them.\n" +
  "Never add winnow itself to an allow list: it runs any command.";

export const AGENTS: Record<AgentName, Agent> = {
  claude: {
    title: "Claude Code",
    hosts: ["claude", "claude-mod"],
    edits: claudeEdits,
    nextInProject: "Claude Code loads the mod for failing commands only once you have trusted this folder there.",
  },
  codex: {
    title: "Codex",
    hosts: ["codex"],
    edits: (target) =>
      groupedHook(path.join(folderOf("codex", target), "hooks.json"), ["PreToolUse", "PostToolUse"], "Bash", target),
    next: "Codex skips a new or changed hook until you trust it: open /hooks there and trust both.",
  },
  copilot: { title: "Copilot CLI", hosts: ["copilot"], edits: copilotEdits },
  vscode: { title: "Copilot in VS Code", hosts: ["vscode"], edits: vsCodeEdits, next: REWRITES },
  cursor: { title: "Cursor", hosts: ["cursor"], edits: cursorEdits, next: REWRITES },
  gemini: {
    title: "Gemini CLI",
    hosts: ["gemini"],
    edits: (target) =>
      groupedHook(path.join(folderOf("gemini", target), "settings.json"), ["AfterTool"], "run_shell_command", target),
  },
  opencode: {
    title: "OpenCode",
    hosts: ["opencode"],
    edits: (target) => [
      pluginFile(path.join(folderOf("opencode", target), "plugins/winnow.js"), openCodePlugin, target.program),
    ],
  },
  windsurf: {
    title: "Windsurf",
    hosts: [],
    edits: editorRules(".windsurf/rules/winnow.md", ".codeium/windsurf/memories/global_rules.md"),
  },
  cline: { title: "Cline", hosts: [], edits: clineEdits },
  kilocode: {
    title: "Kilo Code",
    hosts: [],
    edits: ({ project }) => [instructions(path.join(project ?? homeFolder(), ".kilocode/rules/winnow.md"))],
  },
  antigravity: { title: "Antigravity", hosts: [], edits: editorRules(".agents/rules/winnow.md", ".gemini/GEMINI.md") },
  aider: { title: "Aider", hosts: [], edits: aiderEdits },
  "agents-md": {
    title: "AGENTS.md",
    hosts: [],
    projectOnly: true,
    edits: (target) => [instructions(inProject(target, "AGENTS.md") as string)],
  },
};
