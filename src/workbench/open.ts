import { fs } from "../platform/builtins.ts";
import { InputError } from "../platform/input-error.ts";
import { warn } from "../platform/stdio.ts";
import { loadCatalog } from "../profiles/catalog.ts";
import { loadConfig } from "../profiles/config.ts";
import type { Tokenizer } from "../tokens/tokenizers.ts";
import { Bench } from "./bench.ts";
import { Jobs } from "./jobs/client.ts";
import { keepResultsCurrent } from "./jobs/keep-current.ts";
import { type Opening, prepare } from "./opening.ts";
import { initialState } from "./state/state.ts";
import { keepDrafts } from "./tasks/recovery.ts";
import { reloadOnChange } from "./tasks/reload.ts";

const SIGNALS = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 } as const;

/** The descriptor that keys come from: standard input, unless that is a pipe. */
function keysDescriptor(): number {
  const { isatty } = process.getBuiltinModule("node:tty");
  const refusal = new InputError(
    "the workbench needs a terminal; to filter without one, use winnow filter or winnow run",
  );
  if (!isatty(1) || process.env.TERM === "dumb") throw refusal;
  try {
    return isatty(0) ? 0 : fs.openSync(process.platform === "win32" ? "CONIN$" : "/dev/tty", "r+");
  } catch {
    throw refusal;
  }
}

/** Runs the workbench until the user leaves, then ends the process, which Ink's input stream would keep alive. */
export async function openWorkbench(opening: Opening, tokenizer: Tokenizer = "o200k_base"): Promise<number> {
  const keys = keysDescriptor();
  const jobs = new Jobs();
  const catalog = loadCatalog({ obeyUntrusted: true });
  const forced = "about" in opening ? opening.about.profile : undefined;
  if (forced !== undefined && !catalog.entries.some(({ name }) => name === forced))
    throw new InputError(`no profile is named "${forced}"`);
  if (opening.kind === "input" && keys === 0)
    throw new InputError("standard input is the terminal; pipe an output into winnow open -");
  const left = Promise.withResolvers<number>();
  const { source, begin } = await prepare(opening);
  const size = { columns: process.stdout.columns, rows: process.stdout.rows };
  const state = initialState({ size, source, tokenizer, catalog, config: loadConfig() });
  const bench = new Bench(state, jobs, (status = 0) => left.resolve(status));
  const flushDrafts = keepDrafts(bench);
  reloadOnChange(bench);
  keepResultsCurrent(bench);
  if (begin) bench.perform(begin);

  for (const [signal, status] of Object.entries(SIGNALS)) {
    // Ctrl+C in an editor that has the terminal is the editor's business.
    process.on(signal, () => (signal === "SIGINT" && bench.lent ? undefined : left.resolve(status)));
  }
  process.on("uncaughtException", left.reject).on("unhandledRejection", left.reject);
  bench.draw();
  const screen = (await import("./terminal/screen.tsx")).showScreen(bench, keys);
  screen.failed.catch(left.reject);
  const [ending] = await Promise.allSettled([left.promise]);
  const kept = flushDrafts();
  bench.command?.stop(true);
  try {
    screen.close();
    if (ending.status === "rejected") warn(`the workbench failed: ${ending.reason?.stack ?? ending.reason}`);
    if (kept) warn(kept);
  } finally {
    process.exit(ending.status === "fulfilled" ? ending.value : 1);
  }
}
