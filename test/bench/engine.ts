import { MY_BUILD } from "../profiles/project.ts";
import { INPUT_KINDS, inputFile } from "./harness/inputs.ts";
import type { Benchmark } from "./harness/measure.ts";

const winnow = (label: string, ...args: string[]) => ({ label, argv: ["winnow", ...args] });

function filtering(size: string, bytes: number): Benchmark {
  return {
    name: `filter/${size}`,
    prepare(user) {
      const rules = [{ id: "debug", action: "drop", pattern: " DEBUG \\w+ " }, ...MY_BUILD.rules];
      const profile = user.write("mine.json", { ...MY_BUILD, rules });
      const log = inputFile("unknown-log", bytes);
      const contenders = INPUT_KINDS.map((kind) => winnow(kind, "filter", inputFile(kind, bytes)));
      contenders.push(winnow("unknown-log, own profile", "filter", log, "--profile", profile));
      if (bytes < 10_000_000) contenders.push(winnow("unknown-log, --json", "filter", log, "--json"));
      return { bytes, contenders };
    },
  };
}

const benchmarks: Benchmark[] = [
  filtering("20kB", 20_000),
  filtering("5MB", 5_000_000),
  {
    name: "profiles/commands",
    prepare(user) {
      user.write(".winnow/rules/my-build.json", MY_BUILD);
      const lines = ["--version", "--help", "trust", "which -- npx vitest run", "test --built-in", "completions zsh"];
      return { contenders: lines.map((line) => winnow(line, ...line.split(" "))) };
    },
  },
];

export default benchmarks;
