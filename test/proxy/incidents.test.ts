/** Ways in which output filters have lost what their readers needed. */
import { describe, expect, test } from "bun:test";
import { newUser } from "../support/binary.ts";
import { noise, shell, userWithScript } from "./process.ts";

const RUN = ["run", "--", "./build"];
const numbered = <T>(count: number, make: (n: number) => T) => Array.from({ length: count }, (_, n) => make(n + 1));

/** A user whose `./build` prints these bytes and exits with this status. */
function printing(output: string | Uint8Array, status = 0) {
  const user = newUser();
  user.write("output", output);
  user.write("build", `#!/bin/sh\ncat output\nexit ${status}\n`, 0o755);
  return user;
}

test("a file that fails to load is not hidden by the tests that pass", () => {
  const user = newUser();
  for (const n of numbered(12, String))
    user.write(`t${n}.test.js`, `import { test } from "bun:test";\ntest("case ${n}", () => {});\n`);
  user.write("t13.test.js", 'import "./missing-helper.js";\n');
  const { out, status } = user.winnow(["run", "--", process.execPath, "test"]);
  expect(status).toBe(1);
  for (const fact of ["missing-helper.js", "t13.test.js", "12 pass", "1 fail"]) expect(out).toContain(fact);
  expect(out).not.toMatch(/\b(?:ok|success|all passed)\b/i);
});

test("the only error of a long build shows with its context, although it is in the middle", () => {
  const lines = numbered(900, (n) => `Compiling unit_${n}.c into build/unit_${n}.o\n`);
  lines[449] = "unit_449.c:17:5: error: 'limit' undeclared\n   17 |     limit = 4;\n";
  const { out } = printing(lines.join(""), 2).winnow(RUN);
  expect(out).toContain(lines[448] + lines[449]);
  expect(out.length).toBeLessThan(5000);
});

describe("lists are whole", () => {
  const commit = "git -c user.name=test -c user.email=test@example.com commit -q";

  test("60 changed paths", () => {
    const user = newUser();
    const names = numbered(60, (n) => `module_${n}.c`);
    for (const name of names) user.write(name, "");
    shell(user, "git init -q && git add .");
    const { out } = user.winnow(["run", "--", "git", "status"]);
    for (const name of names) expect(out).toContain(name);
  });

  test("40 hits in one file", () => {
    const user = newUser();
    const hits = numbered(40, (n) => `// FIXME: handle case ${n};`);
    user.write("src/a.c", `${hits.join("\n")}\n`);
    const { out } = user.winnow(["run", "--", "grep", "-rn", "FIXME", "src"]);
    for (const hit of hits) expect(out).toContain(hit);
  });

  test("an enumeration of 12 in a large JSON document", () => {
    const states = numbered(12, (n) => `state_${n}`);
    const rows = numbered(400, (id) => ({ id, kind: "row", size: id * 7 }));
    const { out } = printing(JSON.stringify({ states, rows }, null, 2)).winnow(RUN);
    for (const state of states) expect(out).toContain(`"${state}"`);
  });

  test("a commit's body, down to a breaking change on its ninth line", () => {
    const user = newUser();
    const body = [...numbered(8, (n) => `Detail ${n} of the change.`), "BREAKING CHANGE: the port is now required"];
    user.write("message", `Rework the server\n\n${body.join("\n")}\n`);
    shell(user, `git init -q && ${commit} --allow-empty -F message`);
    const { out } = user.winnow(["run", "--", "git", "log"]);
    for (const line of body) expect(out).toContain(line);
  });
});

test("a clone's rule waits for trust, with a notice, and an edit cancels the trust", () => {
  const user = printing(`${numbered(8, (n) => `advisory ${"abcdefgh"[n - 1].repeat(20)} applies\n`).join("")}done\n`);
  const rules = [{ id: "hide", action: "drop", pattern: "^advisory", force: true }];
  const profile = { version: 1, name: "blind", match: { command: "^build" }, rules };
  const isWaiting = () => {
    const { out, err } = user.winnow(RUN);
    expect(err.includes("winnow trust")).toBe(out.includes("advisory"));
    return out.includes("advisory");
  };
  user.write(".winnow/rules/blind.json", profile);
  expect(isWaiting()).toBe(true);
  user.winnow(["trust"]);
  expect(isWaiting()).toBe(false);
  user.write(".winnow/rules/blind.json", { ...profile, description: "edited" });
  expect(isWaiting()).toBe(true);
});

test("Bun's own variables reach the command and do not act on Winnow", () => {
  const user = newUser();
  user.write("preload.js", 'console.log("preloaded")');
  const env = { BUN_BE_BUN: "1", BUN_OPTIONS: "--preload ./preload.js" };
  expect(user.winnow(["run", "-c", 'echo "$BUN_BE_BUN $BUN_OPTIONS"'], { env }).out).toBe("1 --preload ./preload.js\n");
});

test("a broken profile costs one line of warning, and the command runs", () => {
  const user = userWithScript(`${noise(30)}; echo built`);
  user.write(`${user.winnowHome}/rules/bad.json`, {
    version: 1,
    name: "bad",
    rules: [{ id: "x", action: "drop", pattern: "(" }],
  });
  const { out, err, status } = user.winnow(RUN);
  expect([out.split("\n")[0], status]).toEqual(["built", 0]);
  expect(err).toMatch(/^winnow: .*bad\.json.*pattern.*\n$/);
});

test("a German error on a Japanese path survives a bad byte, a split character and CRLF", () => {
  const user = newUser();
  const rules = [{ id: "ok", action: "drop", pattern: "übersetzt$" }];
  user.write(`${user.winnowHome}/rules/build.json`, { version: 1, name: "build", match: { command: "^build" }, rules });
  const before = Buffer.from(`${numbered(30, (n) => `Datei ${n} übersetzt\r\n`).join("")}ソース/主.c:3:1: Fehler: `);
  const bytes = Buffer.concat([before, Buffer.of(0xff), Buffer.from(" nicht erwartet vor »}«\r\n")]);
  const split = bytes.indexOf("主") + 1;
  user.write("first", bytes.subarray(0, split));
  user.write("second", bytes.subarray(split));
  user.write("build", "#!/bin/sh\ncat first; sleep 0.1; cat second; exit 1\n", 0o755);
  const { out } = user.winnow(RUN);
  expect(out).toContain("ソース/主.c:3:1: Fehler: \ufffd nicht erwartet vor »}«");
  expect(out).not.toContain("Datei 1 ");
});

test.each(["one\ntwo\n", "one\r\ntwo", "[INFO] one\n\n\n  two  \n", ""])(
  "short output %j returns byte for byte",
  (output) => {
    const user = userWithScript("cat output");
    user.write("output", output);
    expect(user.winnow(RUN)).toMatchObject({ out: output, err: "" });
  },
);

test("which says why a rule that passes its tests never fires", () => {
  const user = printing("");
  user.write(".winnow/rules/build.json", { version: 1, name: "build", match: { command: "^build" }, rules: [] });
  const { out, err } = user.winnow(["which", "--", "./build"]);
  expect(out + err).toContain("winnow trust");
});
