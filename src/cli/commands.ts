import { type Command, parseInvocation } from "./command.ts";
import type { CommandTable } from "./help.ts";

const help = (): typeof import("./help.ts") => require("./help.ts");

/**
 * Every command by name, in the order of the help page. Only the one that is called gets loaded, and the two that an
 * agent waits for are loaded without the cost of a promise.
 */
export const COMMANDS: CommandTable = {
  // Writing rules
  open: () => import("./open.ts"),
  suggest: () => import("./suggest.ts"),
  test: () => import("./test.ts"),
  which: () => import("./which.ts"),
  trust: () => import("./trust.ts"),
  capture: () => import("./capture.ts"),
  // Filtering
  run: () => require("./run.ts"),
  filter: () => import("./filter.ts"),
  show: () => import("./show.ts"),
  gain: () => import("./gain.ts"),
  // Agents
  init: () => import("./init.ts"),
  hook: () => require("./hook.ts"),
  doctor: () => import("./doctor.ts"),
  discover: () => import("./discover.ts"),
  // Other filters
  audit: () => import("./audit.ts"),
  import: () => import("./import.ts"),
  export: () => import("./export.ts"),
  // Reading code
  outline: () => import("./outline.ts"),
  symbol: () => import("./symbol.ts"),
  callers: () => import("./callers.ts"),
  impact: () => import("./impact.ts"),
  mcp: () => import("./mcp.ts"),
  // Setting up
  completions: () => import("./completions.ts"),
  schema: () => import("./schema.ts"),
};

/** Spells out the short forms: no command opens the workbench, and a shell's `-c LINE` runs that line. */
function expand(args: string[]): string[] {
  if (args.length === 0) return ["open"];
  return /^(?:-[il]*c[il]*|-l|--login)$/.test(args[0] as string) ? ["run", ...args] : args;
}

function start(name: string, command: Command, args: string[]): number | Promise<number> {
  const invocation = parseInvocation(command, args);
  return invocation.help ? help().printCommandHelp(name, command) : command.run(invocation);
}

/** Runs the command that `args` name and returns its exit status. */
export function dispatch(args: string[]): number | Promise<number> {
  const [name = "", ...rest] = expand(args);
  const load = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  if (!load) return help().answer(name, rest, COMMANDS);
  const module = load();
  return "default" in module
    ? start(name, module.default, rest)
    : module.then((loaded) => start(name, loaded.default, rest));
}
