import { expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { BINARY } from "../support/binary.ts";
import { claudeMod } from "./payloads.ts";
import { agentUser, buildOutput, FAILURE } from "./project.ts";

/** A failure as Claude Code hands it to a mod: both ends of its first 30,000 characters. */
const cut = (whole, notice = "") =>
  `${whole.slice(0, 5000)}\n\n... [20000 characters truncated] ...\n\n${whole.slice(25_000, 30_000)}${notice}`;

async function startSession() {
  const user = agentUser();
  const child = Bun.spawn([BINARY, "hook", "--session", "s1"], { env: user.env, cwd: user.project, stdin: "pipe" });
  const replies = createInterface({ input: Readable.fromWeb(child.stdout) })[Symbol.asyncIterator]();
  await replies.next();
  return {
    /** Writes an output file as Claude Code does, and deletes it when the command is over. */
    async run(name, output) {
      const file = user.write(
        join(user.env.TMPDIR, `claude-${process.getuid()}/project/s1/tasks/${name}.output`),
        output,
      );
      await Bun.sleep(300);
      rmSync(file);
    },
    async ask(output, since) {
      child.stdin.write(`${JSON.stringify({ ...claudeMod(user, "./build", output, 2), since })}\n`);
      return JSON.parse((await replies.next()).value).output;
    },
    async [Symbol.asyncDispose]() {
      child.stdin.end();
      expect(await child.exited).toBe(0);
    },
  };
}

test("the middle and the end of a long failure come back, with the host's notices", async () => {
  await using session = await startSession();
  const [since, whole] = [Date.now(), buildOutput(4000, 2)];
  await session.run("other", "another command's output\n");
  await session.run("own", whole);
  const text = await session.ask(`Command timed out\n${cut(whole, "\nShell cwd was reset to the project")}`, since);
  expect(text).toStartWith("Exit code 2\nCommand timed out\n");
  for (const fact of [FAILURE, "built 4000 units", "Shell cwd was reset to the project"]) expect(text).toContain(fact);
});

test("an earlier or a parallel output that starts alike is never taken for this one", async () => {
  await using session = await startSession();
  const [start, whole] = [Date.now(), buildOutput(4000, 2)];
  await session.run("first", buildOutput(5000, 2));
  expect(await session.ask(cut(whole), Date.now())).not.toContain("built");
  await session.run("second", whole);
  expect(await session.ask(cut(whole), start)).not.toContain("built");
});
