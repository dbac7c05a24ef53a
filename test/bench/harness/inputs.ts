/** Generated outputs of any size. They are seeded, so every run measures the same bytes. */
import { closeSync, existsSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "../../support/binary.ts";

const WORDS =
  "account batch cache client config cursor decode encode event export frame handler index invoice ledger loader merge order packet parser queue reader record render router schema session shard socket stream token upload window worker".split(
    " ",
  );

export function seededRandom(seed = 1) {
  let state = seed;
  const below = (limit: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  return {
    below,
    word: () => WORDS[below(WORDS.length)],
    hex: () =>
      below(2 ** 32)
        .toString(16)
        .padStart(8, "0"),
  };
}

type Random = ReturnType<typeof seededRandom>;

interface Kind {
  head?: string;
  item(random: Random, n: number): string;
  tail?(count: number): string;
}

const stamp = (n: number) => new Date(1_700_000_000_000 + n * 37).toISOString();

const LOG_MESSAGES: ((random: Random) => string)[] = [
  ({ below, word }) => `INFO  http GET /api/${word()}/${below(90_000)} 200 in ${below(300)}ms`,
  ({ below, word }) => `INFO  http POST /api/${word()} 201 in ${below(900)}ms from 192.0.2.${below(255)}`,
  ({ hex, word }) => `DEBUG ${word()} cache hit for key ${hex()}${hex()}`,
  ({ below }) => `DEBUG pool checked out connection ${below(32)}, ${below(32)} idle`,
  ({ below, hex, word }) => `INFO  job ${hex()} finished: ${below(5000)} ${word()} rows written`,
];

const KINDS = {
  "cargo-test": {
    head: "   Compiling ledger v0.3.1\n    Finished `test` profile [unoptimized + debuginfo] target(s) in 4.02s\n     Running unittests src/lib.rs (target/debug/deps/ledger-1f2e3d4c5b6a7988)\n\nrunning many tests\n",
    item: ({ word }, n) => `test ${word()}::${word()}::tests::${word()}_${word()}_${n} ... ok\n`,
    tail: (count) =>
      `test order::tests::rounds_half_up ... FAILED\n\nfailures:\n\n---- order::tests::rounds_half_up stdout ----\n\nthread 'order::tests::rounds_half_up' panicked at src/order.rs:88:9:\nassertion \`left == right\` failed\n  left: 104\n right: 105\n\nfailures:\n    order::tests::rounds_half_up\n\ntest result: FAILED. ${count} passed; 1 failed; 0 ignored; 0 measured; 0 filtered out; finished in 9.81s\n\n`,
  },
  "unknown-log": {
    item: (random, n) =>
      n % 50_000 === 999
        ? `${stamp(n)} ERROR ${random.word()} write timed out after ${random.below(9000)}ms\n`
        : `${stamp(n)} ${LOG_MESSAGES[random.below(LOG_MESSAGES.length)](random)}\n`,
  },
  "json-lines": {
    item: ({ below, word, hex }, n) =>
      `${JSON.stringify({ time: stamp(n), level: n % 50_000 === 999 ? "error" : "info", msg: "request served", route: `/${word()}`, ms: below(400), trace: hex() })}\n`,
  },
  redraws: {
    head: "\n\n",
    item: ({ word, below }, n) =>
      `\x1b[2A\x1b[2K${n % 40 === 0 ? `\x1b[32m✓\x1b[39m ${word()}/${word()}-${n} \x1b[2m${below(99)}ms\x1b[22m\n` : ""}\x1b[2K\x1b[36m⠹\x1b[39m building ${word()}\n\x1b[2K\x1b[1m${n}\x1b[22m modules done\n`,
  },
  /** Nothing in it repeats, so all of it is shown. */
  prose: { item: ({ word, below }) => `${Array.from({ length: 3 + below(12) }, word).join(" ")}\n` },
  "huge-line": { item: ({ word, hex }) => `${word()}=${hex()};` },
} satisfies Record<string, Kind>;

export type InputKind = keyof typeof KINDS;
export const INPUT_KINDS = Object.keys(KINDS) as InputKind[];

let folder: string | undefined;

/** The path of a file of about `bytes` bytes, which is made once for the whole run. */
export function inputFile(kind: InputKind, bytes: number) {
  folder ??= scratchFolder();
  const file = join(folder, `${kind}-${bytes}.txt`);
  if (existsSync(file)) return file;
  const { head = "", item, tail }: Kind = KINDS[kind];
  const random = seededRandom();
  const descriptor = openSync(file, "w");
  let written = writeSync(descriptor, head);
  let count = 0;
  while (written < bytes) {
    let block = "";
    while (block.length < Math.min(2 ** 18, bytes - written)) block += item(random, count++);
    written += writeSync(descriptor, block);
  }
  writeSync(descriptor, tail?.(count) ?? "");
  closeSync(descriptor);
  return file;
}
