import { fs, path } from "../../platform/builtins.ts";
import { readText } from "../../platform/files.ts";
import { InputError, messageOf } from "../../platform/input-error.ts";
import { USER_FOLDERS } from "../folders.ts";
import { codexRules, cursorRules, vsCodeRules } from "../hook/approval-rules.ts";
import { restrictsReading } from "../hook/gemini.ts";
import { readSettings, type Settings } from "../settings-file.ts";
import type { AgentName } from "../setup/names.ts";

/** Why an agent would skip a hook that is in its settings. `file` holds the hook; `project` is the current one. */
type Obstacles = (file: string, project: string) => (string | false | undefined)[];

function fieldOf(settings: Settings, section: string, name: string): unknown {
  return (settings[section] as Settings | undefined)?.[name];
}

function claude(_: string, project: string): (string | false)[] {
  const own = ["settings.json", "settings.local.json"].map((name) => path.join(project, ".claude", name));
  return [path.join(USER_FOLDERS.claude(), "settings.json"), ...own].flatMap((file) => {
    const settings = readSettings(file);
    return [
      settings.disableAllHooks === true && `${file} sets disableAllHooks`,
      fieldOf(settings, "enabledPlugins", "winnow@skills-dir") === false &&
        `${file} disables the mod, so failures arrive unfiltered`,
    ];
  });
}

function codexConfig(): Settings {
  const file = path.join(USER_FOLDERS.codex(), "config.toml");
  try {
    return fs.existsSync(file) ? (Bun.TOML.parse(readText(file)) as Settings) : {};
  } catch (error) {
    throw new InputError(`${file}: ${messageOf(error)}`);
  }
}

function codex(file: string, project: string): (string | false | undefined)[] {
  const config = codexConfig();
  const states = Object.entries((fieldOf(config, "hooks", "state") ?? {}) as Record<string, Settings>);
  const trusted = ["pre_tool_use", "post_tool_use"].every((event) =>
    states.some(([key, state]) => key.startsWith(`${file}:${event}`) && state.trusted_hash && state.enabled !== false),
  );
  return [
    fieldOf(config, "features", "hooks") === false && "its config.toml turns the hooks feature off",
    !trusted && "a hook is untrusted or switched off, so Codex skips it: open /hooks there",
    ...rewriting(codexRules)(file, project),
  ];
}

function gemini(file: string, project: string): (string | false)[] {
  return [
    fieldOf(readSettings(file), "hooksConfig", "enabled") === false && `${file} turns hooks off`,
    restrictsReading(USER_FOLDERS.gemini(), project) &&
      "a setting or policy names read_file, which the hook needs, so it leaves all output alone",
  ];
}

/** Reading the rules throws if one of their files is broken, and the hook then rewrites nothing. */
function rewriting(rulesIn: typeof cursorRules): Obstacles {
  return (_, project) => [
    process.platform === "win32" && "on Windows its commands are PowerShell, which the hook leaves alone",
    rulesIn(project).some((rule) => rule("winnow run -- probe") && !rule("probe")) &&
      "an approval rule names winnow, which can run any command, so the hook rewrites none: remove that rule",
  ];
}

const OBSTACLES: Partial<Record<AgentName, Obstacles>> = {
  claude,
  codex,
  gemini,
  cursor: rewriting(cursorRules),
  vscode: rewriting(vsCodeRules),
};

export function obstaclesFor(agent: AgentName, file: string, project: string): string[] {
  return OBSTACLES[agent]?.(file, project).filter((obstacle) => typeof obstacle === "string") ?? [];
}
