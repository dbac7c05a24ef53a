import { describe, expect, test } from "bun:test";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { BINARY, newUser } from "../support/binary.ts";
import { isAlive, noise, shell, start, until, userWithScript } from "./process.ts";

const RUN = ["run", "--", "./build"];

test("both streams arrive in the order they were written", () => {
  const user = newUser();
  user.winnow(["run", "-c", 'for n in $(seq 300); do echo "out $n"; echo "err $n" >&2; done']);
  expect(user.winnow(["show", "last"]).out).toBe(
    Array.from({ length: 300 }, (_, n) => `out ${n + 1}\nerr ${n + 1}\n`).join(""),
  );
});

test("a server's port and a prompt show while the command waits", async () => {
  const running = start(
    userWithScript(`${noise(20)}; echo "listening on 4242"; printf 'Stop? '; read x; echo "said $x"`),
    RUN,
  );
  await until(() => running.out === "listening on 4242\nStop? ");
  running.child.stdin.write("yes\n");
  await running.child.stdin.end();
  await running.done;
  expect(running.out).toStartWith("listening on 4242\nStop? said yes\n");
});

test("a long run of dropped lines gives a sign of life", async () => {
  const user = userWithScript('until [ -e stop ]; do echo "[INFO] working"; sleep 0.1; done');
  const running = start(user, RUN);
  await until(() => running.err.includes("still running"));
  user.write("stop", "");
  await running.done;
  expect(running.out).not.toContain("working");
});

describe("a signal", () => {
  test.each(["SIGTERM", "SIGINT", "SIGHUP", "SIGUSR1"])(
    "%s reaches the command, and its output is delivered",
    async (signal) => {
      const script = `trap 'echo cleaned up; exit 7' ${signal.slice(3)}; ${noise(20)}; echo ready; while :; do sleep 0.05; done`;
      const running = start(userWithScript(script), RUN);
      await until(() => running.out.includes("ready"));
      running.child.kill(signal);
      await running.done;
      expect(running.out).toMatch(/^ready\ncleaned up\n.*winnow show/);
      expect(running.child.exitCode).toBe(7);
    },
  );

  test("ends a command that floods its output", async () => {
    const running = start(userWithScript('echo ready; exec yes "[INFO] more"'), RUN);
    await until(() => running.out.includes("ready"));
    running.child.kill("SIGTERM");
    await running.done;
    expect(running.child.signalCode).toBe("SIGTERM");
  });

  test("that nohup ignores stays ignored", () => {
    expect(shell(userWithScript("kill -HUP $PPID $$; sleep 0.2; echo survived"), "nohup $W run -- ./build").out).toBe(
      "survived\n",
    );
  });
});

describe("the reader", () => {
  const userWithBigFile = () => {
    const user = newUser();
    user.write("big.c", Array.from({ length: 600_000 }, (_, n) => `int variable_number_${n};\n`).join(""));
    user.write(`${user.winnowHome}/rules/all.json`, {
      version: 1,
      name: "all",
      match: { command: "^cat" },
      content: true,
      rules: [],
    });
    return user;
  };

  test.each(["", "--pty"])("holds the command back while it does not read, and then gets everything %s", (option) => {
    const line = `$W run ${option} -c 'cat big.c; touch finished' | { sleep 1; ls finished; wc -l; }`;
    expect(shell(userWithBigFile(), line).out.trim()).toBe("600000");
  });

  test.each(["", "--pty"])("ends the command by closing the pipe %s", (option) => {
    const { out, err } = shell(userWithBigFile(), `$W run ${option} -c 'while cat big.c; do :; done' | head -n 1`);
    expect([out.trim(), err]).toEqual(["int variable_number_0;", ""]);
  });

  test("cannot keep a signal from the command by stalling", async () => {
    const user = userWithBigFile();
    const line = `exec ${BINARY} run -c 'echo $$ > pid; exec cat big.c' > >(until [ -e stop ]; do sleep 0.1; done)`;
    const child = Bun.spawn(["bash", "-c", line], { cwd: user.project, env: user.env });
    await until(() => existsSync(join(user.project, "pid")));
    await Bun.sleep(300);
    child.kill("SIGTERM");
    await child.exited;
    user.write("stop", "");
    await Bun.sleep(200);
    expect(child.signalCode).toBe("SIGTERM");
    expect(isAlive(Number(readFileSync(join(user.project, "pid"), "utf8")))).toBe(false);
  });
});

describe("a background child that holds the pipe", () => {
  const script =
    "(for n in $(seq 600); do [ -e stop ] && break; sleep 0.05; done; echo later; touch survived) & echo started";

  test("does not hold the call, and lives on", async () => {
    const user = userWithScript(script);
    const { out, err, status } = user.winnow(RUN);
    expect([out, status, existsSync(join(user.project, "survived"))]).toEqual(["started\n", 0, false]);
    expect(err).toContain("background process");
    user.write("stop", "");
    await until(() => existsSync(join(user.project, "survived")));
  });

  test("goes on writing where the output is a file", async () => {
    const user = userWithScript(script);
    shell(user, "$W run -- ./build > log 2>&1");
    user.write("stop", "");
    await until(() => readFileSync(join(user.project, "log"), "utf8") === "started\nlater\n");
  });

  test("does not hold the call by flooding it", () => {
    const user = userWithScript('yes "[INFO] more" & echo $! > pid');
    const { status } = user.winnow(RUN);
    process.kill(Number(readFileSync(join(user.project, "pid"), "utf8")));
    expect(status).toBe(0);
  });
});
