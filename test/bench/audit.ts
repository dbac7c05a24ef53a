import { seededRandom } from "./harness/inputs.ts";
import type { Benchmark } from "./harness/measure.ts";

interface Finding {
  file: string;
  line: number;
  message: string;
}

/** A linter's findings, no two alike, about a hundred to a file. */
function findings(count: number): Finding[] {
  const { below, word, hex } = seededRandom();
  return Array.from({ length: count }, (_, n) => ({
    file: `src/part${Math.floor(n / 100)}/index.ts`,
    line: (n % 100) * 10 + below(10),
    message: `${n % 50 === 0 ? "error" : "note"}: ${word()} ${word()} '${hex()}' is never read`,
  }));
}

const printed = ({ file, line, message }: Finding) => `${file}:${line}:3: ${message}`;

/** What a compressor might make of them, each about as long as the raw text. */
const COMPRESSIONS: Record<string, { status: number; lines(all: Finding[]): string[] }> = {
  filtered: { status: 1, lines: (all) => all.filter((_, n) => n % 97 !== 0).map(printed) },
  regrouped: {
    status: 0,
    lines: (all) =>
      all.flatMap(({ file, line, message }, n) => [...(n % 100 === 0 ? [file] : []), `  ${line}: ${message}`]),
  },
  unrelated: { status: 1, lines: (all) => all.map((one, n) => printed({ ...one, message: `unknown issue ${n}` })) },
};

function pair(kind: string, label: string, count: number): Benchmark {
  return {
    name: `audit/${kind}-${label}`,
    prepare(user) {
      const all = findings(count);
      const { status, lines } = COMPRESSIONS[kind];
      const raw = user.write("raw.txt", `${all.map(printed).join("\n")}\n`);
      const compressed = user.write("compressed.txt", `${lines(all).join("\n")}\n`);
      return {
        contenders: [{ label: "winnow", argv: ["winnow", "audit", "--raw", raw, "--compressed", compressed], status }],
      };
    },
  };
}

export default [
  pair("regrouped", "100-lines", 100),
  ...Object.keys(COMPRESSIONS).flatMap((kind) => [
    pair(kind, "100k-lines", 100_000),
    pair(kind, "1m-lines", 1_000_000),
  ]),
];
