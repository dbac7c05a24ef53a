import type { Bench } from "../bench.ts";
import { type Form, topForm } from "../state/form.ts";

/**
 * Waits for the slow part of a form's work. Keys typed meanwhile wait for it, but for Esc and Ctrl+C; if the form has
 * been left, there is no result.
 */
export async function whileOpen<Result>(bench: Bench, form: Form, work: Promise<Result>): Promise<Result | undefined> {
  // The caller acts on the result before the keys that waited do.
  bench.after(
    Promise.allSettled([work]).then(() => Bun.sleep(0)),
    () => {},
  );
  const result = await work;
  return topForm(bench.state)?.submit === form.submit ? result : undefined;
}
