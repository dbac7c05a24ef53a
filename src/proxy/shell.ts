import { path } from "../platform/builtins.ts";
import { USUAL_SHELLS } from "./system.ts";

/** Shells whose syntax is the one that agents write and that Winnow parses. */
const POSIX_SHELL = /^(?:ba|z|k|mk|da|a)?sh(?:-[\d.]+)?(?:\.exe)?$/;

function isWinnow(program: string): boolean {
  return program === process.execPath || /^winnow\b/.test(path.basename(program));
}

/** The shell that runs a line: `WINNOW_SHELL`, or the user's if it is a POSIX shell, or bash. */
export function realShell(): string {
  const { WINNOW_SHELL, SHELL = "" } = process.env;
  if (WINNOW_SHELL && !isWinnow(WINNOW_SHELL)) return WINNOW_SHELL;
  const usable = (shell: string): string | null => Bun.which(shell);
  let found = POSIX_SHELL.test(path.basename(SHELL)) ? usable(SHELL) : null;
  for (const shell of USUAL_SHELLS) found ??= usable(shell);
  return found ?? "sh";
}

/** The arguments that run a whole shell line. */
export function shellCommand(line: string): string[] {
  return [realShell(), "-c", line];
}

/**
 * The command's environment if it cannot be Winnow's own. Where `SHELL` names Winnow, a child that runs
 * `$SHELL -c` would read filtered text, so it gets the real shell.
 */
export function environmentWithRealShell(): Record<string, string | undefined> | undefined {
  return isWinnow(process.env.SHELL ?? "") ? { ...process.env, SHELL: realShell() } : undefined;
}
