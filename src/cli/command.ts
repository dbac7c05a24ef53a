import { InputError, messageOf } from "../platform/input-error.ts";

export interface Option {
  /** The placeholder for its value in help, such as `FILE`. An option without one is a switch. */
  value?: string;
  /** The only values accepted; shell completions offer them. */
  choices?: readonly string[];
  short?: string;
  multiple?: true;
  help: string;
}

type Single<O extends Option> = O extends { choices: readonly (infer Choice)[] } ? Choice : string;
type Value<O extends Option> = O extends { value: string }
  ? O extends { multiple: true }
    ? Single<O>[]
    : Single<O>
  : boolean;

export interface Invocation<Options extends Record<string, Option>> {
  options: { [Name in keyof Options]?: Value<Options[Name]> };
  /** The arguments before `--`. */
  operands: string[];
  /** The words after `--`, untouched. */
  command: string[];
}

export interface Command<Options extends Record<string, Option> = Record<string, Option>> {
  summary: string;
  /** Each form of the call, after `winnow NAME`. */
  usage: string[];
  options: Options;
  examples: string[];
  /** How many operands it takes at most; any number if absent. */
  maxOperands?: number;
  /** The first operand starts another program's command line, so the `--` before it may be left out. */
  wraps?: true;
  /** Returns the exit status. Throw `InputError` for wrong usage or an invalid file. */
  run(invocation: Invocation<Options>): number | Promise<number>;
}

export function defineCommand<const Options extends Record<string, Option>>(command: Command<Options>): Command {
  return command as unknown as Command;
}

type Parsed = Invocation<Record<string, Option>> & { help: boolean };

function optionNamed({ options }: Command, arg: string): [string, Option] | undefined {
  return Object.entries(options).find(([name, { short }]) => arg === `--${name}` || (short && arg === `-${short}`));
}

/** Where the wrapped command line begins, and where Winnow's own arguments end. */
function boundary(command: Command, args: string[]): [own: number, wrapped: number] {
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] as string;
    if (arg === "--") return [at, at + 1];
    if (command.wraps && !arg.startsWith("-")) return [at, at];
    if (optionNamed(command, arg)?.[1].value) at++;
  }
  return [args.length, args.length];
}

export function parseInvocation(command: Command, args: string[]): Parsed {
  const [own, wrapped] = boundary(command, args);
  // Where no other program is run, `--` only says that the rest are operands.
  if (own < args.length && !command.usage.some((form) => form.includes("-- ")))
    return { ...parseOwn(command, args), command: [] };
  const parsed = switchesOnly(command, args.slice(0, own)) ?? parseOwn(command, args.slice(0, own));
  return { ...parsed, command: args.slice(wrapped) };
}

/** The proxy's usual calls have only exact switches, such as `-c`, and loading the parser would cost a millisecond. */
function switchesOnly(command: Command, args: string[]): Omit<Parsed, "command"> | undefined {
  const options: Record<string, boolean> = {};
  for (const arg of args.flatMap((each) => (each === "-lc" ? ["-l", "-c"] : each))) {
    const named = optionNamed(command, arg);
    if (!named || named[1].value) return undefined;
    options[named[0]] = true;
  }
  return { options, operands: [], help: false };
}

function parseOwn(command: Command, args: string[]): Omit<Parsed, "command"> {
  const declared = Object.entries<Option>({ ...command.options, help: { short: "h", help: "" } });
  const options = Object.fromEntries(
    declared.map(([name, { value, short, multiple = false }]) => [
      name,
      { type: value ? ("string" as const) : ("boolean" as const), multiple, ...(short && { short }) },
    ]),
  );
  try {
    const { parseArgs } = process.getBuiltinModule("node:util");
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    for (const [name, { choices }] of declared) {
      const wrong = [values[name] ?? []].flat().find((value) => choices && !choices.includes(String(value)));
      if (wrong !== undefined) throw new Error(`--${name} takes ${choices?.join(", ")}, not "${wrong}"`);
    }
    const extra = positionals[command.maxOperands ?? Number.POSITIVE_INFINITY];
    if (extra !== undefined) throw new Error(`unexpected argument "${extra}"`);
    return { options: values as Parsed["options"], operands: positionals, help: values.help === true };
  } catch (error) {
    throw new InputError(messageOf(error).replace(/\. To specify a positional.*/s, ""));
  }
}

/** An option's value as a whole number. */
export function wholeNumber(name: string, value: string | undefined): number | undefined {
  if (value === undefined) return undefined;
  if (!/^\d{1,15}$/.test(value)) throw new InputError(`--${name} takes a whole number, not "${value}"`);
  return Number(value);
}
