import { fs, path } from "./builtins.ts";

export function homeFolder(): string {
  const { HOME, USERPROFILE } = process.env;
  return (process.platform === "win32" ? USERPROFILE : HOME) || process.getBuiltinModule("node:os").homedir();
}

function userFolder(xdg: string | undefined, unix: string, windows: string | undefined): string {
  if (process.env.WINNOW_HOME) return path.resolve(process.env.WINNOW_HOME);
  if (process.platform === "win32" && windows) return path.join(windows, "winnow");
  const usual = process.platform === "darwin" ? "Library/Application Support" : unix;
  return path.join(xdg || path.join(homeFolder(), usual), "winnow");
}

/** Holds `config.toml`, the user's `rules/` and `samples/`, and the record of trusted files. */
export function configFolder(): string {
  return userFolder(process.env.XDG_CONFIG_HOME, ".config", process.env.APPDATA);
}

/** Holds saved originals, statistics and indexes. */
export function dataFolder(): string {
  return userFolder(process.env.XDG_DATA_HOME, ".local/share", process.env.LOCALAPPDATA);
}

/** The nearest `.winnow` at or above `from` within its repository, or where a new one belongs. */
export function projectFolder(from: string = process.cwd()): string {
  const own = configFolder();
  for (let folder = from; ; folder = path.dirname(folder)) {
    const candidate = path.join(folder, ".winnow");
    if (candidate !== own && fs.existsSync(candidate)) return candidate;
    if (fs.existsSync(path.join(folder, ".git"))) return candidate;
    if (path.dirname(folder) === folder) return path.join(from, ".winnow");
  }
}

/** Where a user's profiles and samples are stored. */
export type Place = "user" | "project";

export function placeFolder(place: Place, cwd?: string): string {
  return place === "user" ? configFolder() : projectFolder(cwd);
}
