/**
 * `bun test/bench/code/accuracy.ts [rxjs|python|go|callers]...` measures what outlines keep and remove, and what
 * `callers` finds. It needs `python3` and `go` on PATH, and in the folder `BENCH_PACKAGES`:
 * `npm install rxjs typescript@5 repomix`.
 */
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadCounter } from "../../../src/tokens/counter.ts";
import { newUser } from "../../support/binary.ts";
import { CORPUS_NAMES, corpus, packageFolder, spread } from "./corpora.ts";
import { compilerCalls, DECLARATIONS, type Declaration } from "./oracles.ts";

const count = await loadCounter();
const share = (part: number, whole: number) => `${((100 * part) / whole).toFixed(1)}%`;

function winnowOutlines(user, files: string[]) {
  const outlines = new Map<string, string>();
  for (let at = 0; at < files.length; at += 500) {
    const parts = user.winnow(["outline", files[0], ...files.slice(at, at + 500)]).out.split(/^==> (.*) <==\n/m);
    for (let n = 1; n < parts.length; n += 2) outlines.set(parts[n], parts[n + 1]);
  }
  return outlines;
}

function repomixOutlines(user, extra: string[]) {
  const script = join(packageFolder("repomix"), "bin/repomix.cjs");
  const output = join(user.home, "repomix.json");
  const flags = [
    "--compress",
    "--style",
    "json",
    "--no-security-check",
    "--no-default-patterns",
    "--no-gitignore",
    "--quiet",
  ];
  Bun.spawnSync(["node", script, ...flags, ...extra, "-o", output], {
    cwd: user.project,
    env: user.env,
    stderr: "inherit",
  });
  return new Map<string, string>(Object.entries(JSON.parse(readFileSync(output, "utf8")).files));
}

/** A declaration is kept if its line is, up to the first bracket or value after its name, whatever the spacing. */
function report(
  label: string,
  outlines: Map<string, string>,
  sources: Map<string, string>,
  declarations: Declaration[],
) {
  const squeeze = (text = "") => text.replace(/\s+/g, "");
  const lost = [...Map.groupBy(declarations, ([file]) => file)].flatMap(([file, declared]) => {
    const [lines, outline] = [sources.get(file).split("\n"), squeeze(outlines.get(file))];
    return declared.filter(([, line, name]) => {
      const text = lines[line - 1].replace(/\/\*.*?\*\//g, "");
      const end = text.indexOf(name) + name.length;
      return !outline.includes(
        squeeze(text.slice(0, end + text.slice(end).search(/[{=#]|\/[/*]|(?<=\)|^):|: \.\.\.|$/))),
      );
    });
  });
  const total = (texts: Iterable<string>) => [...texts].reduce((sum, text) => sum + count(text), 0);
  const [before, after] = [total(sources.values()), total(outlines.values())];
  console.log(
    `  ${label.padEnd(37)} removes ${share(before - after, before)} of ${before} tokens, keeps ${declarations.length - lost.length} of ${declarations.length} declarations (${share(declarations.length - lost.length, declarations.length)})`,
  );
  return lost;
}

function measureOutlines(name: string) {
  const { root, files } = corpus(name) ?? {};
  if (!root) return console.log(`${name}: not installed`);
  const user = newUser();
  for (const file of files) cpSync(join(root, file), join(user.project, file));
  const sources = new Map(files.map((file) => [file, readFileSync(join(root, file), "utf8")]));
  const declarations = DECLARATIONS[name](root, files);
  console.log(`${name}: ${files.length} files`);
  for (const lost of report("winnow outline", winnowOutlines(user, files), sources, declarations).slice(0, 20))
    console.log(`    lost: ${lost.join(" ")}`);
  for (const extra of packageFolder("repomix") ? [[], ["--remove-comments"]] : []) {
    report(["repomix --compress", ...extra].join(" "), repomixOutlines(user, extra), sources, declarations);
  }
}

function measureCallers() {
  const { root, files } = corpus("rxjs") ?? {};
  if (!root) return console.log("callers: rxjs is not installed");
  const user = newUser();
  cpSync(join(root, "src"), join(user.project, "src"), { recursive: true });
  const results = compilerCalls(root, files).map(({ name, file, calls }) => {
    const uses = JSON.parse(user.winnow(["callers", "--json", `${file}:${name}`]).out).uses.filter(
      ({ kind }) => kind === "call",
    );
    const places = (some) => new Set<string>(some.map((use) => `${use.file}:${use.line}`));
    return { name, calls, listed: places(uses), certain: places(uses.filter((use) => !use.uncertain)) };
  });
  for (const [label, some] of [
    ["50 sampled", spread(results, 50)],
    [`all ${results.length} called`, results],
  ]) {
    const sum = (size) => some.reduce((total, result) => total + size(result).size, 0);
    const [expected, found] = [sum(({ calls }) => calls), sum(({ calls, listed }) => calls.intersection(listed))];
    const [certain, right] = [
      sum((result) => result.certain),
      sum(({ calls, certain }) => calls.intersection(certain)),
    ];
    console.log(
      `callers, ${label} functions: ${found} of the compiler's ${expected} calls (${share(found, expected)}); ${right} of the ${certain} listed as certain are the compiler's; ${sum(({ listed }) => listed) - certain} listed as uncertain`,
    );
  }
  for (const { name, calls, listed, certain } of results) {
    for (const place of calls.difference(listed)) console.log(`    missed: ${name} at ${place}`);
    for (const place of certain.difference(calls)) console.log(`    not the compiler's: ${name} at ${place}`);
  }
}

const asked = process.argv.slice(2);
for (const name of asked.length > 0 ? asked : [...CORPUS_NAMES, "callers"]) {
  if (name === "callers") measureCallers();
  else measureOutlines(name);
}
