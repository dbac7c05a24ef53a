import { InputError } from "../../platform/input-error.ts";
import { type Edit, lineEndingOf, withLineEndings } from "./edit.ts";

const START = "<!-- winnow:start -->";
const END = "<!-- winnow:end -->";
const BLOCK = /(?:(?<=\n)\r?\n)?<!-- winnow:start -->.*?<!-- winnow:end -->(?:\r?\n)?/gs;

/** The front matter with which an editor applies a rule file to every request. */
export const ALWAYS_ON = "---\ntrigger: always_on\n---\n";

const INSTRUCTIONS = `${START}
## Command output

Run tests, builds, linters and installs through Winnow, as in \`winnow run -- npm test\`. The command and its exit
status stay the same; noise goes, while failures, warnings and totals stay. Keep \`cd\` and \`export\` outside it, and
leave it out where the output goes on to a pipe, a file or a variable.

- Before you run a command again for more detail, use the \`winnow show ID\` on its last line. It prints the original,
  and takes a range such as \`120-180\` or \`--grep PATTERN\`.
- Search before you read, and read ranges of lines, not whole files. \`winnow outline FILE\` lists a file's symbols.
- Ask for a summary first (\`git diff --stat\`, \`git log --oneline\`), then for the paths that matter.
- Use no watch modes, pagers or prompts: run each command once, to its end.
${END}
`;

/** The marked block in a Markdown file. `frontMatter` starts a file that is new. */
export function instructions(file: string, frontMatter = ""): Edit {
  return {
    file,
    add(text): string {
      const ending = lineEndingOf(text);
      const before = text === "" ? frontMatter : text;
      const gap = before === "" ? "" : ending.repeat(before.endsWith("\n") ? 1 : 2);
      return before + gap + withLineEndings(INSTRUCTIONS, ending);
    },
    remove(text): string {
      // With one mark gone, the user's own text could be taken for part of the block.
      if (text.split(START).length !== text.split(END).length)
        throw new InputError(`${file}: ${START} and ${END} do not pair up`);
      const rest = text.replace(BLOCK, "");
      return rest !== text && withLineEndings(rest, "\n").trim() === frontMatter.trim() ? "" : rest;
    },
    isCurrent: (text) => withLineEndings(text, "\n").includes(INSTRUCTIONS.trimEnd()),
  };
}
