import * as v from "valibot";
import { count, flag, text } from "../profiles/rule-fields.ts";

/** The JSON file beside a sample's raw bytes. */
export const sampleSchema = v.strictObject({
  version: v.literal(1),
  description: v.optional(text("What the sample shows")),
  command: text("The shell line that printed it"),
  tool: v.optional(text("The MCP tool that returned it")),
  exit: v.optional(count("Its exit status, if known")),
  terminal: flag("It was captured on a pseudo-terminal"),
  profile: v.optional(text("The profile to apply, where the command does not choose it")),
  bare: flag("Apply that profile's rules alone"),
  mustStay: v.optional(v.array(text("Text that the output must hold"))),
  mustGo: v.optional(v.array(text("Text that the output must not hold"))),
  accepted: v.optional(v.array(text("A line of the output as last reviewed"))),
});

export type SampleSpec = v.InferOutput<typeof sampleSchema>;

export interface Sample {
  /** Its path within the samples folder, without the extension: `pytest/three-failures`. */
  name: string;
  spec: SampleSpec;
  raw: Uint8Array;
  /** Its JSON file; absent for a built-in or unsaved sample. */
  file?: string;
}

/** An output as `accepted` stores it. */
export function acceptedLines(output: string): string[] {
  return output === "" ? [] : output.replace(/\n$/, "").split("\n");
}
