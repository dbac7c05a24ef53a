import { path } from "../../platform/builtins.ts";
import { optionalText, type Project } from "../index/project.ts";
import type { ModuleSystem } from "../language.ts";

const { basename, dirname, join } = path.posix;

/** The part of a `tsconfig.json` that redirects imports: each pattern with the paths it stands for. */
type Aliases = [pattern: string, targets: string[]][];

interface AliasFile {
  extends?: unknown;
  compilerOptions?: { baseUrl?: unknown; paths?: Record<string, unknown> };
}

function parseLeniently(text: string): AliasFile {
  try {
    return (Bun.JSONC.parse(text) as AliasFile | null) ?? {};
  } catch {
    return {};
  }
}

function aliasesIn(file: string, depth = 0): Aliases {
  const { compilerOptions, extends: parents } = parseLeniently(optionalText(file));
  const baseUrl = typeof compilerOptions?.baseUrl === "string" ? compilerOptions.baseUrl : undefined;
  const base = join(dirname(file), baseUrl ?? ".");
  const aliases: Aliases = Object.entries(compilerOptions?.paths ?? {}).map(([pattern, targets]) => [
    pattern,
    [targets].flat().map((target) => join(base, String(target))),
  ]);
  if (baseUrl !== undefined) aliases.push(["*", [join(base, "*")]]);
  const inherited = [parents]
    .flat()
    .filter((parent) => depth < 5 && typeof parent === "string" && parent.startsWith("."));
  return [
    ...aliases,
    ...inherited.flatMap((parent) =>
      aliasesIn(join(dirname(file), `${parent}`.replace(/(\.json)?$/, ".json")), depth + 1),
    ),
  ];
}

/** What a project's manifests say about the imports of one family. Paths are absolute, with forward slashes. */
export class Manifests {
  /** Each package's name, and the folders where its code may lie. */
  readonly packages: { name: string; folders: string[] }[] = [];
  private readonly aliasFiles: string[];
  private readonly aliases = new Map<string, Aliases>();
  private texts = "";

  constructor({ manifests }: Project, root: string, { manifest, aliasFiles = [] }: ModuleSystem) {
    const files = manifests.map((file) => join(root, file));
    this.aliasFiles = files.filter((file) => aliasFiles.includes(basename(file))).sort((a, b) => b.length - a.length);
    for (const file of files.filter((file) => basename(file) === manifest?.file)) {
      const text = optionalText(file);
      const name = manifest?.name.exec(text)?.[1];
      if (name)
        this.packages.push({ name, folders: manifest?.folders.map((folder) => join(dirname(file), folder)) ?? [] });
      this.texts += text;
    }
  }

  /** Where the alias files above `from` and the names of packages send an import, the likeliest first. */
  *placesOf(module: string, from: string): Generator<string> {
    for (const file of this.aliasFiles.filter((file) => from.startsWith(`${dirname(file)}/`))) {
      for (const [pattern, targets] of this.aliases.getOrInsertComputed(file, aliasesIn)) {
        const [before = "", after] = pattern.split("*");
        if (after === undefined ? module !== before : !module.startsWith(before) || !module.endsWith(after)) continue;
        const middle = module.slice(before.length, module.length - (after?.length ?? 0));
        yield* targets.map((target) => target.replace("*", () => middle));
      }
    }
    for (const { name, folders } of this.packages) {
      // Go's standard library is a module whose name its imports leave out.
      const rest =
        name === "std" ? module : `${module}/`.startsWith(`${name}/`) ? module.slice(name.length) : undefined;
      if (rest !== undefined) yield* folders.map((folder) => join(folder, rest));
    }
  }

  /** Whether an import names a dependency, as opposed to one of the project's own packages. */
  isDependency(module: string): boolean {
    const name = /^(?:@[^/]+\/)?[^/]+/.exec(module)?.[0];
    return this.texts.includes(`"${name}"`) && !this.packages.some((own) => own.name === name);
  }
}
