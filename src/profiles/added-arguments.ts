import type { Plan } from "../engine/plan.ts";
import { fs, path } from "../platform/builtins.ts";
import { loadCatalog, profileFiles } from "./catalog.ts";
import type { Config } from "./config.ts";
import { choose, planFor } from "./selection.ts";

/** A look at the files' text, so that a command need not wait for the profiles to be parsed before it starts. */
function mayBeEnabled(): boolean {
  return [...profileFiles("user"), ...profileFiles("project")].some((file) => {
    try {
      return /"enabled"\s*:\s*true/.test(fs.readFileSync(file, "latin1"));
    } catch {
      return false;
    }
  });
}

/** Arguments go before a `--`, or else after a subcommand. An option of the command's is never parted from its value. */
function placeIn(args: readonly string[]): number {
  if (args.includes("--")) return args.indexOf("--");
  return args.length > 0 && !args[0]?.startsWith("-") ? 1 : 0;
}

/**
 * The command with the arguments of a profile that the user has turned on, and the plan that applies that profile.
 * Only a command that is started directly is changed, never one behind a wrapper or within a shell line.
 */
export function withAddedArguments(
  [program = "", ...args]: readonly string[],
  config: Config,
): { argv: string[]; plan: Plan } | undefined {
  if (!mayBeEnabled()) return undefined;
  const catalog = loadCatalog();
  const enabled = catalog.entries.filter(
    (entry) => entry.addsArguments && entry.load().arguments?.enabled && !config.disabledProfiles.includes(entry.name),
  );
  const command = [path.basename(program), ...args];
  const profile = choose(enabled, { command }).find(({ subject }) => subject === command.join(" "))?.profile;
  if (!profile?.arguments) return undefined;
  const { add = [], defaults = {}, unless = [] } = profile.arguments;
  const has = (start: string): boolean => args.some((arg) => arg.startsWith(start));
  const missing = Object.entries(defaults).filter(([option]) => !has(option));
  const added = unless.some(has) ? [] : [...add, ...missing.flat()];
  return {
    argv: [program, ...args.toSpliced(placeIn(args), 0, ...added)],
    plan: planFor(catalog, config, { profile }),
  };
}
