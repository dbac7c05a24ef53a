import { InputError } from "../platform/input-error.ts";
import { print, warn } from "../platform/stdio.ts";
import { defineCommand } from "./command.ts";

export default defineCommand({
  summary: "Print the imports, types and signatures of source files, with line ranges for their bodies",
  usage: ["FILE...", "--open FILE"],
  options: { open: { help: "Show the file beside its outline in the workbench" } },
  examples: ["winnow outline src/parser.ts", "winnow outline server/*.go", "winnow outline --open app.py"],
  async run({ options, operands: files }) {
    if (files.length === 0) throw new InputError("name one or more source files");
    if (options.open) {
      if (files.length > 1) throw new InputError("--open takes one file");
      return (await import("../workbench/open.ts")).openWorkbench({ kind: "outline", file: files[0] as string });
    }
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
