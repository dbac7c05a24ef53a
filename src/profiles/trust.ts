import { fs, path } from "../platform/builtins.ts";
import { readText, writeAtomically } from "../platform/files.ts";
import { configFolder } from "../platform/folders.ts";

const VERSION = 1;

function sha256(text: string): string {
  return Bun.SHA256.hash(text, "hex");
}

/** Each trusted file has a record of its own, so that two saves at once cannot lose one. */
function recordOf(file: string): string {
  return path.join(configFolder(), "trusted", `${sha256(fs.realpathSync(file)).slice(0, 32)}.json`);
}

/** Whether the user has trusted this file with exactly this text. A missing or damaged record trusts nothing. */
export function isTrusted(file: string, text: string): boolean {
  try {
    return (JSON.parse(readText(recordOf(file))) as { sha256?: string }).sha256 === sha256(text);
  } catch {
    return false;
  }
}

export function trust(file: string, text: string): void {
  const record = { version: VERSION, file: fs.realpathSync(file), sha256: sha256(text) };
  writeAtomically(recordOf(file), `${JSON.stringify(record)}\n`, 0o600);
}

export function revokeTrust(file: string): void {
  fs.rmSync(recordOf(file), { force: true });
}
