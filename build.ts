/**
 * bun build.ts             dist/winnow, compiled ahead of time for this machine, and dist/library
 * bun build.ts --quick     dist/winnow as bytecode, which builds in a second and runs slower
 * bun build.ts --release   dist/release: an archive for each platform, and their checksums
 */
import {
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { $ } from "bun";
import { name, version } from "./package.json";

/** Each platform's name in releases, and the npm package that holds its Bun runtime. */
const PLATFORMS = {
  "linux-x64": "bun-linux-x64",
  "linux-arm64": "bun-linux-aarch64",
  "darwin-x64": "bun-darwin-x64",
  "darwin-arm64": "bun-darwin-aarch64",
  "windows-x64": "bun-windows-x64",
} as const;
/** Parts of Bun that Winnow never calls, though its libraries' dynamic code keeps the compiler from proving that. */
const UNUSED = `lint fmt check install aot repl create upgrade bundler test inspector profiler image archive sql redis s3
  html-rewriter shell webview serve http2 http3 websocket udp password temporal fs-router cron secrets markdown`;
const TRIM = { locales: ["en"], remove: UNUSED.split(/\s+/) as Bun.Build.TrimFeature[] };
const AHEAD_OF_TIME = { aot: true, trim: TRIM, functionSource: false };
const HOST = `${process.platform.replace("win32", "windows")}-${process.arch}`;
const CACHE = "node_modules/.cache/winnow";

const filesIn = (pattern: string): string[] => [...new Bun.Glob(pattern).scanSync()].sort();

/**
 * A value as code. A function stands for its result and a Map for its `get`, so neither costs anything at start-up,
 * and a regular expression becomes a literal, which is compiled ahead of time.
 */
function codeOf(value: unknown): string {
  if (value instanceof RegExp) return String(value);
  if (typeof value === "function") return `() => (${codeOf(value())})`;
  if (value instanceof Map) {
    const cases = [...value].map(([key, entry]) => `case ${codeOf(key)}: return ${codeOf(entry)};`);
    return `{ get(key: unknown) { switch (key) {\n${cases.join("\n")}\n} } }`;
  }
  if (Array.isArray(value)) return `[${value.map(codeOf)}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "undefined";
  return `{${Object.entries(value).map(([key, field]) => `${JSON.stringify(key)}: ${codeOf(field)}`)}}`;
}

/** Puts the value of each `*.embedded.ts` module in the place of its code. */
const embedding: Bun.BunPlugin = {
  name: "embedding",
  setup(build): void {
    build.onLoad({ filter: /\.embedded\.ts$/ }, async ({ path }) => ({
      loader: "ts",
      contents: `export default ${codeOf((await import(path)).default)} as any;`,
    }));
  },
};

/** Where a user has `DEV=true` set, Ink would look for React's developer tools on the network. */
const withoutDevtools: Bun.BunPlugin = {
  name: "without-devtools",
  setup(build): void {
    build.onLoad({ filter: /[/\\]ink[/\\]build[/\\]devtools\.js$/ }, () => ({ loader: "js", contents: "" }));
  },
};

/**
 * A copy of a Bun runtime that ignores BUN_OPTIONS and BUN_BE_BUN. It reads them before any of our code runs, and they
 * are meant for the user's own Bun, which may be the very command that Winnow wraps.
 */
async function deafened(runtime: string, copy: string): Promise<string> {
  const bytes = Buffer.from(await Bun.file(runtime).arrayBuffer());
  for (const variable of ["BUN_OPTIONS", "BUN_BE_BUN"]) {
    for (let at = bytes.indexOf(variable); at >= 0; at = bytes.indexOf(variable, at)) bytes.write("WNW", at);
  }
  await Bun.write(copy, bytes);
  return copy;
}

async function compile(options: Bun.CompileBuildOptions): Promise<void> {
  await Bun.build({
    // A worker is an entry point of its own, which `new Worker()` can then find inside the binary.
    entrypoints: ["src/main.ts", ...filesIn("src/**/worker.ts")],
    format: "esm",
    splitting: true,
    bytecode: !options.aot,
    minify: true,
    plugins: [embedding, withoutDevtools],
    define: { "process.env.NODE_ENV": '"production"' },
    // With either autoload on, a cloned repository could set the child's variables or run its own code.
    compile: { ...options, autoloadDotenv: false, autoloadBunfig: false },
  });
}

async function compileForHost(outfile: string, quick = false): Promise<void> {
  const executablePath = await deafened(process.execPath, join(CACHE, `runtime-${process.pid}`));
  await compile({ outfile, executablePath, ...(!quick && AHEAD_OF_TIME) }).finally(() => rmSync(executablePath));
  if (process.platform === "linux") rewriteWhole(outfile);
}

/** The compiler writes in small pieces, which Linux then caches, and faults in, page by page: 2 ms of every start. */
function rewriteWhole(file: string): void {
  writeFileSync(`${file}.whole`, readFileSync(file), { mode: 0o755 });
  renameSync(`${file}.whole`, file);
}

async function buildLibrary(): Promise<void> {
  rmSync("dist/library", { recursive: true, force: true });
  await Bun.build({ entrypoints: ["src/library.ts"], outdir: "dist/library", target: "node", plugins: [embedding] });
  const declarations = "--ignoreConfig --noCheck --declaration --emitDeclarationOnly --outDir dist/library";
  const language = "--module preserve --target esnext --allowImportingTsExtensions --strict --types bun";
  await $`node node_modules/typescript/bin/tsc src/library.ts ${declarations.split(" ")} ${language.split(" ")}`;
}

async function runtimeFor(runtime: string): Promise<string> {
  const folder = join(CACHE, `${runtime}-${Bun.version}`);
  if (!existsSync(join(folder, "package"))) {
    mkdirSync(folder, { recursive: true });
    const archive = (await $`npm pack --silent @oven/${runtime}@${Bun.version}`.cwd(folder).text()).trim();
    await $`tar -xzf ${archive}`.cwd(folder);
  }
  return deafened(
    join(folder, "package/bin", runtime.includes("windows") ? "bun.exe" : "bun"),
    join(folder, "runtime"),
  );
}

/** Only the machine's own platform can be compiled ahead of time; the others get bytecode. */
async function release(): Promise<void> {
  rmSync("dist/release", { recursive: true, force: true });
  const sums: string[] = [];
  for (const [platform, runtime] of Object.entries(PLATFORMS)) {
    const program = platform.startsWith("windows") ? "winnow.exe" : "winnow";
    const outfile = join("dist/release", platform, program);
    const target = `bun-${platform}` as Bun.Build.CompileTarget;
    if (platform === HOST) await compileForHost(outfile);
    else await compile({ outfile, target, executablePath: await runtimeFor(runtime), trim: TRIM });
    const archive = `winnow-${version}-${platform}.tar.gz`;
    await $`tar -czf ../${archive} ${program}`.cwd(join("dist/release", platform));
    const bytes = await Bun.file(join("dist/release", archive)).bytes();
    sums.push(`${Bun.SHA256.hash(bytes, "hex")}  ${archive}\n`);
    console.error(
      `${archive}: ${Math.round(bytes.length / 1e6)} MB, ${Math.round(statSync(outfile).size / 1e6)} unpacked`,
    );
  }
  await Bun.write("dist/release/SHA256SUMS", sums.join(""));
}

/** Builds unless nothing that goes into the program has changed. */
async function build(quick: boolean): Promise<void> {
  const inputs = [...filesIn("{src,rules,samples}/**"), "build.ts", "package-lock.json"];
  const stamp = Bun.hash(`${quick}${inputs.map((file) => `${file}${Bun.hash(readFileSync(file))}`)}`).toString();
  const stampFile = Bun.file("dist/.inputs");
  if (filesIn("dist/winnow*").length > 0 && (await stampFile.exists()) && (await stampFile.text()) === stamp) return;
  console.error("Building dist/winnow...");
  await compileForHost("dist/winnow", quick);
  if (!quick) await buildLibrary();
  await stampFile.write(stamp);
}

/**
 * For `npm install -g GIT-URL`, npm prepares a temporary clone with a nested install that inherits `--global`, and so
 * links the clone into the very folder that it then unpacks the package to. This gives it its empty folder back.
 */
function unlinkTemporaryClone(): void {
  const { _PACOTE_NO_PREPARE_: isTemporaryClone, npm_config_global_prefix: prefix } = process.env;
  if (!isTemporaryClone || !prefix) return;
  const installed = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", name);
  if (!existsSync(installed) || realpathSync(installed) !== process.cwd()) return;
  unlinkSync(installed);
  mkdirSync(installed);
}

unlinkTemporaryClone();
const { values } = parseArgs({ options: { quick: { type: "boolean" }, release: { type: "boolean" } } });
await (values.release ? release() : build(values.quick ?? false));
