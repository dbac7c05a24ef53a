/** Real source for the code benchmarks: the standard libraries on PATH, and packages from `BENCH_PACKAGES`. */
import { existsSync } from "node:fs";
import { join } from "node:path";

function outputOf(argv: string[]) {
  return Bun.which(argv[0]) ? Bun.spawnSync(argv).stdout.toString().trim() : undefined;
}

/** A package installed in the folder that `BENCH_PACKAGES` names. */
export function packageFolder(name: string) {
  const folder = join(process.env.BENCH_PACKAGES ?? ".", "node_modules", name);
  return process.env.BENCH_PACKAGES && existsSync(folder) ? folder : undefined;
}

const CORPORA = {
  rxjs: { glob: "src/**/*.ts", find: () => packageFolder("rxjs") },
  python: {
    glob: "**/*.py",
    find: () => outputOf(["python3", "-c", "import sysconfig; print(sysconfig.get_path('stdlib'))"]),
  },
  go: { glob: "**/*.go", find: () => (Bun.which("go") ? join(outputOf(["go", "env", "GOROOT"]), "src") : undefined) },
};

export const CORPUS_NAMES = Object.keys(CORPORA);

/** Other projects' code, tools, and inputs that are broken on purpose. */
const FOREIGN = /(?:^|\/)(?:site-packages|dist-packages|vendor|testdata|cmd|data)\/|bad(?:syntax|_)/;
const TESTS = /(?:^|\/)(?:tests?|idle_test)\/|_test\.go$/;

/** Its folder and files, or nothing if it is not installed. */
export function corpus(name: string, { tests = false } = {}) {
  const root = CORPORA[name].find();
  if (!root) return undefined;
  const files = [...new Bun.Glob(CORPORA[name].glob).scanSync(root)];
  return { root, files: files.filter((file) => !FOREIGN.test(file) && (tests || !TESTS.test(file))).sort() };
}

/** `count` items at even distances. */
export function spread<T>(items: T[], count: number) {
  return items.length <= count
    ? items
    : Array.from({ length: count }, (_, n) => items[Math.floor((n * items.length) / count)]);
}
