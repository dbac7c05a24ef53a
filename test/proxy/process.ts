import { BINARY, newUser } from "../support/binary.ts";

/** A user whose `./build` is this shell script, with a profile that drops its `[INFO]` lines. */
export function userWithScript(script: string) {
  const user = newUser();
  user.write("build", `#!/bin/sh\n${script}\n`, 0o755);
  user.write(`${user.winnowHome}/rules/build.json`, {
    version: 1,
    name: "build",
    match: { command: "^build\\b" },
    rules: [{ id: "info", action: "drop", pattern: "^\\[INFO\\] " }],
  });
  return user;
}

/** Shell text that prints this many lines which that profile drops. */
export function noise(lines: number) {
  return `awk 'BEGIN { for (n = 1; n <= ${lines}; n++) print "[INFO] step " n " of the long build" }'`;
}

/** Runs a shell line in which `$W` is the compiled program. */
export function shell(user, line: string, env = {}) {
  const run = Bun.spawnSync(["bash", "-c", line], {
    cwd: user.project,
    env: { ...user.env, W: BINARY, ...env },
    timeout: 50_000,
  });
  return { out: run.stdout.toString(), err: run.stderr.toString(), status: run.exitCode };
}

export async function until(condition: () => unknown) {
  const deadline = Date.now() + 30_000;
  while (!condition()) {
    if (Date.now() > deadline) throw new Error(`never happened: ${condition}`);
    await Bun.sleep(10);
  }
}

/** Starts the compiled program; `out` and `err` grow as it prints. */
export function start(user, args: string[]) {
  const child = Bun.spawn([BINARY, ...args], { cwd: user.project, env: user.env, stdio: ["pipe", "pipe", "pipe"] });
  const running = { child, out: "", err: "", done: undefined };
  const collect = async (stream, field) => {
    for await (const chunk of stream) running[field] += Buffer.from(chunk).toString();
  };
  running.done = Promise.all([collect(child.stdout, "out"), collect(child.stderr, "err"), child.exited]);
  return running;
}

/** Starts a program on a pseudo-terminal of 100 by 30. */
export function startOnTerminal(user, argv: string[]) {
  const running = { out: "", child: undefined };
  const data = (_, bytes) => {
    running.out += Buffer.from(bytes).toString();
  };
  running.child = Bun.spawn(argv, {
    cwd: user.project,
    env: { ...user.env, TERM: "xterm" },
    terminal: { cols: 100, rows: 30, data },
  });
  return running;
}

export function isAlive(pid: number) {
  const state = Bun.spawnSync(["ps", "-o", "stat=", "-p", String(pid)])
    .stdout.toString()
    .trim();
  return state !== "" && !state.startsWith("Z");
}

export function runIdIn(output: string) {
  return /winnow show ([0-9a-f]{8})/.exec(output)?.[1];
}
