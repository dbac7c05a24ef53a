import { dispatch } from "./cli/commands.ts";
import { InputError } from "./platform/input-error.ts";
import { warn } from "./platform/stdio.ts";

function refuse(error: unknown): never {
  if (!(error instanceof InputError)) throw error;
  warn(error.message);
  process.exit(2);
}

try {
  const status = dispatch(process.argv.slice(2));
  if (typeof status === "number") process.exit(status);
  status.then((code) => process.exit(code), refuse);
} catch (error) {
  refuse(error);
}
