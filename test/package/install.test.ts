import { describe, expect, test } from "bun:test";
import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { BUILD_LOG } from "../profiles/project.ts";
import { BINARY, newUser, REPOSITORY, scratchFolder } from "../support/binary.ts";

function run(argv, options) {
  const { exitCode, stdout, stderr } = Bun.spawnSync(argv, options);
  if (exitCode !== 0) throw new Error(`${argv.join(" ")}: exit ${exitCode}\n${stdout}${stderr}`);
  return stdout.toString();
}

test("the binary works alone, and the folder's .env and bunfig.toml and Bun's variables have no effect on it", () => {
  const user = newUser();
  const program = join(user.project, "winnow");
  copyFileSync(BINARY, program);
  user.write(".env", "LEAKED=yes\n");
  user.write("bunfig.toml", 'preload = ["./preload.js"]\n');
  user.write("preload.js", 'require("fs").writeFileSync("preloaded", "")');
  const env = { ...user.env, PATH: "/nowhere", BUN_BE_BUN: "1", BUN_OPTIONS: "--preload ./preload.js" };
  const options = { cwd: user.project, env };
  expect(run([program, "run", "--", "/bin/sh", "-c", 'echo "$LEAKED|$BUN_BE_BUN"'], options)).toBe("|1\n");
  expect(run([program, "filter", "--json", ".env"], options)).toContain('"tokens":{"raw":');
  expect(existsSync(join(user.project, "preloaded"))).toBe(false);
});

describe("the packed tarball, once installed", () => {
  const folder = scratchFolder();
  // The variables that `npm test` sets would point these calls back at the checkout.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(?:config_(?:local_)?prefix|package|lifecycle)/.test(name)),
  );
  const installed = join(folder, "lib/node_modules/winnow");

  test("gives a working program outside the checkout", () => {
    const tarball = run(["npm", "pack", "--silent", "--pack-destination", folder], { cwd: REPOSITORY, env }).trim();
    run(["npm", "install", "--global", "--prefix", folder, "--prefer-offline", `./${tarball}`], { cwd: folder, env });
    expect(run([join(folder, "bin/winnow"), "--version"], { cwd: folder })).toStartWith("winnow ");
  }, 300_000);

  test("runs the library's example under Node", () => {
    const output = run(["node", join(installed, "docs/examples/library.mjs")], { stdin: Buffer.from(BUILD_LOG) });
    expect(output).toEndWith("BUILD OK\n[20 lines left out]\n");
  });

  test("gives the library's types", async () => {
    const example = readFileSync(join(installed, "docs/examples/library.mjs"), "utf8");
    const wrong =
      '// @ts-expect-error\ncreatePlan({ profiles: [{ version: 1, name: "x", rules: [{ id: "a", action: "dorp" }] }] });';
    await Bun.write(
      join(folder, "lib/use.mts"),
      `${/^import .*$/m.exec(example)[0]}\n${wrong}\ntextOf(createEngine(createPlan()).end());\n`,
    );
    const tsc = [
      "node",
      join(REPOSITORY, "node_modules/typescript/bin/tsc"),
      "--noEmit",
      "--strict",
      "--module",
      "nodenext",
    ];
    expect(run([...tsc, "use.mts"], { cwd: join(folder, "lib") })).toBe("");
  });
});
