/** One tool call of an agent, with the text that its model read. */
export interface ToolCall {
  id: string;
  tool: string;
  output: string;
  cwd?: string | undefined;
  /** For a shell call. */
  command?: string | undefined;
  exit?: number | undefined;
  /** For a file read. */
  file?: string | undefined;
  ranged?: boolean | undefined;
}

/** Follows one transcript, record by record. Records are unchecked JSON: one of another shape may throw. */
export interface TranscriptReader {
  /** A line with none of these holds no tool call, and is not parsed. */
  readonly marks: readonly string[];
  /** The calls that this record completes. */
  read(record: never): ToolCall[];
}

export type Content = string | { text?: string }[] | undefined;

/** A result's text; images cost tokens too, but no rule can change them. */
export function textOfContent(content: Content): string {
  return typeof content === "string" ? content : (content ?? []).map(({ text }) => text ?? "").join("");
}
