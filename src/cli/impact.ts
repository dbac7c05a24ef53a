import { InputError } from "../platform/input-error.ts";
import { indexOptions, nameIn, printAnswer, queryOptions } from "./code-query.ts";
import { defineCommand, wholeNumber } from "./command.ts";

export default defineCommand({
  summary: "List what depends on a definition or a change, directly and onward, and the tests it reaches",
  usage: ["[FILE:]NAME", "--diff [REVISION]"],
  options: {
    diff: { help: "Start from what differs from a git revision, HEAD by default" },
    depth: { value: "N", help: "Go at most this many steps" },
    ...queryOptions,
  },
  examples: ["winnow impact Parser.parse", "winnow impact --diff", "winnow impact --diff main --depth 2"],
  maxOperands: 1,
  async run({ options, operands }) {
    const subject = options.diff ? { revision: operands[0] ?? "HEAD" } : { name: nameIn(operands) };
    const depth = wholeNumber("depth", options.depth);
    if (depth === 0) throw new InputError("--depth takes 1 or more");
    const [{ findImpact }, { impactReport }] = await Promise.all([
      import("../code/answers.ts"),
      import("../code/reports.ts"),
    ]);
    return printAnswer(
      await findImpact(subject, depth, indexOptions(options.root)),
      impactReport,
      options.json,
      options.diff,
    );
  },
});
