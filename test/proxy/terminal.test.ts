import { expect, test } from "bun:test";
import { BINARY, newUser } from "../support/binary.ts";
import { noise, startOnTerminal, until, userWithScript } from "./process.ts";

const RUN = [BINARY, "run", "--pty", "--", "./build"];

test("--pty gives the command a terminal, and filters what it prints there", () => {
  const user = userWithScript(
    `${noise(40)}; test -t 0 -a -t 1 -a -t 2 && printf '\\033[31merror: on a terminal\\033[0m\\n' > /dev/tty; exit 5`,
  );
  const { out, status } = user.winnow(RUN.slice(1));
  expect(out).toMatch(/^error: on a terminal\r?\n.*winnow show/);
  expect(status).toBe(5);
});

test("piped input is typed without an echo, long lines included, and ends for every reader", () => {
  const user = userWithScript('read first; echo "got $first"; wc -c; cat; echo done');
  const { out } = user.winnow(RUN.slice(1), { input: `one\n${"x".repeat(20_000)}` });
  expect(out.split(/\s+/).filter(Boolean)).toEqual(["got", "one", "20000", "done"]);
});

test("the window's size and its changes reach the command", async () => {
  const running = startOnTerminal(
    userWithScript("trap 'stty size; exit' WINCH; stty size; while :; do sleep 0.05; done"),
    RUN,
  );
  await until(() => running.out.includes("30 100"));
  running.child.terminal.resize(72, 20);
  await until(() => running.out.includes("20 72"));
  await running.child.exited;
});

test("a prompt shows, typing is echoed, and filtering goes on afterwards", async () => {
  const running = startOnTerminal(userWithScript(`printf 'Name? '; read name; ${noise(40)}; echo "hello $name"`), RUN);
  await until(() => running.out.includes("Name? "));
  running.child.terminal.write("Ad");
  await until(() => running.out.includes("Name? Ad"));
  running.child.terminal.write("x\x7fa\r");
  await until(() => running.out.includes("winnow show"));
  expect(running.out).toContain("hello Ada");
  expect(running.out).not.toContain("[INFO]");
  await running.child.exited;
});

test("a full-screen program passes through byte for byte and gets single keys", async () => {
  const screen = "\x1b[?1049h\x1b[2J\x1b[5;10H[INFO] menu\n\x1b[7m>\x1b[0m";
  const script = `stty raw -echo; cat screen; key=$(dd bs=1 count=1 2>/dev/null); printf '\\033[?1049l'; stty sane; echo "chose $key"`;
  const user = userWithScript(script);
  user.write("screen", screen);
  const running = startOnTerminal(user, RUN);
  await until(() => running.out === screen);
  running.child.terminal.write("q");
  await until(() => running.out.includes("chose q"));
  expect(await running.child.exited).toBe(0);
});

test("the terminal's modes are as before afterwards, even if the command is killed", async () => {
  const user = userWithScript("stty raw; printf '\\033[?1049h'; sleep 0.1; kill -9 $$");
  const running = startOnTerminal(user, [
    "sh",
    "-c",
    `before=$(stty -g); ${RUN.join(" ")}; test "$before" = "$(stty -g)"`,
  ]);
  expect(await running.child.exited).toBe(0);
});

test.each([[[]], [["--pty"]]])("Ctrl-C reaches the command once %j", async (options) => {
  const script = `n=0; trap 'n=$((n + 1))' INT; echo ready; while [ $n = 0 ]; do :; done; sleep 0.3; echo "$n interrupt"`;
  const running = startOnTerminal(newUser(), [BINARY, "run", ...options, "--", "sh", "-c", script]);
  await until(() => running.out.includes("ready"));
  running.child.terminal.write("\x03");
  await until(() => running.out.includes(" interrupt"));
  expect(running.out).toContain("1 interrupt");
  await running.child.exited;
});
