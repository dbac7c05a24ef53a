import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export const REPOSITORY = join(import.meta.dir, "../..");
export const BINARY = join(REPOSITORY, "dist/winnow");

/** Every scratch folder lies here; the test run removes it when it ends. */
const root = realpathSync(mkdtempSync(join(tmpdir(), "winnow-test-")));

export function removeScratch() {
  rmSync(root, { recursive: true, force: true });
}
process.on("exit", removeScratch);

export function scratchFolder() {
  return mkdtempSync(join(root, "case-"));
}

/** A user with an empty home, an empty project and none of this machine's settings. */
export function newUser() {
  const base = scratchFolder();
  const [home, winnowHome, project, temp] = ["home", "winnow", "project", "tmp"].map((name) => join(base, name));
  for (const folder of [home, winnowHome, project, temp]) mkdirSync(folder);
  const env = { PATH: process.env.PATH, HOME: home, WINNOW_HOME: winnowHome, TMPDIR: temp, LANG: "C.UTF-8" };
  return {
    home,
    winnowHome,
    project,
    env,
    /** Writes a file, relative to the project, and returns its path. Objects are written as JSON. */
    write(name, content, mode) {
      const file = name.startsWith("/") ? name : join(project, name);
      mkdirSync(dirname(file), { recursive: true });
      const isBytes = typeof content === "string" || content instanceof Uint8Array;
      writeFileSync(file, isBytes ? content : JSON.stringify(content), { mode });
      return file;
    },
    /** Runs the compiled program in the project and waits for it. */
    winnow(args, { input, cwd = project, env: extra } = {}) {
      const stdin = input === undefined ? "ignore" : Buffer.from(input);
      const run = Bun.spawnSync([BINARY, ...args], { cwd, env: { ...env, ...extra }, stdin, timeout: 50_000 });
      return { out: run.stdout.toString(), err: run.stderr.toString(), status: run.exitCode, bytes: run.stdout };
    },
  };
}
