/**
 * The rules by which Codex, Cursor and VS Code allow, ask about or deny a command. Which of the three a rule does is of no
 * interest: a command is rewritten only if each rule matches both forms or neither. A file that cannot be read throws,
 * and then nothing is rewritten.
 */
import { namesIn } from "../../history/places.ts";
import { fs, path } from "../../platform/builtins.ts";
import { readText } from "../../platform/files.ts";
import { homeFolder } from "../../platform/folders.ts";
import { USER_FOLDERS } from "../folders.ts";
import { readSettings } from "../settings-file.ts";

/** Whether a rule may match a command. */
export type ApprovalRule = (command: string) => boolean;

const CURSOR_STATE =
  "src.vs.platform.reactivestorage.browser.reactiveStorageServiceImpl.persistentStorage.applicationUser";

/** What hosts decide without any setting: programs that only read, and ones they always ask about. */
const DECIDED_ANYWAY = [
  /^(?:\S*\/)?(?:git|ls|dir|cat|head|tail|grep|rg|find|tree|sed|sort|wc|tr|cut|cmp|nl|od|xxd|du|df|stat|file|column|date)(?:\s|$)/,
  /^(?:\S*\/)?(?:rm|rmdir|dd|ps|top|curl|wget|chmod|chown|jq|xargs|env|sudo|bash|zsh|sh)(?:\s|$)/,
];

const DECIDED_BY_VS_CODE = [
  /^docker\s+(?!build|buildx|pull|push|run|exec|compose\s+(?:build|pull|run|up))/,
  /^(?:npm|yarn|pnpm)\s+(?:ci|ls|list|outdated|view|info|show|explain|why|search|doctor|fund|audit|licenses|config|pkg|cache|install\s+--frozen-lockfile)\b/,
];

/** A command's program, without its folder, and its first argument. */
function startOf(command: string): [program: string, argument: string] {
  const [program = "", argument = ""] = command
    .trim()
    .replace(/^(?:\w+=\S*\s+)+/, "")
    .split(/[\s:]+/, 2);
  return [path.basename(program), argument];
}

function matching(pattern: RegExp): ApprovalRule {
  return (command) => command.search(pattern) >= 0;
}

/** A rule in words is judged by its first two, and broadly, so that no host's finer syntax need be known. */
function ruleOf(text: string): ApprovalRule {
  const [, source, flags] = /^\/(.+)\/([dgimsuvy]*)$/s.exec(text) ?? [];
  if (source !== undefined) return matching(new RegExp(source, flags));
  const [program, argument] = startOf(text);
  // A rule for any program with certain arguments may lose sight of them behind the wrapper.
  if (program === "*" && /[^*:\s]/.test(text)) return (command) => !command.includes(" run -- ");
  return (command) => {
    const [own, first] = startOf(command);
    const isOtherSubcommand =
      [argument, first].every((word) => /^[a-z][\w-]*$/.test(word)) && !first.startsWith(argument);
    return !isOtherSubcommand && new Bun.Glob(program).match(own);
  };
}

function editorFolder(editor: string): string {
  const usual = process.platform === "darwin" ? "Library/Application Support" : ".config";
  return path.join(process.env.XDG_CONFIG_HOME || path.join(homeFolder(), usual), editor, "User");
}

/** The folder and those above it, any of which may be the workspace. */
function upwards(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...upwards(parent)];
}

/** Cursor's editor keeps the lists from its settings screen in a database. */
function cursorEditorLists(): string[] {
  const file = path.join(editorFolder("Cursor"), "globalStorage/state.vscdb");
  if (!fs.existsSync(file)) return [];
  const { Database } = require("bun:sqlite") as typeof import("bun:sqlite");
  using database = new Database(file, { readonly: true });
  const query = "SELECT json_extract(CAST(value AS TEXT), '$.composerState') AS state FROM ItemTable WHERE key = ?";
  const state = JSON.parse(database.query<{ state: string }, [string]>(query).get(CURSOR_STATE)?.state ?? "{}");
  return [state.yoloCommandAllowlist ?? [], state.yoloCommandDenylist ?? [], state.smartAllowlistDenylist ?? []].flat();
}

export function cursorRules(workspace: string): ApprovalRule[] {
  const names = [
    ".cursor/permissions.json",
    ".cursor/cli-config.json",
    ".cursor/cli.json",
    ".claude/settings.json",
    ".claude/settings.local.json",
  ];
  const files = [homeFolder(), ...upwards(workspace)].flatMap((folder) => names.map((name) => path.join(folder, name)));
  const { CURSOR_CONFIG_DIR, XDG_CONFIG_HOME } = process.env;
  if (CURSOR_CONFIG_DIR) files.push(path.join(CURSOR_CONFIG_DIR, "cli-config.json"));
  if (XDG_CONFIG_HOME) files.push(path.join(XDG_CONFIG_HOME, "cursor/cli-config.json"));
  const written = files.map(readSettings).flatMap(({ terminalAllowlist = [], permissions = {} }) => {
    const entries = Object.values(permissions as object).flat();
    const shell = entries.flatMap((entry) => /^(?:Shell|Bash)\((.*)\)$/s.exec(String(entry))?.[1] ?? []);
    return [...(terminalAllowlist as string[]), ...shell];
  });
  return [...written, ...cursorEditorLists()].map(ruleOf);
}

function vsCodeSettingsFiles(workspace: string): string[] {
  const remote = path.join(homeFolder(), ".vscode-server/data/Machine");
  const users = ["Code", "Code - Insiders"].map(editorFolder);
  const profiles = users.flatMap((user) =>
    namesIn(path.join(user, "profiles")).map((name) => path.join(user, "profiles", name)),
  );
  const folders = [...users, ...profiles, remote, ...upwards(workspace).map((folder) => path.join(folder, ".vscode"))];
  return folders.map((folder) => path.join(folder, "settings.json"));
}

export function vsCodeRules(workspace: string): ApprovalRule[] {
  const settings = vsCodeSettingsFiles(workspace).map(readSettings);
  const written = settings.flatMap((each) => Object.keys(each["chat.tools.terminal.autoApprove"] ?? {}));
  const rules = [...written.map(ruleOf), ...[...DECIDED_ANYWAY, ...DECIDED_BY_VS_CODE].map(matching)];
  // It also approves the scripts of the workspace's package.json.
  const { scripts = {} } = readSettings(path.join(workspace, "package.json"));
  const isScript: ApprovalRule = (command) =>
    Object.hasOwn(scripts as object, /^(?:npm|yarn|pnpm)\s+(?:run(?:-script)?\s+)?(\S+)/.exec(command)?.[1] ?? "");
  return [...rules, isScript];
}

/** Codex's rules are Starlark or TOML. Of one that is not a plain list of words, every string counts as a program. */
function codexRulesIn(text: string): string[] {
  const plain = /\bprefix_rule\(\s*pattern\s*=\s*\[\s*"([^"\\\n]*)"\s*(?:,\s*"([^"\\\n]*)")?(?:(?!prefix_rule).)*/g;
  const rules = Array.from(text.matchAll(plain), ([, program, argument = ""]) => `${program} ${argument}`);
  return [...rules, ...Array.from(text.replace(plain, "").matchAll(/(?<=["'])[\w./+-]+/g), ([word]) => word)];
}

export function codexRules(workspace: string): ApprovalRule[] {
  const layers = [
    USER_FOLDERS.codex(),
    "/etc/codex",
    ...upwards(workspace).map((folder) => path.join(folder, ".codex")),
  ];
  const files = layers.flatMap((layer) =>
    namesIn(path.join(layer, "rules")).map((name) => path.join(layer, "rules", name)),
  );
  const read = [...new Set(files), "/etc/codex/requirements.toml"].filter((file) => fs.existsSync(file));
  return [...read.flatMap((file) => codexRulesIn(readText(file))).map(ruleOf), ...DECIDED_ANYWAY.map(matching)];
}

/** Whether the user's shell makes this name an alias or a function, which a wrapper would go past. */
export function isRedefined(program: string): boolean {
  const name = RegExp.escape(program);
  const definition = new RegExp(
    `\\balias\\s+(?:-\\S*\\s+)*["']?${name}["']?=|^\\s*(?:function\\s+${name}\\b|${name}\\s*\\(\\))`,
    "m",
  );
  const files = [".bashrc", ".bash_aliases", ".bash_profile", ".zshrc", ".aliases"].map((file) =>
    path.join(homeFolder(), file),
  );
  return files.some((file) => fs.existsSync(file) && definition.test(readText(file)));
}
