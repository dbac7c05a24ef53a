import { fs } from "../platform/builtins.ts";

export function isThisProgram(file: string): boolean {
  return fs.existsSync(file) && fs.realpathSync(file) === fs.realpathSync(process.execPath);
}

/** Where `winnow` on PATH leads, if it is this program. */
export function programOnPath(): string | undefined {
  const found = Bun.which("winnow");
  return found && isThisProgram(found) ? found : undefined;
}

/**
 * What an agent is told to run. A path works for an editor started without the shell's PATH, and the one on PATH
 * outlives an upgrade. The bare name is for text that others share or that a person reads.
 */
export function programToCall(bare: boolean): string {
  const found = programOnPath();
  return found && bare ? "winnow" : (found ?? process.execPath);
}
