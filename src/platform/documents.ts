import * as v from "valibot";
import { InputError, messageOf } from "./input-error.ts";

/** Parses JSON; a fault is reported with its line and column. */
export function parseJson(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`${file}: not valid JSON: ${locateFault(text) ?? messageOf(error)}`);
  }
}

function locateFault(text: string): string | undefined {
  const { visit, printParseErrorCode } = require("jsonc-parser/lib/esm/main.js") as typeof import("jsonc-parser");
  let fault: string | undefined;
  const onError = (code: number, _offset: number, _length: number, line: number, column: number): void => {
    const cause = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
    fault ??= `${cause.toLowerCase()} at line ${line + 1}, column ${column + 1}`;
  };
  try {
    visit(text, { onError }, { disallowComments: true });
  } catch {
    return "nested too deeply";
  }
  return fault;
}

/** One thing wrong with a document. `field` reads like `rules[2].pattern`. */
export interface Fault {
  field: string;
  cause: string;
}

function faultOf(issue: v.BaseIssue<unknown>): Fault {
  const steps = (issue.path ?? []).map(({ key }) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`));
  const field = steps.join("").replace(/^\./, "");
  if (issue.kind !== "schema") return { field, cause: issue.message };
  if (issue.expected === "never") return { field, cause: "unknown field" };
  if (issue.received === "undefined") return { field, cause: "missing" };
  if (field === "version")
    return { field, cause: `this release reads version ${issue.expected}, not ${issue.received}` };
  const expected = issue.expected?.replace(/^\((.*)\)$/, "$1");
  if (issue.type === "variant" && field.endsWith("action")) {
    return { field, cause: `unknown action ${issue.received}; expected ${expected}` };
  }
  return { field, cause: `expected ${expected}, found ${issue.received}` };
}

/** Everything wrong with `value`, for a form that shows faults beside their fields. */
export function faultsIn(schema: v.GenericSchema, value: unknown): Fault[] {
  try {
    return v.safeParse(schema, value).issues?.map(faultOf) ?? [];
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return [{ field: "", cause: "nested too deeply" }];
  }
}

/** Checks a document, naming the file, the field and the cause of each fault on one line. */
export function checkDocument<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  file: string,
): v.InferOutput<Schema> {
  const faults = faultsIn(schema, value).map(({ field, cause }) => (field ? `${field}: ${cause}` : cause));
  if (faults.length > 0) throw new InputError(`${file}: ${faults.slice(0, 5).join("; ")}`);
  return value;
}

/** The text of a stored JSON document. */
export function formatJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
