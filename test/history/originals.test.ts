import { describe, expect, test } from "bun:test";
import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { noise, runIdIn, shell, start, until, userWithScript } from "../proxy/process.ts";

const RUN = ["run", "--", "./build"];
const step = (n: number) => `[INFO] step ${n} of the long build\n`;
const originalsOf = (user) =>
  readdirSync(join(user.winnowHome, "runs"))
    .filter((name) => /\.(run|part)$/.test(name))
    .sort()
    .map((name) => join(user.winnowHome, "runs", name));

describe("show", () => {
  test("prints the bytes that the closing line names, a range of them, or the lines that match", () => {
    const user = userWithScript(`${noise(100)}; printf '\\033[31mred\\033[0m \\377\\r\\nlast'`);
    const id = runIdIn(user.winnow(RUN).out);
    const raw = Bun.spawnSync(["./build"], { cwd: user.project }).stdout;
    expect(user.winnow(["show", id]).bytes).toEqual(raw);
    expect(user.winnow(["show", "last"]).bytes).toEqual(raw);
    expect(user.winnow(["show", id, "7-8"]).out).toBe(step(7) + step(8));
    expect(user.winnow(["show", id, "9"]).out).toBe(step(9));
    expect(user.winnow(["show", id, "102-"]).out).toBe("last");
    expect(user.winnow(["show", id, "40-60", "--grep", "step \\d5 "]).out).toBe(`45:${step(45)}55:${step(55)}`);
    expect(user.winnow(["show", id, "--grep", "^red .$|^last$"]).out).toMatch(/^101:.*\r\n102:last\n$/);
  });

  test.each([
    [[], "needs a run"],
    [["0badc0de"], 'no saved run "0badc0de"'],
    [["../../etc/passwd"], "no saved run"],
    [["last", "9-3"], "not a range"],
    [["last", "500-600"], "only 20 lines"],
    [["last", "--grep", "("], "--grep"],
  ])("%j is refused with the cause", (args, cause) => {
    const user = userWithScript(noise(20));
    user.winnow(RUN);
    expect(user.winnow(["show", ...args])).toMatchObject({ status: 2, out: "", err: expect.stringContaining(cause) });
  });

  test("has all of 50 MB with the failure at its end", () => {
    const user = userWithScript(
      'yes "[INFO] one more step of the build" | head -n 1500000; echo "error: out of cheese"; exit 1',
    );
    expect(user.winnow(RUN).out).toStartWith("error: out of cheese\n");
    expect(shell(user, "$W show last | cmp - <(./build)")).toEqual({ out: "", err: "", status: 0 });
  });

  test("says which lines are missing past the size limit, and keeps the end under its true numbers", () => {
    const user = userWithScript(noise(100_000));
    user.write(`${user.winnowHome}/config.toml`, "[originals]\nrun_megabytes = 1\n");
    const id = runIdIn(user.winnow(RUN).out);
    const { out } = user.winnow(["show", id]);
    const [notice, from, to] = /\[winnow: lines (\d+)-(\d+) .*\n/.exec(out);
    expect(out).toStartWith(step(1));
    expect(out).toContain(step(Number(from) - 1));
    expect(out.split(notice)[1]).toBe(
      Array.from({ length: 100_000 - Number(to) }, (_, n) => step(Number(to) + 1 + n)).join(""),
    );
    expect(user.winnow(["show", id, "99999"]).out).toBe(step(99_999));
    expect(user.winnow(["show", id, "50000-50001"]).out).toBe(notice);
    expect(statSync(originalsOf(user)[0]).size).toBeLessThan(2 ** 20 + 1000);
  });

  test("opens the first format, and names a later one", () => {
    const user = userWithScript("");
    const trailer = '{"exit":0,"bytes":6,"ringLines":0,"shown":"hello\\n"}';
    const content = `{"version":1,"command":"greet","cwd":"/","head":100,"ring":100}\nhello\n${trailer}00000000${trailer.length}`;
    const file = user.write(`${user.winnowHome}/runs/0mfffffff-0000abc-12ab-363a3020.run`, content);
    expect(user.winnow(["show", "363a3020"])).toMatchObject({ out: "hello\n", err: "" });
    writeFileSync(file, content.replace('"version":1', '"version":2'));
    expect(user.winnow(["show", "last"]).err).toContain("later release");
    writeFileSync(file, "\0\0\0");
    expect(user.winnow(["show", "last"]).err).toContain("damaged");
  });
});

describe("originals", () => {
  test("are owner-only, and statistics hold no argument", () => {
    const user = userWithScript(`${noise(20)}; echo "using $1"`);
    shell(
      user,
      "umask 000; $W run -- ./build hunter2token; $W -c 'KEY=hunter2token ./build --key=hunter2token'; $W gain",
    );
    const history = join(user.winnowHome, "history.jsonl");
    expect([...originalsOf(user), history].map((file) => statSync(file).mode & 0o777)).toEqual([0o600, 0o600, 0o600]);
    expect(statSync(join(user.winnowHome, "runs")).mode & 0o777).toBe(0o700);
    expect(readFileSync(history, "utf8")).not.toContain("hunter2");
  });

  test("expire", () => {
    const user = userWithScript(`${noise(20)}; echo $1`);
    const id = runIdIn(user.winnow([...RUN, "old"]).out);
    const old = new Date(Date.now() - 8 * 86_400_000);
    for (const name of readdirSync(join(user.winnowHome, "runs")))
      utimesSync(join(user.winnowHome, "runs", name), old, old);
    user.winnow([...RUN, "new"]);
    expect(originalsOf(user)).toHaveLength(1);
    expect(user.winnow(["show", id]).err).toContain("expired");
  });

  test("go oldest first once they pass the total size", () => {
    const user = userWithScript(`${noise(12_000)}; echo $1`);
    user.write(`${user.winnowHome}/config.toml`, "[originals]\ntotal_megabytes = 1\n");
    const ids = ["a", "b", "c", "d"].map((word) => runIdIn(user.winnow([...RUN, word]).out));
    expect(ids.map((id) => user.winnow(["show", id, "1"]).status)).toEqual([2, 2, 0, 0]);
  });

  test("and records of 50 runs at once are all kept", () => {
    const user = userWithScript(`${noise(20)}; echo "run $1"`);
    shell(user, "for n in $(seq 50); do $W run -- ./build $n > out$n & done; wait");
    const shown = shell(user, `for n in $(seq 50); do $W show $(grep -oE '[0-9a-f]{8}' out$n) 21; done`).out;
    expect(shown).toBe(Array.from({ length: 50 }, (_, n) => `run ${n + 1}\n`).join(""));
    expect(JSON.parse(user.winnow(["gain", "--json"]).out)).toMatchObject({ totals: { runs: 50 }, damaged: 0 });
  });

  test("survive a kill in the middle of a save, which leaves what it had", async () => {
    const user = userWithScript(`${noise(20)}; echo ready; [ -z "$1" ] || read x`);
    const id = runIdIn(user.winnow(RUN).out);
    const running = start(user, [...RUN, "wait"]);
    await until(() => running.out.includes("ready"));
    running.child.kill("SIGKILL");
    await running.child.stdin.end();
    await running.done;
    expect(user.winnow(["show", "last"])).toMatchObject({
      out: user.winnow(["show", id]).out,
      err: expect.stringContaining("lacks its end"),
    });
    user.winnow(RUN);
    expect(JSON.parse(user.winnow(["gain", "--json"]).out)).toMatchObject({ totals: { runs: 2 }, damaged: 0 });
  });
});

describe("where saving is hard", () => {
  /** Even root cannot make a folder below a file. */
  const forbidden = (user) => join(user.write("file", ""), "below");

  test("a read-only home moves originals to a private temp folder", () => {
    const user = userWithScript(noise(50));
    writeFileSync(join(user.winnowHome, "runs"), "");
    mkdirSync(join(user.winnowHome, "history.jsonl"));
    chmodSync(user.winnowHome, 0o500);
    const { out, err } = user.winnow(RUN);
    chmodSync(user.winnowHome, 0o700);
    expect(err).toBe("");
    expect(user.winnow(["show", runIdIn(out), "50"]).out).toBe(step(50));
    expect(JSON.parse(user.winnow(["gain", "--json"]).out).totals.runs).toBe(1);
    const spare = join(user.env.TMPDIR, readdirSync(user.env.TMPDIR)[0]);
    expect(statSync(spare).mode & 0o777).toBe(0o700);

    rmSync(spare, { recursive: true });
    symlinkSync(user.home, spare);
    expect(user.winnow(RUN).out).toContain(step(25));
    expect(readdirSync(user.home)).toEqual([]);
  });

  test("with nowhere to save, only provable noise goes", () => {
    const user = userWithScript(`${noise(50)}; printf '\\033[1mbold\\033[0m\\n'; exit 3`);
    writeFileSync(join(user.winnowHome, "runs"), "");
    const { out, status } = user.winnow(RUN, { env: { TMPDIR: forbidden(user) } });
    expect(out).toBe(`${Array.from({ length: 50 }, (_, n) => step(n + 1)).join("")}bold\n`);
    expect(status).toBe(3);
  });

  test("with saving turned off, no closing line points at nothing", () => {
    const user = userWithScript(noise(50));
    user.write(`${user.winnowHome}/config.toml`, "[originals]\ndays = 0\n");
    expect(user.winnow(RUN).out).toBe(shell(user, "./build").out);
  });

  test("on a disk that fills up, every line is either saved or shown", () => {
    const user = userWithScript(`${noise(20_000)}; exit 3`);
    const { out, status } = shell(user, "ulimit -f 200; $W run -- ./build");
    expect(status).toBe(3);
    const both = new Set(
      (user.winnow(["show", runIdIn(out) ?? "last"]).out + out).match(/(?<=step )\d+(?= of the long build$)/gm),
    );
    expect(both.size).toBeGreaterThanOrEqual(20_000);
    expect(out).toContain(step(20_000));
  });
});
