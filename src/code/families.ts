import type { Family } from "./language.ts";

const SCRIPTS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".d.ts"];

export const ecmascript: Family = {
  name: "ecmascript",
  modules: {
    style: "path",
    suffixes: [...SCRIPTS, ...SCRIPTS.map((ending) => `/index${ending}`)],
    manifest: { file: "package.json", name: /"name"\s*:\s*"([^"]+)"/, folders: ["src", ".", "lib"] },
    aliasFiles: ["tsconfig.json", "tsconfig.base.json", "tsconfig.app.json", "jsconfig.json"],
  },
  self: ["this"],
  base: "super",
  constructors: ["constructor"],
  dynamic: true,
  structural: true,
  tests: /(?:^|\/)(?:tests?|specs?|__tests__|e2e)\/|[._-](?:test|spec)\.\w+$|(?:^|\/)test\.\w+$/,
};

export const python: Family = {
  name: "python",
  modules: {
    style: "dotted",
    suffixes: [".py", "/__init__.py", ".pyi", "/__init__.pyi"],
    packageMarker: "__init__.py",
  },
  self: ["self", "cls"],
  base: "super",
  constructors: ["__init__", "__new__", "__post_init__"],
  bareMembers: "class body",
  dynamic: true,
  builtins:
    /^(?:abs|all|any|compile|dict|dir|eval|exec|filter|format|hash|id|input|int|iter|len|list|map|max|min|next|open|pow|print|range|repr|round|set|sorted|str|sum|type|zip)$/,
  tests: /(?:^|\/)(?:tests?\/|test_[^/]*$|tests?\.py$|conftest\.py$)|_test\.py$/,
};

export const go: Family = {
  name: "go",
  modules: {
    style: "path",
    suffixes: [],
    manifest: { file: "go.mod", name: /^module\s+"?([^\s"]+)/m, folders: ["."] },
  },
  self: [],
  constructors: [],
  structural: true,
  builtins: /^(?:append|cap|clear|close|copy|delete|error|len|make|max|min|new|panic|print|println|recover|string)$/,
  tests: /_test\.go$/,
};

export const rust: Family = {
  name: "rust",
  modules: {
    style: "crate",
    suffixes: [".rs", "/mod.rs", "/lib.rs", "/main.rs"],
    manifest: { file: "Cargo.toml", name: /^name\s*=\s*"([^"]+)"/m, folders: ["src"] },
  },
  self: ["self", "Self"],
  constructors: [],
  tests: /(?:^|\/)tests?(?:\/|\.rs$)/,
};

export const java: Family = {
  name: "java",
  modules: { style: "dotted", suffixes: [] },
  self: ["this"],
  base: "super",
  constructors: [],
  bareMembers: "everywhere",
  tests: /(?:^|\/)tests?\/|(?:Tests?|IT)\.java$|(?:^|\/)Test[A-Z]\w*\.java$/,
};
