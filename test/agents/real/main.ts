/**
 * `npm run test:agents`: installs the agents from their makers' npm packages, then runs their tests in a network
 * namespace that has only loopback, with none of the caller's environment. Arguments go on to `bun test`.
 */
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { AGENTS, AGENTS_FOLDER } from "./agents.ts";

function run(argv, env = process.env) {
  const { exitCode } = Bun.spawnSync(argv, { env, stdio: ["ignore", "inherit", "inherit"] });
  if (exitCode !== 0) process.exit(exitCode ?? 1);
}

if (process.platform !== "linux") {
  console.error("These tests need Linux, whose network namespaces keep the agents off the network.");
  process.exit(2);
}

mkdirSync(AGENTS_FOLDER, { recursive: true });
const packages = new Set(AGENTS.map(({ release }) => release));
run([
  "npm",
  "install",
  "--prefix",
  AGENTS_FOLDER,
  "--ignore-scripts",
  "--no-audit",
  "--no-fund",
  "--loglevel=error",
  ...packages,
]);

const tests = [
  process.execPath,
  "test",
  "--timeout",
  "180000",
  join(import.meta.dir, "agents.e2e.ts"),
  ...process.argv.slice(2),
];
const unshare = ["unshare", process.getuid() === 0 ? "-n" : "-rn"];
run([...unshare, "sh", "-c", 'PATH="$PATH:/usr/sbin" ip link set lo up && exec "$@"', "sh", ...tests], {
  PATH: process.env.PATH,
});
