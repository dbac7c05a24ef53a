import type { Answer } from "../code/answers.ts";
import type { IndexOptions } from "../code/index/code-index.ts";
import { InputError } from "../platform/input-error.ts";
import { Progress } from "../platform/progress.ts";
import { print, warn } from "../platform/stdio.ts";

/** The options of every command that asks the index. */
export const queryOptions = {
  root: { value: "FOLDER", help: "The project; by default the repository around the current folder" },
  json: { help: "Print the answer as JSON" },
} as const;

export function nameIn(operands: string[]): string {
  if (operands[0] === undefined) throw new InputError("name a definition, such as parse or Parser.parse");
  return operands[0];
}

/** Shows progress as a counter on a terminal, and as one line where an agent or a log would read every update. */
export function indexOptions(root: string | undefined): IndexOptions {
  const line = new Progress();
  let announced = false;
  const progress = (done: number, total: number): void => {
    if (!announced && !process.getBuiltinModule("node:tty").isatty(2)) warn(`indexing ${total} files`);
    announced = true;
    if (done < total) line.update(`indexing ${done} of ${total} files`);
    else line.clear();
  };
  return { root, progress };
}

/** Prints an answer and returns the exit status, which is 1 for a name that has no definition. */
export function printAnswer<T extends Answer>(
  answer: T,
  report: (answer: T) => string,
  json = false,
  found = answer.definitions.length > 0,
): number {
  if (json) print(`${JSON.stringify(answer)}\n`);
  else if (found) print(report(answer));
  else warn(report(answer).trimEnd());
  return found ? 0 : 1;
}
