/** Starts a `worker.ts`, named by its path under `src/`. The build compiles each one in as an entry point. */
export function startWorker(script: `${string}/worker.ts`): Worker {
  const compiled = /\$bunfs|~BUN/.test(import.meta.url);
  return new Worker(compiled ? `./${script}` : new URL(`../${script}`, import.meta.url));
}
