import { expect, test } from "bun:test";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { newUser } from "../support/binary.ts";
import { Driver, NARROW } from "./driver.ts";
import { INFO, openRelease, readJson, releaseUser } from "./scenes.ts";

function expectRestored({ xterm }) {
  const { mouseTrackingMode, bracketedPasteMode, wraparoundMode } = xterm.modes;
  expect([xterm.buffer.active.type, mouseTrackingMode, bracketedPasteMode, wraparoundMode]).toEqual([
    "normal",
    "none",
    false,
    true,
  ]);
}

test("output streams in, Ctrl+C stops only the command, and R runs it again", async () => {
  const user = newUser();
  await using bench = new Driver(
    user,
    ["open", "--", "sh", "-c", "echo x >> runs; echo run $(wc -l < runs); sleep 60"],
    { size: NARROW },
  );
  await bench.see(/running[\s\S]*run 1/);
  await bench.press("ctrl+c");
  await bench.see("exit 130");
  await bench.press("R");
  await bench.see(/running[\s\S]*run 2/);
  await bench.press("ctrl+c");
  await bench.see("exit 130");
  await bench.press("ctrl+c");
  expect(await bench.exited()).toBe(0);
});

test("a command that ignores the interrupt is killed by the second", async () => {
  await using bench = new Driver(newUser(), ["open", "--", "sh", "-c", "trap '' INT; echo ready; sleep 60"]);
  await bench.see(/1 . ready/);
  await bench.press("ctrl+c", "ctrl+c");
  await bench.see("exit 137");
});

test("commands run one after another, on a pipe or a pseudo-terminal, and earlier outputs stay at hand", async () => {
  await using bench = await openRelease(releaseUser());
  const probe = "if test -t 1; then read name; echo terminal $name; else echo a pipe; fi";
  bench.type(`!${probe}\r`);
  await bench.see(/exit 0[\s\S]*1 · a pipe/);
  bench.type(`!${probe}\t \r`);
  await bench.see("running · pty");
  bench.type("iAda\r");
  await bench.see(/exit 0 · pty[\s\S]*terminal Ada/);
  bench.type("o/out.txt\r\r");
  await bench.see("release tool 4 starting");
  await bench.see("─ Raw");
});

test("a program that does not exist is reported", async () => {
  await using bench = new Driver(newUser(), ["open", "--", "no-such-program"]);
  await bench.see("no-such-program: command not found");
});

test("a proxy run is browsed and becomes a sample; its command is offered, never just run", async () => {
  const user = releaseUser([INFO]);
  user.winnow(["run", "--", "./release.sh"]);
  await using bench = new Driver(user, []);
  await bench.see("─ Raw");
  await bench.press("o");
  await bench.see(/▌run +\.\/release\.sh +exit 3/);
  await bench.press("enter", "R");
  await bench.see(/command +\.\/release\.sh/);
  await bench.press("esc", "s", "enter");
  await bench.see("Saved");
  expect(readJson(user.winnowHome, "samples/release/failing.json")).toMatchObject({ command: "./release.sh", exit: 3 });
});

test("piped input is shown while keys come from the terminal", async () => {
  await using bench = new Driver(releaseUser([INFO]), [], {
    shell: "./release.sh | $WINNOW open - --command ./release.sh",
  });
  await bench.see(/■ info +30/);
  await bench.gone("running");
  await bench.press("g", "j");
  await bench.see("Line 2 dropped");
  await bench.press("q");
  expect(await bench.exited()).toBe(0);
  expectRestored(bench);
});

test("without a terminal, or with a wrong name, there is a clear message", async () => {
  const { status, err, out } = newUser().winnow([]);
  expect([status, out]).toEqual([2, ""]);
  expect(err).toContain("the workbench needs a terminal");
  await using bench = new Driver(newUser(), ["open", "nothing.log"]);
  expect(await bench.exited()).toBe(2);
  expect(bench.screen).toContain('no file, sample or saved run is named "nothing.log"');
});

test.each([
  ["quitting", (bench) => bench.press("enter", "q", "q"), 0],
  ["SIGTERM", (bench) => bench.child.kill("SIGTERM"), 143],
  ["SIGHUP", (bench) => bench.child.kill("SIGHUP"), 129],
])("%s restores the terminal and loses no unsaved rule", async (_, end, status) => {
  const user = releaseUser();
  await using first = await openRelease(user);
  first.type("a^Uploading");
  await first.see("20 lines");
  await end(first);
  expect(await first.exited()).toBe(status);
  expectRestored(first);
  expect(first.screen).toContain("unsaved work is kept");
  await using second = await openRelease(user);
  await second.see(/■ uploading +20/);
  expect(second.screen).toContain("Restored unsaved work on release");
  await second.press("q", "d");
  await second.exited();
  await using third = await openRelease(user);
  expect(third.screen).not.toContain("uploading ");
});

test("even SIGKILL loses no rule", async () => {
  const user = releaseUser();
  await using first = await openRelease(user);
  first.type("a^Uploading\r");
  await first.see("Added");
  const kept = () => readdirSync(user.winnowHome, { recursive: true }).some((name) => /drafts.*\d\.json$/.test(name));
  while (!kept()) await Bun.sleep(50);
  first.child.kill("SIGKILL");
  await first.exited();
  await using second = await openRelease(user);
  await second.see(/■ uploading +20/);
});

test("a crash restores the terminal and loses no unsaved rule", async () => {
  const user = releaseUser();
  const preload = user.write("crash.ts", 'process.on("SIGUSR2", () => { throw new Error("boom"); });');
  const main = join(import.meta.dir, "../../src/main.ts");
  const shell = `exec ${process.execPath} --preload ${preload} ${main} open out.txt --command ./release.sh`;
  await using bench = await openRelease(user, { shell });
  bench.type("a^Uploading\r");
  await bench.see("Added");
  bench.child.kill("SIGUSR2");
  expect(await bench.exited()).toBe(1);
  expectRestored(bench);
  expect(bench.screen).toMatch(/the workbench failed: Error: boom[\s\S]*unsaved work is kept/);
});

test("Ctrl+Z gives the shell its terminal back, and fg the workbench", async () => {
  const shell = "set -m; $WINNOW open out.txt; echo in the shell; read line; fg";
  await using bench = await openRelease(releaseUser(), { shell });
  await bench.press("ctrl+z");
  await bench.see("in the shell");
  expectRestored(bench);
  await bench.press("enter");
  await bench.see("─ Raw");
  await bench.press("j");
  await bench.see("Line 2");
  await bench.press("q");
  expect(await bench.exited()).toBe(0);
});
