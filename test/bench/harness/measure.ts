import { closeSync, openSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { BINARY, newUser } from "../../support/binary.ts";

export type User = ReturnType<typeof newUser>;

/** A program that is timed from its start to its exit, with its output read through a pipe. */
export interface Program {
  label: string;
  /** `winnow` is the compiled program. A program that is not on PATH is reported as absent. */
  argv: string[];
  /** A file for its standard input. */
  stdin?: string;
  cwd?: string;
  env?: Record<string, string>;
  /** The status it must return, so that a crash is never timed; 0 by default. */
  status?: number | "any";
  /** The others are also shown as the time they add to this one. */
  baseline?: boolean;
  /** Untimed, before each run. */
  before?(): void;
}

/** Something that times itself, such as a key press, and returns milliseconds. */
export interface Action {
  label: string;
  measure(): number | Promise<number>;
}

export interface Setup {
  contenders: (Program | Action)[];
  /** The size of the input, for a rate. */
  bytes?: number;
  cleanUp?(): void | Promise<void>;
}

export interface Benchmark {
  /** `area/what`, such as `run/git-status`. */
  name: string;
  /** By default as many as fit in about two seconds for each contender: 3 at least, 101 at most. */
  rounds?: number;
  /** Makes the input. Programs run in this user's project, with its environment. */
  prepare(user: User): Setup | Promise<Setup>;
}

export interface Row {
  label: string;
  /** Why there are no figures. */
  missing?: string;
  ms?: number;
  addedMs?: number;
  megabytesPerSecond?: number;
  peakMegabytes?: number;
  outputBytes?: number;
}

export interface Result {
  name: string;
  rounds: number;
  rows: Row[];
}

const SECONDS_EACH = 2;
/** A run that takes longer is ended, and its program is not run again. */
const LONGEST_SECONDS = 30;

function locate({ argv: [program] }: Program, user: User) {
  return program === "winnow" ? BINARY : Bun.which(program, { PATH: user.env.PATH, cwd: user.project });
}

function runOnce(program: Program, user: User, prefix: string[] = []) {
  program.before?.();
  const stdin = program.stdin ? openSync(program.stdin, "r") : "ignore";
  const argv = [...prefix, locate(program, user), ...program.argv.slice(1)];
  const options = { cwd: program.cwd ?? user.project, env: { ...user.env, ...program.env }, stdin };
  const start = performance.now();
  const run = Bun.spawnSync(argv, { ...options, timeout: LONGEST_SECONDS * 1000, killSignal: "SIGKILL" });
  const ms = performance.now() - start;
  if (stdin !== "ignore") closeSync(stdin);
  if (run.exitedDueToTimeout) return { ms: Number.POSITIVE_INFINITY, outputBytes: 0 };
  if (program.status !== "any" && run.exitCode !== (program.status ?? 0)) {
    throw new Error(
      `${program.label} returned ${run.exitCode ?? run.signalCode}: ${run.stderr.toString().slice(0, 300)}`,
    );
  }
  return { ms, outputBytes: run.stdout.length };
}

/** A child's own figure starts at its parent's size, so the small `time` program stands between the two. */
function peakMegabytes(program: Program, user: User) {
  const time = Bun.which("time");
  if (!time) return undefined;
  const report = join(user.home, "peak-memory");
  const isBsd = process.platform === "darwin";
  runOnce({ ...program, status: "any" }, user, [
    time,
    "-o",
    report,
    ...(isBsd ? ["-l"] : ["-f", "%M maximum resident"]),
  ]);
  return Number(/(\d+) +maximum resident/.exec(readFileSync(report, "utf8"))?.[1]) / (isBsd ? 2 ** 20 : 1024);
}

function median(values: number[]) {
  const sorted = values.toSorted((one, other) => one - other);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

async function timeOnce(contender: Program | Action, user: User) {
  return "argv" in contender ? runOnce(contender, user) : { ms: await contender.measure(), outputBytes: undefined };
}

/** Warms each contender up, then runs them in turn, starting each round with the next, so that drift hits all alike. */
export async function measure(benchmark: Benchmark, givenRounds?: number): Promise<Result> {
  const user = newUser();
  const { contenders, bytes, cleanUp } = await benchmark.prepare(user);
  try {
    const found = contenders.filter((contender) => !("argv" in contender) || locate(contender, user));
    const present = [];
    const warmUps = [];
    for (const contender of found) {
      const warmUp = await timeOnce(contender, user);
      if (!Number.isFinite(warmUp.ms)) continue;
      present.push(contender);
      warmUps.push(warmUp);
    }
    const fitting = (SECONDS_EACH * 1000 * present.length) / warmUps.reduce((sum, { ms }) => sum + ms, 1);
    const rounds = givenRounds ?? benchmark.rounds ?? Math.max(3, Math.min(101, Math.round(fitting)));
    const times = present.map(() => []);
    for (let turn = 0; turn < rounds * present.length; turn++) {
      const index = (turn + Math.floor(turn / present.length)) % present.length;
      times[index].push((await timeOnce(present[index], user)).ms);
    }
    const baseline = times[present.findIndex((contender) => "baseline" in contender)];
    const rows = contenders.map((contender): Row => {
      const index = present.indexOf(contender);
      if (index < 0)
        return {
          label: contender.label,
          missing: found.includes(contender) ? `over ${LONGEST_SECONDS} s` : "not on PATH",
        };
      const ms = median(times[index]);
      return {
        label: contender.label,
        ms,
        addedMs: baseline && baseline !== times[index] ? ms - median(baseline) : undefined,
        megabytesPerSecond: bytes && bytes / 1000 / ms,
        peakMegabytes: "argv" in contender ? peakMegabytes(contender, user) : undefined,
        outputBytes: warmUps[index].outputBytes,
      };
    });
    return { name: benchmark.name, rounds, rows };
  } finally {
    await cleanUp?.();
    rmSync(dirname(user.home), { recursive: true, force: true });
  }
}
