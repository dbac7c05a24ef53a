import { describe, expect, test } from "bun:test";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { BINARY, newUser } from "../support/binary.ts";
import { noise, shell, userWithScript } from "./process.ts";

describe("the status", () => {
  test("is the command's, so nothing ships after a failure", () => {
    const user = userWithScript(`${noise(50)}; exit 3`);
    expect(shell(user, "$W run -- ./build && touch shipped").status).toBe(3);
    expect(user.winnow(["-c", "./build && touch shipped"]).status).toBe(3);
    expect(existsSync(join(user.project, "shipped"))).toBe(false);
  });

  test.each([[[]], [["--pty"]]])("is 127 for a missing program and 126 for one that cannot run %j", (options) => {
    const user = newUser();
    user.write("plain", "echo no\n", 0o644);
    const missing = user.winnow(["run", ...options, "--", "no-such-program"]);
    expect([missing.status, missing.err]).toEqual([127, "winnow: no-such-program: command not found\n"]);
    expect(user.winnow(["run", ...options, "--", "./plain"]).status).toBe(126);
    expect(user.winnow(["run", ...options, "--", user.project]).status).toBe(126);
  });

  test.each(["SIGTERM", "SIGKILL", "SIGSEGV", "SIGABRT", "SIGPIPE"])(
    "is death by %s if the command died of it",
    (signal) => {
      const user = newUser();
      const script = `ulimit -c 0; echo before; kill -${signal.slice(3)} $$`;
      const run = Bun.spawnSync([BINARY, "run", "--", "sh", "-c", script], { cwd: user.project, env: user.env });
      expect([run.signalCode, run.stdout.toString(), run.stderr.toString()]).toEqual([signal, "before\n", ""]);
    },
  );
});

describe("the command", () => {
  test("gets its arguments as they were given", () => {
    const args = ["a b", "", "--help", "-c", "$HOME", "*", "日本語", "--", "--version"];
    expect(newUser().winnow(["run", "--", "printf", "<%s>", ...args]).out).toBe(args.map((arg) => `<${arg}>`).join(""));
  });

  test("gets arguments and variables that are not UTF-8", () => {
    const user = userWithScript(`printf '%s|%s|%s' "$1" "$2" "$V" > got`);
    shell(user, String.raw`V=$'v\xfe' $W run -- ./build $'caf\xe9 %s\n' "it's"`);
    expect(readFileSync(join(user.project, "got"), "latin1")).toBe("caf\xe9 %s\n|it's|v\xfe");
  });

  test("gets the same environment, whatever .env and bunfig.toml the folder holds", () => {
    const user = newUser();
    user.write(".env", "LEAKED=1\n");
    user.write("bunfig.toml", 'preload = ["./preload.js"]\n');
    user.write("preload.js", 'require("fs").writeFileSync("preloaded", "")');
    const env = { EMPTY: "", MULTI: "a\nb", TZ: "Asia/Tokyo", NODE_ENV: "test", "odd.name": "x" };
    const direct = Bun.spawnSync(["env", "-0"], { env: { ...user.env, ...env } }).stdout.toString();
    user.winnow(["run", "--", "env", "-0"], { env });
    expect(user.winnow(["show", "last"]).out.split("\0").sort()).toEqual(direct.split("\0").sort());
    expect(existsSync(join(user.project, "preloaded"))).toBe(false);
  });

  test("runs once, in its folder, with its variables and its here-document", () => {
    const user = newUser();
    user.write("api/load", '#!/bin/sh\necho "$(basename "$PWD") $MODE" >> ../runs; cat >> ../runs\n', 0o755);
    expect(user.winnow(["run", "-c", "cd api && MODE='a b' ./load <<'X'\ngit status $HOME\nX"]).status).toBe(0);
    expect(readFileSync(join(user.project, "runs"), "utf8")).toBe("api a b\ngit status $HOME\n");
  });

  test("reads Winnow's input, and leaves what it does not read", () => {
    expect(shell(newUser(), `printf 'one\\ntwo\\n' | { $W run -- sh -c 'read x; echo "got $x"'; cat; }`).out).toBe(
      "got one\ntwo\n",
    );
  });

  test("inherits further descriptors, and none of Winnow's", () => {
    const user = newUser();
    expect(shell(user, "$W run -- cat <(echo one) <(echo two)").out).toBe("one\ntwo\n");
    expect(shell(user, "$W run -- sh -c 'echo log >&7' 7> log; cat log").out).toBe("log\n");
    expect(shell(user, "$W run -- ls /dev/fd/").out).toBe(shell(user, "ls /dev/fd/").out);
  });

  test("may write to /dev/stderr and be a script without a #! line", () => {
    const user = newUser();
    user.write("old", "echo one > /dev/stderr; echo two > /dev/stdout\n", 0o755);
    expect(user.winnow(["run", "--", "./old"])).toMatchObject({ out: "one\ntwo\n", status: 0 });
  });

  test("works from a path with spaces and another script", () => {
    const user = newUser();
    const program = user.write("my tools/ビルド it", '#!/bin/sh\necho "$1"\n', 0o755);
    const env = { WINNOW_HOME: join(user.home, "my データ") };
    expect(user.winnow(["run", "--", program, "a b"], { env }).out).toBe("a b\n");
    expect(user.winnow(["show", "last"], { env }).out).toBe("a b\n");
  });
});

describe("a shell line", () => {
  test("gives pipes, files and variables the bytes they would get without Winnow", () => {
    const user = userWithScript(noise(120));
    const line =
      "for d in a b; do ./build; done | wc -l; ./build | sort > sorted; ./build > out; n=$(./build); echo ${#n}";
    const direct = shell(user, line).out;
    const files = () => ["out", "sorted"].map((name) => readFileSync(join(user.project, name), "utf8"));
    const before = files();
    expect(direct).toContain("240");
    for (const form of [["run", "-c"], ["-c"], ["-lc"], ["-c", "-l"]]) {
      expect(user.winnow([...form, line]).out).toBe(direct);
      expect(files()).toEqual(before);
    }
  });

  test("has its final output filtered", () => {
    const { out } = userWithScript(`${noise(120)}; echo built`).winnow(["-c", "cd . && ./build 2>&1"]);
    expect(out).toStartWith("built\n");
  });

  test("takes $0 and arguments as a shell does, and Winnow's options after the line", () => {
    const user = newUser();
    expect(user.winnow(["-c", 'echo "$0:$1"', "name", "-x"]).out).toBe("name:-x\n");
    expect(user.winnow(["run", "-c", "test -t 1", "--pty"]).status).toBe(0);
  });

  test("that does not parse still goes to the shell", () => {
    const { out, status } = newUser().winnow(["-c", "echo first\nif then ((("]);
    expect([out.split("\n")[0], status]).toEqual(["first", 2]);
  });

  test("shows children the real shell where SHELL is Winnow", () => {
    const user = userWithScript(noise(120));
    const { out } = user.winnow(["-c", 'basename "$SHELL"; "$SHELL" -c ./build | wc -l'], { env: { SHELL: BINARY } });
    expect(out.split(/\s+/).filter(Boolean)).toEqual(["bash", "120"]);
  });

  test("that calls winnow show is not filtered again", () => {
    const user = userWithScript(noise(400));
    user.winnow(["run", "--", "./build"]);
    expect(user.winnow(["-c", `${BINARY} show last | tail -n 400`]).out).toBe(shell(user, "./build").out);
  });
});

test("standard error that goes to a file of its own is left alone", () => {
  const user = userWithScript(`echo out; ${noise(30)} >&2`);
  expect(shell(user, "$W run -- ./build 2> errors").out).toBe("out\n");
  expect(readFileSync(join(user.project, "errors"), "utf8").split("\n")).toHaveLength(31);
});

test.each([
  ["WINNOW=off", { WINNOW: "off" }],
  ["never_filter", {}],
])("%s passes both streams on and writes nothing", (_, env) => {
  const user = userWithScript(`${noise(50)}; echo warning >&2; exit 4`);
  user.write(`${user.winnowHome}/config.toml`, "WINNOW" in env ? "" : 'never_filter = ["^build"]\n');
  expect(user.winnow(["run", "--", "./build"], { env })).toMatchObject(shell(user, "./build"));
  expect(user.winnow(["run", "--pty", "--", "./build"], { env }).out).toContain("step 25 ");
  expect(readdirSync(user.winnowHome).sort()).toEqual(["config.toml", "rules"]);
  expect(readdirSync(user.env.TMPDIR)).toEqual([]);
});

test("errors still show when standard output is thrown away", () => {
  expect(shell(userWithScript("echo out; echo problem >&2"), "$W run -- ./build > /dev/null").err).toBe("problem\n");
});
