import { lineOf } from "../../profiles/command-line.ts";
import type { Content, ToolCall } from "./tool-call.ts";

/** A command that a script ran. */
export interface Execution {
  command?: string | string[];
  aggregated_output?: string;
  exit_code?: number;
}

const ENOUGH_TO_KNOW = 200;

/** Codex records a shell line as the shell's own arguments. */
export function shellLineOf(command: string | string[]): string {
  const isShell = Array.isArray(command) && command.length === 3 && /^-l?c$/.test(command[1] as string);
  return isShell ? (command[2] as string) : lineOf(command);
}

/** A script prints a command's output, or the whole result as JSON. */
function outputIn(printed: string): string {
  try {
    const result = JSON.parse(printed.slice(printed.indexOf("{")));
    const output: unknown = (result.value ?? result).output;
    return typeof output === "string" ? output : printed;
  } catch {
    return printed;
  }
}

/**
 * In code mode the model reads what its script prints. Each printed text counts towards the command whose output it
 * holds, and towards the script if there is none.
 */
export function scriptCalls(script: Omit<ToolCall, "output">, content: Content, executions: Execution[]): ToolCall[] {
  const texts = typeof content === "string" ? [content] : (content ?? []).map(({ text = "" }) => text);
  const printed = texts.filter((text) => !/^Script \w+\n.*\nOutput:\n$/.test(text));
  return printed.map((text, index) => {
    const [id, output] = [`${script.id}/${index}`, outputIn(text)];
    const source = executions.find(
      ({ aggregated_output: raw }) => raw && output.includes(raw.slice(0, ENOUGH_TO_KNOW).trimEnd()),
    );
    if (source?.command === undefined) return { ...script, id, output: text };
    return { ...script, id, output, command: shellLineOf(source.command), exit: source.exit_code };
  });
}
