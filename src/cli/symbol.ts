import { indexOptions, nameIn, printAnswer, queryOptions } from "./code-query.ts";
import { defineCommand } from "./command.ts";

export default defineCommand({
  summary: "Print the source and place of a definition",
  usage: ["[FILE:]NAME"],
  options: queryOptions,
  examples: ["winnow symbol parse", "winnow symbol Parser.parse", "winnow symbol src/parser.ts:parse"],
  maxOperands: 1,
  async run({ options, operands }) {
    const [{ findSymbol }, { symbolReport }] = await Promise.all([
      import("../code/answers.ts"),
      import("../code/reports.ts"),
    ]);
    return printAnswer(await findSymbol(nameIn(operands), indexOptions(options.root)), symbolReport, options.json);
  },
});
