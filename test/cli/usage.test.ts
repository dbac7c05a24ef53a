import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { version } from "../../package.json";
import { COMMANDS } from "../../src/cli/commands.ts";
import { newUser, REPOSITORY } from "../support/binary.ts";

const user = newUser();

test("--version and --help answer, and every command's help has an example", () => {
  expect(user.winnow(["--version"]).out).toBe(`winnow ${version}\n`);
  const overview = user.winnow(["--help"]).out;
  for (const name of Object.keys(COMMANDS)) {
    expect(overview).toContain(`\n  ${name} `);
    expect(user.winnow([name, "--help"])).toMatchObject({
      status: 0,
      out: expect.stringMatching(/Examples:\n.*winnow/),
    });
  }
});

test.each([
  [["nonsense"], 'unknown command "nonsense"'],
  [["filter", "--nonsense"], "--nonsense"],
  [["filter", "--exit", "many"], "--exit takes a whole number"],
  [["filter", "--format", "pdf"], "--format takes"],
  [["filter", "a", "b"], 'unexpected argument "b"'],
  [["filter", "missing.log"], "missing.log: no such file"],
  [["filter", "."], "is a folder"],
  [["filter", "--profile", "nameless"], 'no profile or file is named "nameless"'],
  [["which"], "needs a command"],
  [["completions", "csh"], "bash, zsh or fish"],
])("%j exits 2 with the cause", (args, cause) => {
  expect(user.winnow(args)).toMatchObject({ status: 2, out: "", err: expect.stringContaining(cause) });
});

test("the schema in the manual is the one that the program generates", () => {
  expect(readFileSync(join(REPOSITORY, "docs/profile.schema.json"), "utf8")).toBe(user.winnow(["schema"]).out);
});

function inShell(shell, script) {
  const file = user.write(`completions.${shell}`, user.winnow(["completions", shell]).out);
  return Bun.spawnSync([shell, "-c", script(file)], { env: user.env })
    .stdout.toString()
    .trim();
}

test.each([
  ["winnow fil", "filter"],
  ["winnow filter --pro", "--profile"],
  ["winnow filter --format mark", "markdown"],
])("bash and fish complete %s", (line, word) => {
  const call = `COMP_WORDS=(${line}); COMP_CWORD=${line.split(" ").length - 1}; _winnow; echo "\${COMPREPLY[@]}"`;
  expect(inShell("bash", (file) => `source ${file}; ${call}`)).toBe(word);
  if (Bun.which("fish")) expect(inShell("fish", (file) => `source ${file}; complete -C '${line}'`)).toStartWith(word);
});

test.if(Bun.which("zsh") !== null)("zsh loads its completions", () => {
  const script = (file) => `autoload compinit; compinit -Du; source ${file}; echo $_comps[winnow]`;
  expect(inShell("zsh", script)).toBe("_winnow");
});

test("filter applies an untrusted profile that it is asked for by name, unless another has that name", () => {
  const cloner = newUser();
  for (const name of ["mine", "pytest"])
    cloner.write(`.winnow/rules/${name}.json`, {
      version: 1,
      name,
      rules: [{ id: "a", action: "drop", pattern: "^a" }],
    });
  const filtered = (name) => cloner.winnow(["filter", "--bare", "--profile", name], { input: "a\nb\n" }).out;
  expect([filtered("mine"), filtered("pytest")]).toEqual(["b\n", "a\nb\n"]);
});

test("after --, a command that runs no other takes its operands", () => {
  user.write("-odd.log", "from the file\n");
  expect(user.winnow(["filter", "--", "-odd.log"], { input: "from the input\n" }).out).toBe("from the file\n");
  expect(user.winnow(["show", "--", "last"]).out).toBe("from the file\n");
});
