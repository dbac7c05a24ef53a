import { indexOptions, nameIn, printAnswer, queryOptions } from "./code-query.ts";
import { defineCommand } from "./command.ts";

export default defineCommand({
  summary: "List what calls, imports, extends or uses a definition",
  usage: ["[FILE:]NAME"],
  options: queryOptions,
  examples: ["winnow callers parse", "winnow callers Parser.parse", "winnow callers src/parser.ts:parse"],
  maxOperands: 1,
  async run({ options, operands }) {
    const [{ findCallers }, { callersReport }] = await Promise.all([
      import("../code/answers.ts"),
      import("../code/reports.ts"),
    ]);
    return printAnswer(await findCallers(nameIn(operands), indexOptions(options.root)), callersReport, options.json);
  },
});
