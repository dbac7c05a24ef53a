import { type ParseError, parse, printParseErrorCode } from "jsonc-parser/lib/esm/main.js";
import { fs } from "../platform/builtins.ts";
import { readText } from "../platform/files.ts";
import { InputError } from "../platform/input-error.ts";

export type Settings = Record<string, unknown>;

export const WITH_COMMENTS = { allowTrailingComma: true, allowEmptyContent: true };

/** Parses an agent's settings, which may hold comments and trailing commas, or nothing at all. */
export function parseSettings(text: string, file: string): Settings {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, WITH_COMMENTS);
  const [fault] = errors;
  if (fault) {
    const cause = printParseErrorCode(fault.error)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase();
    throw new InputError(`${file}: not valid JSON: ${cause} at line ${text.slice(0, fault.offset).split("\n").length}`);
  }
  if (value === undefined) return {};
  if (typeof value !== "object" || value === null || Array.isArray(value))
    throw new InputError(`${file}: not a JSON object`);
  return value as Settings;
}

/** A file that does not exist has no settings. */
export function readSettings(file: string): Settings {
  return fs.existsSync(file) ? parseSettings(readText(file), file) : {};
}
