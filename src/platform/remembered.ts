import { fs, path } from "./builtins.ts";
import { dataFolder } from "./folders.ts";

let build: string | undefined;

/** Changes whenever the program is replaced, even by a build of the same version. */
function buildId(): string {
  if (build === undefined) {
    const { size, lastModified } = Bun.file(process.execPath);
    build = `${size} ${lastModified}`;
  }
  return build;
}

/**
 * The result of `compute`, which must be JSON and follow from `inputs` alone. It is kept in the data folder under
 * `name` until they or the program change. A cache that is missing, damaged or cannot be written costs only time.
 */
export function remembered<T>(name: string, inputs: readonly string[], compute: () => T, mayWrite: boolean): T {
  // From source, the program can change while Bun stays the same.
  if (!Bun.isStandaloneExecutable) return compute();
  const file = path.join(dataFolder(), "cache", `${Bun.hash(name).toString(36)}.json`);
  const key = inputs.reduce((hash, input) => Bun.hash.wyhash(input, hash), Bun.hash.wyhash(buildId())).toString(36);
  try {
    const kept = JSON.parse(fs.readFileSync(file, "utf8")) as { key: string; value: T };
    if (kept.key === key) return kept.value;
  } catch {
    // It is made anew.
  }
  const value = compute();
  try {
    if (!mayWrite) return value;
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    const draft = `${file}.${process.pid}`;
    fs.writeFileSync(draft, JSON.stringify({ key, value }), { mode: 0o600 });
    fs.renameSync(draft, file);
  } catch {
    // The next run computes it again.
  }
  return value;
}
