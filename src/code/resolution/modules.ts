import { path } from "../../platform/builtins.ts";
import type { CodeIndex, SourceFile } from "../index/code-index.ts";
import type { Family, ModuleSystem } from "../language.ts";
import { Manifests } from "./manifests.ts";

const { basename, dirname, join } = path.posix;

/** Something that can be imported: a file, a folder, or a file with a folder of children. */
export interface Module {
  /** Its absolute path, without an ending. */
  base: string;
  files: SourceFile[];
  map: ModuleMap;
}

/** Belongs to another project, so nothing in it is ours. */
export const FOREIGN = "foreign";
/** Could be anything. */
export const UNKNOWN = "unknown";

/** Finds the modules of one family. Paths are absolute, because a project's root may itself be a package. */
export class ModuleMap {
  private readonly root: string;
  private readonly system: ModuleSystem;
  private readonly files = new Map<string, SourceFile>();
  private readonly folders = new Map<string, SourceFile[]>();
  private readonly modules = new Map<string, Module | undefined>();
  private readonly manifests: Manifests;
  private topLevel?: Map<string, string[]>;

  constructor({ files, project }: CodeIndex, family: Family) {
    this.root = project.root.replaceAll(path.sep, "/").replace(/\/$/, "");
    this.system = family.modules;
    this.manifests = new Manifests(project, this.root, this.system);
    for (const file of files.values()) {
      if (file.family !== family) continue;
      const absolute = this.pathOf(file);
      this.files.set(absolute, file);
      this.folder(absolute.slice(0, absolute.lastIndexOf("/"))).push(file);
    }
  }

  private pathOf(file: SourceFile): string {
    return `${this.root}/${file.path}`;
  }

  private folder(folder: string): SourceFile[] {
    if (!this.folders.has(folder)) {
      this.folders.set(folder, []);
      this.folder(dirname(folder));
    }
    return this.folders.get(folder) as SourceFile[];
  }

  private at(base: string): Module | undefined {
    return this.modules.getOrInsertComputed(base, () => {
      const { suffixes, style } = this.system;
      const files =
        suffixes.length === 0
          ? this.folders.get(base)
          : suffixes.flatMap((ending) => this.files.get(base + ending) ?? []);
      if (style === "path")
        return files?.length ? { base, files: suffixes.length > 0 ? files.slice(0, 1) : files, map: this } : undefined;
      return files?.length || this.folders.has(base) ? { base, files: files ?? [], map: this } : undefined;
    });
  }

  /** The module that a file is, or is a part of. */
  of(file: SourceFile): Module {
    const absolute = this.pathOf(file);
    const ending = this.system.suffixes.findLast((suffix) => absolute.endsWith(suffix));
    if (!ending) return this.at(dirname(absolute)) ?? { base: absolute, files: [file], map: this };
    return { base: absolute.slice(0, -ending.length), files: [file], map: this };
  }

  child({ base }: Module, name: string): Module | undefined {
    if (this.system.style === "path") return undefined;
    return this.at(name === "super" ? dirname(base) : `${base}/${name}`);
  }

  /** The modules that the first word of an import can mean. */
  find(word: string, from: SourceFile): (Module | typeof FOREIGN | typeof UNKNOWN)[] {
    const here = this.pathOf(from);
    if (this.system.style === "path") return [this.findPath(word, here)];
    const found = this.system.style === "crate" ? this.findInCrate(word, from) : this.findDotted(word, here);
    const modules = found.filter((module) => module !== undefined);
    return modules.length > 0 ? modules : [/^(?:\.+|crate|super)$/.test(word) ? UNKNOWN : FOREIGN];
  }

  private findPath(module: string, here: string): Module | typeof FOREIGN | typeof UNKNOWN {
    const relative = module.startsWith(".");
    for (const place of relative ? [join(dirname(here), module)] : this.manifests.placesOf(module, here)) {
      const file = this.files.get(place);
      // TypeScript imports a file by the name that it will have once compiled.
      const found = file
        ? this.at(place.replace(/\.\w+$/, "")) && { base: place, files: [file], map: this }
        : this.at(place.replace(/\/$|\.[cm]?jsx?$/, ""));
      if (found) return found;
    }
    if (relative) return UNKNOWN;
    if (this.system.aliasFiles) {
      const known = process.getBuiltinModule("node:module").isBuiltin(module) || this.manifests.isDependency(module);
      return known ? FOREIGN : UNKNOWN;
    }
    return (this.manifests.packages.length === 0 && this.findBySuffix(module)) || FOREIGN;
  }

  /** Without a manifest, a folder is taken for the module whose path ends like its own. */
  private findBySuffix(module: string): Module | undefined {
    const folders = [...this.folders.keys()]
      .filter((folder) => folder.length >= this.root.length)
      .sort((a, b) => a.length - b.length);
    const found =
      folders.find((folder) => folder.endsWith(`/${module}`)) ??
      folders.findLast((folder) => folder !== this.root && module.endsWith(folder.slice(this.root.length)));
    return found === undefined ? undefined : this.at(found);
  }

  private findInCrate(word: string, from: SourceFile): (Module | undefined)[] {
    const own = this.of(from);
    if (word === "self") return [own];
    if (word === "crate") {
      for (let folder = own.base; folder !== dirname(folder); folder = dirname(folder)) {
        if (this.files.has(`${folder}/lib.rs`) || this.files.has(`${folder}/main.rs`)) return [this.at(folder)];
      }
      return [];
    }
    const crate = this.manifests.packages.find(({ name }) => name.replaceAll("-", "_") === word);
    // A test or an example is a crate of its own, whose children lie beside it.
    return [
      this.child(own, word) ??
        (crate && this.at(crate.folders[0] as string)) ??
        this.at(`${dirname(own.base)}/${word}/mod`),
    ];
  }

  private findDotted(word: string, here: string): (Module | undefined)[] {
    if (word.startsWith(".")) return [this.at(join(here, "../".repeat(word.length), "."))];
    this.topLevel ??= this.listTopLevel();
    const bases = this.topLevel.get(word) ?? [];
    const near = this.system.packageMarker ? bases.filter((base) => here.startsWith(`${dirname(base)}/`)) : [];
    return (near.length > 0 ? near : bases).map((base) => this.at(base));
  }

  private listTopLevel(): Map<string, string[]> {
    const { packageMarker, suffixes } = this.system;
    const files = suffixes.length > 0 ? this.files.keys().map((file) => file.slice(0, file.lastIndexOf("."))) : [];
    const bases = [...new Set([...this.folders.keys(), ...files])];
    const outsidePackages = bases.filter(
      (base) => !this.files.has(`${base.slice(0, base.lastIndexOf("/"))}/${packageMarker}`),
    );
    return Map.groupBy(outsidePackages, (base) => basename(base));
  }
}
