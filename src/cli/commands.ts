import { InputError } from "../platform/input-error.ts";
import { warn } from "../platform/stdio.ts";
import { type Command, parseInvocation } from "./command.ts";

/** Every command by name, in the order of the help page. Only the one that is called gets loaded. */
export const COMMANDS: Record<string, () => Promise<{ default: Command }>> = {
  // Writing rules
  open: () => import("./open.ts"),
  suggest: () => import("./suggest.ts"),
  test: () => import("./test.ts"),
  which: () => import("./which.ts"),
  trust: () => import("./trust.ts"),
  capture: () => import("./capture.ts"),
  // Filtering
  run: () => import("./run.ts"),
  filter: () => import("./filter.ts"),
  show: () => import("./show.ts"),
  gain: () => import("./gain.ts"),
  // Agents
  init: () => import("./init.ts"),
  hook: () => import("./hook.ts"),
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

/** Runs the command that `args` name and returns its exit status. */
export async function dispatch(args: string[]): Promise<number> {
  const [name = "", ...rest] = expand(args);
  try {
    const load = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
    if (!load) return await (await import("./help.ts")).answer(name, rest, COMMANDS);
    const command = (await load()).default;
    const invocation = parseInvocation(command, rest);
    if (invocation.help) return (await import("./help.ts")).printCommandHelp(name, command);
    return await command.run(invocation);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    warn(error.message);
    return 2;
  }
}
