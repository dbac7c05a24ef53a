import { InputError } from "../../platform/input-error.ts";
import { type Edit, withLineEndings } from "./edit.ts";

const MARK = "winnow init --agent";
const PROGRAM = /^const WINNOW = (".*");/m;

/** A file that is Winnow's alone. Its content must name the command that wrote it. */
export function ownFile(file: string, content: string): Edit {
  return {
    file,
    add(text): string {
      if (text.trim() !== "") throw new InputError(`${file}: exists, and Winnow did not write it`);
      return content;
    },
    remove: (text) => (text.includes(MARK) ? "" : text),
    isCurrent: (text) => withLineEndings(text, "\n") === content,
    programIn: (text) => JSON.parse(PROGRAM.exec(text)?.[1] ?? "null") ?? undefined,
  };
}

/** A plugin whose `WINNOW` constant is set to the program. */
export function pluginFile(file: string, source: string, program: string): Edit {
  return ownFile(
    file,
    source.replace(PROGRAM, () => `const WINNOW = ${JSON.stringify(program)};`),
  );
}
