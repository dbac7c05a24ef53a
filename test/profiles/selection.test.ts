import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { builtInEntries } from "../../src/profiles/built-in.ts";
import { commandsIn, lineOf } from "../../src/profiles/command-line.ts";
import { choose } from "../../src/profiles/selection.ts";
import { newUser } from "../support/binary.ts";

test.each([
  ["cd api && CI=1 MODE='a b' sudo -u app time pytest -v", ["pytest -v"]],
  ["npx -y vitest@3 run", ["vitest run"]],
  ["uv run --with x python3 -W error -m pytest", ["pytest"]],
  ["git -C ../x -c a=b --no-pager status -s", ["git status -s"]],
  ["ssh -p 22 host 'cd x; pytest'", ["pytest"]],
  ['bash -lc "timeout 60 ./node_modules/.bin/jest 2>&1 | tee out | tail -n 50"', ["jest"]],
  ["cargo +nightly test", ["cargo test"]],
  ["make | grep -c warning", ["grep -c warning"]],
  ["cat > notes <<'X'\ngit status\nX\nmake", ["make"]],
  ["make $(cat targets)", ["make $(cat targets)"]],
  ["for f in a b; do cat $f; done", ["cat $f"]],
])("%j is seen as %j", (line, commands) => {
  expect(commandsIn(line)).toEqual(commands);
});

const chosen = (command) => choose(builtInEntries(), { command }).map(({ entry }) => entry.name);

test.each([
  ["cat src/app.py", ["read"]],
  ["pytest && cat notes.txt", ["read"]],
  ["cat job.log src/app.py", ["read"]],
  ["tail -n 500 logs/app.log", []],
  ["python -m pytest", ["pytest"]],
])("%j chooses %j", (line, names) => {
  expect(chosen(line)).toEqual(names);
});

test("any line can be read, and quoted words come back as they were", async () => {
  const noise = fc.string({ unit: fc.constantFrom(..."ab '\"$(){}`|&;<>\\\n#=", "sudo ", "sh -c "), maxLength: 30 });
  const property = fc.property(noise, (text) => {
    expect(commandsIn(text)).toBeArray();
    expect(commandsIn(lineOf(["tool", text, "end"]))).toEqual([`tool ${text} end`]);
  });
  await fc.assert(property, { seed: 20270102, numRuns: 500 });
});

test("which names the profile and the reason", () => {
  const { out } = newUser().winnow(["which", "--", "uv", "run", "pytest", "-q"]);
  expect(out).toMatch(/^pytest \(built-in\)\n {2}because "pytest -q" matches /);
});
