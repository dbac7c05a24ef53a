import { InputError } from "../platform/input-error.ts";
import { print, warn } from "../platform/stdio.ts";
import { defineCommand } from "./command.ts";

export default defineCommand({
  summary: "Print the imports, types and signatures of source files, with line ranges for their bodies",
  usage: ["FILE..."],
  options: {},
  examples: ["winnow outline src/parser.ts", "winnow outline server/*.go"],
  async run({ operands, command }) {
    const files = [...operands, ...command];
    if (files.length === 0) throw new InputError("name one or more source files");
    const { outlineReports } = await import("../code/outlines.ts");
    let status = 0;
    for await (const report of outlineReports(files)) {
      if (report instanceof InputError) {
        warn(report.message);
        status = 2;
      } else if (!print(report)) break;
    }
    return status;
  },
});
