import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Driver, NARROW } from "./driver.ts";
import { INFO, openRelease, PREFIX, RELEASE, readJson, releaseUser, UPLOADS } from "./scenes.ts";

/** The release profile with three samples whose output is accepted. */
function userWithSamples(spec = {}) {
  const user = releaseUser([INFO]);
  for (const name of ["one", "three", "two"]) {
    user.write(`.winnow/samples/${name}.raw`, `${RELEASE.join("\n")}\n${name}\n`);
    user.write(`.winnow/samples/${name}.json`, { version: 1, command: "./release.sh", ...(name === "two" && spec) });
  }
  expect(user.winnow(["test", "--update"]).status).toBe(0);
  return user;
}

test("pins count in the header, break under a rule, and are saved with the sample", async () => {
  const user = releaseUser([INFO]);
  await using bench = await openRelease(user, { size: NARROW });
  bench.type(":2\r-:34\r+");
  await bench.see("0/1 pins lost");
  expect(bench.cursorRow).toContain("34●");
  await bench.press("r", "enter");
  await bench.see("1/1 pins lost");
  await bench.press("z", "s", "enter");
  await bench.see("✓ 1 sample");
  const spec = readJson(user.winnowHome, "samples/release/output.json");
  expect([spec.mustStay, spec.mustGo]).toEqual([[RELEASE[33]], [RELEASE[1]]]);
  bench.type("G+s");
  await bench.see("0/2 pins lost");
  expect(readJson(user.winnowHome, "samples/release/output.json").mustStay).toEqual([RELEASE[33], RELEASE.at(-1)]);
  expect(user.winnow(["test"]).status).toBe(0);
});

test("each edit reruns the samples, and a failure opens at its line", async () => {
  await using bench = new Driver(userWithSamples({ mustStay: ["dist/haven-bravo.tar"] }), []);
  await bench.see("✓ 3 samples");
  bench.type("a^Uploading\r");
  await bench.see("✗ 3 samples failing");
  await bench.press("t", "j", "j");
  await bench.see("line 50 must stay (release/uploading): dist/haven-bravo.tar");
  await bench.press("enter");
  await bench.see(() => /50●− Uploading artifact dist\/haven-bravo/.test(bench.cursorRow));
});

test("changed output is accepted, rejected or skipped, diff by diff", async () => {
  const user = userWithSamples();
  await using bench = new Driver(user, [], { size: NARROW });
  await bench.see("✓ 3 samples");
  bench.type(`a${UPLOADS.pattern}\rs`);
  await bench.see("✗ 3 samples failing");
  await bench.press("t", "r");
  await bench.see(/one +2 more after this[\s\S]*-Uploading artifact dist\/alpha-alpha/);
  await bench.press("a", "r", "s");
  await bench.see("✗ 2 samples failing");
  await bench.press("r");
  await bench.see(/two +0 more after this/);
  await bench.press("A");
  await bench.see("✗ 1 sample failing");
  const { status, out } = user.winnow(["test"]);
  expect([status, out.includes("three"), out.includes("-Uploading artifact dist/alpha-alpha")]).toEqual([
    1,
    true,
    true,
  ]);
});

test("the samples screen names rules that no sample exercises", async () => {
  await using bench = new Driver(userWithSamples(), []);
  await bench.see("✓ 3 samples");
  bench.type("a^never seen\rt");
  await bench.see("No sample exercises never-seen");
});

test("saving a sample redacts secrets and the home path, pins included, and shows what it replaces", async () => {
  const user = releaseUser();
  const secret = "s3cr3t-value-1234";
  user.write("out.txt", `logging in with ${secret}\nreading ${user.home}/notes\n`);
  await using bench = await openRelease(user, { env: { DEPLOY_TOKEN: secret } });
  await bench.press("+", "s");
  await bench.see("value of DEPLOY_TOKEN → [redacted] (1), home folder → ~ (1)");
  await bench.press("enter");
  await bench.see("Saved .winnow/samples/release/output.json");
  const saved = ["json", "raw"].map((ending) =>
    readFileSync(join(user.project, `.winnow/samples/release/output.${ending}`), "utf8"),
  );
  expect(saved[1]).toBe("logging in with [redacted]\nreading ~/notes\n");
  expect(saved[0]).not.toContain(secret);
  expect(user.winnow(["test"]).status).toBe(0);
});

test("a save never replaces another profile or sample", async () => {
  const user = releaseUser();
  user.write(".winnow/samples/taken.json", { version: 1, command: "other" });
  user.write(".winnow/samples/taken.raw", "other\n");
  await using bench = await openRelease(user);
  bench.type("a^Uploading\rsstacks\r");
  await bench.see("a profile named stacks exists");
  bench.type("\x15mine\t\t\ttaken\r");
  await bench.see("a sample named taken exists");
  bench.type("\x15../out\r");
  await bench.see("cannot name a sample");
});

test("saving accepts the output of a captured sample, so that it tests the new rules", async () => {
  const user = releaseUser();
  user.winnow(["capture", "nightly/one", "--", "./release.sh"]);
  await using bench = new Driver(user, ["open", "nightly/one"]);
  await bench.counted();
  bench.type("a^Uploading\rs\r");
  await bench.see("Saved .winnow/rules/release.json and .winnow/samples/nightly/one.json");
  expect(readJson(user.project, ".winnow/samples/nightly/one.json").accepted).not.toContain(RELEASE[33]);
  expect(user.winnow(["test"]).status).toBe(0);
});

test("a script in the home folder gets a profile that names no home, and a sample that tests it", async () => {
  const user = releaseUser();
  const script = user.write(join(user.home, "bin/ship.sh"), "cat out.txt\n");
  await using bench = new Driver(user, ["open", "--", "sh", script]);
  await bench.see("exit 0");
  bench.type("a^Uploading\rs\r");
  await bench.see("✓ 1 sample");
  expect(readFileSync(join(user.project, ".winnow/rules/ship.json"), "utf8")).not.toContain(user.home);
  expect(user.winnow(["run", "--", "sh", script]).out).not.toContain("Uploading");
});

test("a failure of the sample that is already open shows its verdicts and counts again", async () => {
  await using bench = new Driver(userWithSamples({ mustStay: ["dist/haven-bravo.tar"] }), ["open", "two"]);
  await bench.see("✓ 3 samples");
  bench.type("a^Uploading\r");
  await bench.see("✗ 3 samples failing");
  await bench.press("t", "j", "j");
  await bench.see("line 50 must stay");
  await bench.press("enter");
  await bench.see(() => /50●− Uploading/.test(bench.cursorRow) && bench.tokens.raw > 0);
});

test("pinning a rewritten line pins what is shown of it", async () => {
  const user = releaseUser([INFO, PREFIX]);
  await using bench = await openRelease(user, { size: NARROW });
  bench.type(":53\r+");
  await bench.see("0/1 pins lost");
  await bench.press("s", "enter");
  await bench.see("✓ 1 sample");
  expect(readJson(user.winnowHome, "samples/release/output.json").mustStay).toEqual(["manifest.txt for beta"]);
});
