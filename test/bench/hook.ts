import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as payloads from "../agents/payloads.ts";
import { inputFile } from "./harness/inputs.ts";
import type { Benchmark, Program, User } from "./harness/measure.ts";

const MB = 1_000_000;
const cargoOutput = (bytes: number) => readFileSync(inputFile("cargo-test", bytes), "utf8");

function hook(user: User, label: string, payload: object, argv = ["winnow", "hook"]): Program {
  return { label, argv, stdin: user.write(`payloads/${Bun.hash(label)}.json`, payload) };
}

/** snip's hook only rewrites the command; its filter then costs a second start, which `run/` measures. */
function snip(user: User, command: string): Program {
  const payload = { ...payloads.claude(user, command, ""), hook_event_name: "PreToolUse", tool_response: undefined };
  return hook(user, "snip hook", payload, ["snip", "hook"]);
}

function gitStatus(user: User) {
  for (let n = 0; n < 5; n++) user.write(`module${n}.c`, "");
  const script = "git init -q && git add module0.c module1.c && git status";
  return Bun.spawnSync(["sh", "-c", script], { cwd: user.project, env: user.env }).stdout.toString();
}

function homeWithProfiles(user: User, count: number) {
  const home = join(user.home, `with-${count}`);
  for (let n = 0; n < count; n++) {
    const rules = ["fetching", "copying", "linking"].map((id) => ({
      id,
      action: "drop",
      pattern: `^${id} \\S+ for ${n}$`,
    }));
    user.write(join(home, `rules/tool${n}.json`), {
      version: 1,
      name: `tool${n}`,
      match: { command: `^tool${n}\\b` },
      rules,
    });
  }
  return home;
}

function transcript(calls: number) {
  const outputs = [cargoOutput(20_000), readFileSync(inputFile("unknown-log", 20_000), "utf8")];
  const rows = Array.from({ length: calls }, (_, n) => [
    { type: "tool_use", id: `t${n}`, name: "Bash", input: { command: n % 2 ? "./report" : "cargo test" } },
    { type: "tool_result", tool_use_id: `t${n}`, content: outputs[n % 2] },
  ]);
  return rows
    .flat()
    .map((block) => `${JSON.stringify({ message: { content: [block] } })}\n`)
    .join("");
}

const benchmarks: Benchmark[] = [
  {
    name: "hook/git-status",
    prepare(user) {
      const payload = payloads.claude(user, "git status", gitStatus(user));
      // Only these two: a program that also runs as other contenders finds the processor's caches warm.
      return { contenders: [hook(user, "winnow hook", payload), snip(user, "git status")] };
    },
  },
  {
    name: "hook/variants",
    prepare(user) {
      const output = gitStatus(user);
      const contenders = [
        hook(user, "winnow hook", payloads.claude(user, "git status", output)),
        hook(user, "winnow hook, with &&", payloads.claude(user, "cd src && git status", output)),
        hook(user, "winnow hook, no output", payloads.claude(user, "git add .", "")),
        ...[1, 130].map((count) => ({
          ...hook(user, `winnow hook, ${count} own profiles`, payloads.claude(user, "git status", output)),
          env: { WINNOW_HOME: homeWithProfiles(user, count) },
        })),
        hook(user, "winnow hook, another tool", { hook_event_name: "PreToolUse", tool_name: "read_file" }),
      ];
      return { contenders };
    },
  },
  {
    name: "hook/cargo-test-20kB",
    prepare(user) {
      const payload = payloads.claude(user, "cargo test", cargoOutput(20_000));
      return { contenders: [hook(user, "winnow hook", payload), snip(user, "cargo test")] };
    },
  },
  {
    name: "hook/hosts",
    prepare(user) {
      const output = cargoOutput(20_000);
      const hosts = [...Object.entries(payloads.REPLACING), ...Object.entries(payloads.REWRITING)];
      const own = hosts.map(([host, [payloadOf]]) => hook(user, host, payloadOf(user, "cargo test", output, 101)));
      return { contenders: own };
    },
  },
  {
    name: "hook/cargo-test-50MB",
    prepare(user) {
      const saved = { persistedOutputPath: inputFile("cargo-test", 50 * MB) };
      return {
        bytes: 50 * MB,
        contenders: [hook(user, "winnow hook", payloads.claude(user, "cargo test", "", saved))],
      };
    },
  },
  ...[10, 1000].map(
    (calls): Benchmark => ({
      name: `discover/${calls}-calls`,
      prepare(user) {
        const text = transcript(calls);
        const argv = ["winnow", "discover", user.write("session.jsonl", text)];
        return { bytes: text.length, contenders: [{ label: "winnow discover", argv }] };
      },
    }),
  ),
  {
    name: "setup/claude",
    prepare(user) {
      user.winnow(["init", "--agent", "claude"]);
      const lines = ["init --agent claude", "doctor"];
      return { contenders: lines.map((line) => ({ label: line, argv: ["winnow", ...line.split(" ")] })) };
    },
  },
];

export default benchmarks;
