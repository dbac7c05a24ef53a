import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { connect, FAKE_SERVER } from "../mcp/client.ts";
import { BINARY } from "../support/binary.ts";
import { corpus, packageFolder, spread } from "./code/corpora.ts";
import type { Benchmark } from "./harness/measure.ts";

/** A well-used function, a method with a common name, and a file of middling size. */
const SUBJECTS = {
  python: { name: "textwrap.dedent", method: "ArgumentParser.add_argument", file: "argparse.py" },
  go: { name: "strconv.Atoi", method: "Buffer.Write", file: "bufio/bufio.go" },
  rxjs: { name: "operate", method: "Subscriber.next", file: "src/internal/Observable.ts" },
};
const SUBJECT_FILES = ["textwrap.py", "strconv/atoi.go", "strconv/number.go", "bytes/buffer.go"];

/** Up to 1,000 files from all over a corpus, its tests included, as the user's project. */
function copyProject(user, name: string) {
  const { root, files } = corpus(name, { tests: true });
  const needed = [SUBJECTS[name].file, ...SUBJECT_FILES].filter((file) => files.includes(file));
  const chosen = [
    ...needed,
    ...spread(
      files.filter((file) => !needed.includes(file)),
      1000 - needed.length,
    ),
  ];
  for (const file of chosen) cpSync(join(root, file), join(user.project, file));
  return { files: chosen.length, bytes: chosen.reduce((sum, file) => sum + Bun.file(join(root, file)).size, 0) };
}

async function timed(action: () => Promise<unknown>) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

const benchmarksOn = (name: string): Benchmark[] => [
  {
    name: `code/index-${name}`,
    rounds: 3,
    prepare(user) {
      const { files, bytes } = copyProject(user, name);
      const before = () => rmSync(join(user.winnowHome, "index"), { recursive: true, force: true });
      return {
        bytes,
        contenders: [{ label: `first query, ${files} files`, argv: ["winnow", "symbol", SUBJECTS[name].name], before }],
      };
    },
  },
  {
    name: `code/query-${name}`,
    async prepare(user) {
      copyProject(user, name);
      // A file that has only just been written is read again by every query.
      await Bun.sleep(2100);
      const { name: subject, method } = SUBJECTS[name];
      const client = await connect(user, [BINARY, "mcp"]);
      const queries = [
        ["symbol", subject],
        ["callers", subject],
        ["callers", method],
        ["impact", subject],
        ["impact", method],
      ];
      return {
        contenders: [
          ...queries.map((query) => ({ label: query.join(" ").slice(0, 29), argv: ["winnow", ...query] })),
          {
            label: "callers over MCP",
            measure: () => timed(() => client.callTool({ name: "callers", arguments: { name: subject } })),
          },
        ],
        cleanUp: () => client.close(),
      };
    },
  },
  {
    name: `code/outline-${name}`,
    prepare(user) {
      const { file } = SUBJECTS[name];
      cpSync(join(corpus(name).root, file), join(user.project, file));
      const repomix = packageFolder("repomix")
        ? ["node", join(packageFolder("repomix"), "bin/repomix.cjs")]
        : ["repomix"];
      return {
        contenders: [
          { label: "winnow outline", argv: ["winnow", "outline", file] },
          { label: "repomix --compress", argv: [...repomix, "--compress", "--no-security-check", "--stdout"] },
        ],
      };
    },
  },
];

const wrapped: Benchmark = {
  name: "code/mcp-wrap",
  async prepare(user) {
    const clients = {
      direct: await connect(user, FAKE_SERVER),
      wrapped: await connect(user, [BINARY, "mcp", "--wrap", "--", ...FAKE_SERVER]),
    };
    const texts = { "1 line": "ok\n", "1 MB": "waiting for the lock\n".repeat(50_000) };
    const contenders = Object.entries(texts).flatMap(([size, text]) =>
      Object.entries(clients).map(([way, client]) => ({
        label: `${size}, ${way}`,
        measure: () =>
          timed(() =>
            client.callTool({ name: "run_job", arguments: { result: { content: [{ type: "text", text }] } } }),
          ),
      })),
    );
    return { contenders, cleanUp: () => void Object.values(clients).map((client) => client.close()) };
  },
};

export default [
  ...Object.keys(SUBJECTS)
    .filter((name) => corpus(name))
    .flatMap(benchmarksOn),
  wrapped,
];
