import type { CallToolResult, Tool } from "@modelcontextprotocol/server";
import { showRun } from "../history/excerpt.ts";
import { InputError } from "../platform/input-error.ts";

type Properties = NonNullable<Tool["inputSchema"]["properties"]>;

export const STRING = { type: "string" };

/** An agent pays for a tool's description in every request, so each says the least that is enough. */
export function describeTool(description: string, properties: Properties, required?: string[]): Omit<Tool, "name"> {
  return { description, inputSchema: { type: "object", properties, required }, annotations: { readOnlyHint: true } };
}

export function textResult(text: string, isError = false): CallToolResult {
  return { content: [{ type: "text", text }], ...(isError && { isError }) };
}

export const SHOW_TOOL = describeTool(
  "Original output for a `winnow show RUN` note. lines: FROM-TO",
  { run: STRING, lines: STRING, grep: STRING },
  ["run"],
);

/** Clients built on the SDK close the connection on a message of 10 MB, and escapes can make a text longer. */
const LONGEST_ANSWER = 8 * 1024 * 1024;

/** An answer that the client can take, or else advice on asking for less. */
export function fitted(text: string, advice: string): CallToolResult {
  if (Buffer.byteLength(JSON.stringify(text)) <= LONGEST_ANSWER) return textResult(text);
  return textResult(`The answer is over ${LONGEST_ANSWER / 2 ** 20} MB; ${advice}.`, true);
}

export function show({ run, lines, grep }: Record<string, unknown>): CallToolResult {
  const given = (value: unknown): string | undefined =>
    value === undefined || value === "" ? undefined : String(value);
  try {
    if (typeof run !== "string") throw new InputError("run is required: the id in a `winnow show` note, or last");
    const text = showRun(run, { range: given(lines), grep: given(grep) });
    return fitted(text === "" && given(grep) ? "No line matches." : text, "ask for a part with lines or grep");
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return textResult(error.message, true);
  }
}
