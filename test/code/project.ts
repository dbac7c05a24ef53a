import { newUser } from "../support/binary.ts";

/** A user whose project holds these files. */
export function projectOf(files: Record<string, string>) {
  const user = newUser();
  for (const [name, text] of Object.entries(files)) user.write(name, text);
  const ask = (...args: string[]) => JSON.parse(user.winnow([...args, "--json"]).out);
  return {
    ...user,
    ask,
    /** Each use as `file:line kind`, with `?` after an uncertain one. */
    callers: (name: string) =>
      ask("callers", name).uses.map((use) => `${use.file}:${use.line} ${use.kind}${use.uncertain ? "?" : ""}`),
    git(...args: string[]) {
      const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
      const run = Bun.spawnSync(["git", ...identity, ...args], { cwd: user.project, env: user.env });
      if (!run.success) throw new Error(run.stderr.toString());
    },
  };
}

/**
 * Files whose lines say what they should be found as: a comment `@NAME call use?` expects a call and an uncertain
 * use of NAME on its line. Returns the expectations by name.
 */
export function expectationsIn(files: Record<string, string>) {
  const expected = new Map<string, string[]>();
  for (const [file, text] of Object.entries(files)) {
    for (const [n, line] of text.split("\n").entries()) {
      for (const [, name, kinds] of line.matchAll(/ @(\S+)((?: (?:call|use|import|export|extends)\??)+)/g)) {
        expected.getOrInsert(name, []).push(
          ...kinds
            .trim()
            .split(" ")
            .map((kind) => `${file}:${n + 1} ${kind}`),
        );
      }
    }
  }
  return expected;
}
