/** Compiles `dist/winnow`. */

/** Every `worker.ts` is an entry point of its own, which `new Worker()` can then find inside the binary. */
const workers = [...new Bun.Glob("src/**/worker.ts").scanSync()];

await Bun.build({
  entrypoints: ["src/main.ts", ...workers],
  format: "esm",
  splitting: true,
  bytecode: true,
  minify: true,
  define: { "process.env.NODE_ENV": '"production"' },
  // With either autoload on, a cloned repository could set the child's variables or run its own code.
  compile: { outfile: "dist/winnow", autoloadDotenv: false, autoloadBunfig: false },
});

export {};
