/** A shell line, or the words of a command that no shell reads. */
export type CommandLine = string | readonly string[];

interface Wrapper {
  /** Its options that take a value. */
  valued?: string;
  /** Operands of its own before the command, such as a host or a duration. */
  operands?: number;
}

const NODE_RUNNER: Wrapper = { valued: "-p --package -w --workspace --filter -F -C --dir" };
const PYTHON_RUNNER: Wrapper = {
  valued: "--with --python -p --project --directory --extra --group --from --package -n --name",
};

/** Programs that run the rest of their arguments, by their first one or two words. */
const WRAPPERS: Record<string, Wrapper> = {
  sudo: { valued: "-u -g -h -p -C -D -R -T -U" },
  doas: { valued: "-u" },
  env: { valued: "-u -C --unset --chdir" },
  time: { valued: "-f -o" },
  timeout: { valued: "-s -k --signal --kill-after", operands: 1 },
  nice: { valued: "-n" },
  ionice: { valued: "-c -n" },
  stdbuf: { valued: "-i -o -e" },
  xargs: { valued: "-I -n -P -L -d -s -E -a" },
  ssh: { valued: "-p -i -l -o -F -J -L -R -D", operands: 1 },
  nohup: {},
  command: {},
  exec: {},
  "cross-env": {},
  "xvfb-run": { valued: "-s -n" },
  npx: NODE_RUNNER,
  bunx: NODE_RUNNER,
  pnpx: NODE_RUNNER,
  "bun x": NODE_RUNNER,
  "npm exec": NODE_RUNNER,
  "pnpm exec": NODE_RUNNER,
  "pnpm dlx": NODE_RUNNER,
  "yarn exec": NODE_RUNNER,
  "yarn dlx": NODE_RUNNER,
  uvx: PYTHON_RUNNER,
  "uv run": PYTHON_RUNNER,
  "pipx run": PYTHON_RUNNER,
  "poetry run": PYTHON_RUNNER,
  "pipenv run": PYTHON_RUNNER,
  "pdm run": PYTHON_RUNNER,
  "hatch run": PYTHON_RUNNER,
  "conda run": PYTHON_RUNNER,
  "bundle exec": {},
  "composer exec": {},
  "docker exec": { valued: "-e -u -w --env --user --workdir", operands: 1 },
  "kubectl exec": { valued: "-c -n --container --namespace", operands: 1 },
};

const GIT: Wrapper = { valued: "-C -c --git-dir --work-tree --namespace" };
const PYTHON: Wrapper = { valued: "-W -X" };
const SILENT = new Set(["cd", "pushd", "popd", "export", "unset", "set", "source", ".", "true", ":", "sleep", "exit"]);
const DEEPEST = 8;
const PLAIN_LINE = /^[\w @%+=:,./-]*$/;
const ASSIGNMENT = /^[A-Za-z_]\w*=/;

/** The arguments after a wrapper's own. */
function skipOwn(args: readonly string[], { valued = "", operands = 0 }: Wrapper, stop?: string): string[] {
  let at = 0;
  for (let left = operands; at < args.length && args[at] !== stop; at++) {
    const arg = args[at] as string;
    if (arg.startsWith("-")) at += valued.split(" ").includes(arg) ? 1 : 0;
    else if (left-- === 0) break;
  }
  return args.slice(at);
}

function seeThrough(words: readonly string[], depth: number): string[] {
  const start = words.findIndex((word) => !ASSIGNMENT.test(word));
  if (start < 0) return [];
  const program = (words[start] as string).replace(/^.*[/\\]|\.(?:exe|cmd)$/gi, "");
  const args = words.slice(start + 1);
  if (SILENT.has(program)) return [];
  const inner = depth < DEEPEST ? wrapped(program, args) : undefined;
  if (inner !== undefined && inner.length > 0) return commandsIn(inner, depth + 1);
  if (program === "git") return [["git", ...skipOwn(args, GIT)].join(" ")];
  const rest = program === "cargo" && args[0]?.startsWith("+") ? args.slice(1) : args;
  return [[depth > 0 ? program.replace(/(?<=.)@[\w.^~-]+$/, "") : program, ...rest].join(" ")];
}

/** What a wrapper runs, if `program` is one. */
function wrapped(program: string, args: readonly string[]): CommandLine | undefined {
  if (/^(?:ba|z|da|k)?sh$/.test(program)) {
    const option = args.findIndex((arg) => /^-[a-z]*c[a-z]*$/.test(arg));
    return option < 0 ? undefined : args[option + 1];
  }
  if (/^(?:python[\d.]*|pypy3?|py)$/.test(program)) {
    const rest = skipOwn(args, PYTHON, "-m");
    return rest[0] === "-m" ? rest.slice(1) : undefined;
  }
  const named = Object.hasOwn(WRAPPERS, program) ? WRAPPERS[program] : undefined;
  const wrapper = named ?? WRAPPERS[`${program} ${args[0]}`];
  if (!wrapper) return undefined;
  const rest = skipOwn(named ? args : args.slice(1), wrapper);
  return program === "ssh" ? rest.join(" ") : rest;
}

/**
 * The commands whose output reaches the reader, each as profiles match it: the program's bare name and its arguments,
 * without variables, wrappers or redirections.
 */
export function commandsIn(line: CommandLine, depth = 0): string[] {
  if (typeof line !== "string") return seeThrough(line, depth);
  if (PLAIN_LINE.test(line)) return seeThrough(line.split(" ").filter(Boolean), depth);
  const { printingCommands } = require("./shell-line.ts") as typeof import("./shell-line.ts");
  return printingCommands(line).flatMap((words) => seeThrough(words, depth));
}

/** A word as a POSIX shell must be given it. */
export function quoteWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** The shell line that runs a command. */
export function lineOf(command: CommandLine): string {
  return typeof command === "string" ? command : command.map(quoteWord).join(" ");
}
