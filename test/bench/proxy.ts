import { appendFileSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { BINARY } from "../support/binary.ts";
import { INPUT_KINDS, type InputKind, inputFile } from "./harness/inputs.ts";
import type { Benchmark, Program, User } from "./harness/measure.ts";

const MB = 1_000_000;

/** The command alone, then through Winnow and each peer. */
function proxies(command: string[], shared: Partial<Program> = {}, rtk: string[] = command): Program[] {
  return [
    { label: "alone", argv: command, baseline: true },
    { label: "winnow", argv: ["winnow", "run", "--", ...command] },
    { label: "snip", argv: ["snip", ...command] },
    { label: "rtk", argv: ["rtk", ...rtk] },
    { label: "tokenjuice", argv: ["tokenjuice", "wrap", "--", ...command], status: "any" as const },
  ].map((program) => ({ ...shared, ...program }));
}

function makeRepository(user: User) {
  for (let n = 0; n < 40; n++) user.write(`src/module${n}.c`, `int value${n};\n`);
  const script = "git init -q && git add . && git -c user.name=bench -c user.email=bench@example.com commit -qm start";
  Bun.spawnSync(["sh", "-c", script], { cwd: user.project, env: user.env });
  for (let n = 0; n < 5; n++) user.write(`src/module${n}.c`, "int changed;\n");
}

/** What Winnow's runtime costs before any of its code runs. */
function emptyProgram(user: User): Program {
  const outfile = join(user.home, "empty");
  const source = user.write(join(user.home, "empty.ts"), "process.exit(0);\n");
  Bun.spawnSync([process.execPath, "build", "--compile", "--bytecode", "--format=esm", source, "--outfile", outfile], {
    cwd: user.home,
  });
  return { label: "an empty Bun program", argv: [outfile] };
}

/** Puts first on PATH a program of that name which prints the file. */
function standIn(user: User, name: string, file: string, status: number): Partial<Program> {
  const program = user.write(`bin/${name}`, `#!/bin/sh\ncat '${file}'\nexit ${status}\n`, 0o755);
  user.env.PATH = `${dirname(program)}:${user.env.PATH}`;
  return { status, before: () => rmSync(join(user.winnowHome, "runs"), { recursive: true, force: true }) };
}

function cargoTest(label: string, bytes: number, contenders = 5): Benchmark {
  return {
    name: `run/cargo-test-${label}`,
    prepare(user) {
      const shared = standIn(user, "cargo", inputFile("cargo-test", bytes), 101);
      const [alone, ...others] = proxies(["cargo", "test"], shared).slice(0, contenders);
      // Holding all that the command prints would measure this harness.
      return { bytes, contenders: bytes > MB ? others : [alone, ...others] };
    },
  };
}

function unknownOutput(kind: InputKind, label: string, bytes: number): Benchmark {
  return {
    name: `run/${kind}-${label}`,
    prepare(user) {
      const shared = standIn(user, "report", inputFile(kind, bytes), 0);
      const [, winnow, , rtk, tokenjuice] = proxies(["report"], shared, ["summary", "report"]);
      // snip passes a command that it does not know through unread.
      const peers = [{ ...rtk, label: "rtk summary" }, ...(bytes > MB ? [] : [tokenjuice])];
      return { bytes, contenders: bytes > 50 * MB ? [winnow] : [winnow, ...peers] };
    },
  };
}

const winnow = (line: string, more: Partial<Program> = {}): Program => ({
  label: line,
  argv: ["winnow", ...line.split(" ")],
  ...more,
});

/** From the command's write of a line, after which it goes quiet, to the reader's read. */
async function timeToFirstLine(user: User, options: string[]) {
  const script = "echo ready; read go; echo 'listening on port 4242'; read stop";
  const argv = [BINARY, "run", ...options, "--", "sh", "-c", script];
  const child = Bun.spawn(argv, { cwd: user.project, env: user.env, stdin: "pipe" });
  const reader = child.stdout.getReader();
  await reader.read();
  const start = performance.now();
  child.stdin.write("go\n");
  await child.stdin.flush();
  await reader.read();
  const ms = performance.now() - start;
  await child.stdin.end();
  await child.exited;
  return ms;
}

/** `gain` over this many counted runs, and with one more to count, which loads the tokenizer. */
function gain(runs: number): Benchmark {
  return {
    name: `gain/${runs}-runs`,
    prepare(user) {
      standIn(user, "cargo", inputFile("cargo-test", 20_000), 101);
      const runOnce = () => void user.winnow(["run", "--", "cargo", "test"]);
      runOnce();
      user.winnow(["gain"]);
      const file = join(user.winnowHome, "history.jsonl");
      const [run, count] = readFileSync(file, "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
      const copies = Array.from({ length: runs }, (_, n) => [
        { ...run, name: `run-${n}`, time: run.time - (runs - n) * 300_000, program: `tool${n % 40}` },
        { ...count, name: `run-${n}` },
      ]);
      appendFileSync(
        file,
        copies
          .flat()
          .map((record) => `${JSON.stringify(record)}\n`)
          .join(""),
      );
      return {
        contenders: [
          winnow("gain"),
          winnow("gain --csv"),
          winnow("gain", { label: "gain, after a new run", before: runOnce }),
        ],
      };
    },
  };
}

const benchmarks: Benchmark[] = [
  gain(100),
  gain(100_000),
  {
    name: "run/first-line",
    rounds: 15,
    prepare: (user) => ({
      contenders: [[], ["--pty"]].map((options) => ({
        label: `run ${options}`,
        measure: () => timeToFirstLine(user, options),
      })),
    }),
  },
  {
    name: "run/git-status",
    prepare(user) {
      makeRepository(user);
      return { contenders: [...proxies(["git", "status"]), emptyProgram(user)] };
    },
  },
  {
    name: "run/shell-line",
    prepare(user) {
      makeRepository(user);
      const line = { label: "winnow -c", argv: ["winnow", "-c", "git status"] };
      const parsedLine = { label: "winnow -c, with &&", argv: ["winnow", "-c", "cd src && git status"] };
      return { contenders: [{ label: "alone", argv: ["git", "status"], baseline: true }, line, parsedLine] };
    },
  },
  cargoTest("20kB", 20_000),
  cargoTest("50MB", 50 * MB),
  cargoTest("500MB", 500 * MB, 2),
  ...INPUT_KINDS.filter((kind) => kind !== "cargo-test").flatMap((kind) => [
    unknownOutput(kind, "20kB", 20_000),
    unknownOutput(kind, "50MB", 50 * MB),
  ]),
  unknownOutput("unknown-log", "500MB", 500 * MB),
  ...[20_000, 50 * MB].flatMap((bytes): Benchmark[] => {
    const size = bytes > MB ? "50MB" : "20kB";
    return [
      {
        name: `run/options-${size}`,
        prepare(user) {
          const { status } = standIn(user, "cargo", inputFile("cargo-test", bytes), 101);
          const options = ["--", "--pty --", "--delta --", "--format markdown --"];
          return { bytes, contenders: options.map((option) => winnow(`run ${option} cargo test`, { status })) };
        },
      },
      {
        name: `show/${size}`,
        prepare(user) {
          user.winnow(["run", "--", "sh", "-c", `cat < '${inputFile("cargo-test", bytes)}' | sed -n p`]);
          return {
            bytes,
            contenders: ["show last", "show last 200-220", "show last --grep FAILED"].map((line) => winnow(line)),
          };
        },
      },
      {
        name: `capture/${size}`,
        prepare(user) {
          standIn(user, "report", inputFile("unknown-log", bytes), 0);
          return { bytes, contenders: [winnow("capture log --force -- report")] };
        },
      },
    ];
  }),
];

export default benchmarks;
