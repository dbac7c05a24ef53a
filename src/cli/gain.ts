import { InputError } from "../platform/input-error.ts";
import { Progress } from "../platform/progress.ts";
import { print } from "../platform/stdio.ts";
import { defineCommand, wholeNumber } from "./command.ts";

export default defineCommand({
  summary: "Report the tokens saved, and how often a filtered output was not enough",
  usage: ["[--daily] [--weekly] [--top N] [--history N] [--json | --csv | --open]"],
  maxOperands: 0,
  options: {
    daily: { help: "List every day" },
    weekly: { help: "List every week" },
    top: { value: "N", help: "How many commands and rules to list; 10 by default" },
    history: { value: "N", help: "List the last N runs" },
    json: { help: "Print the report as JSON" },
    csv: { help: "Print the report as one CSV table" },
    open: { help: "Open the report in the workbench, where Enter opens a command's output" },
  },
  examples: ["winnow gain", "winnow gain --weekly --top 5", "winnow gain --history 100 --csv > gain.csv"],
  async run({ options }) {
    if (options.json && options.csv) throw new InputError("choose one of --json and --csv");
    const lengths = { top: wholeNumber("top", options.top), history: wholeNumber("history", options.history) };
    if (options.open) return (await import("../workbench/open.ts")).openWorkbench({ kind: "report", report: "gain" });
    const progress = new Progress();
    const { gainReport } = await import("../proxy/gain/report.ts");
    const report = await gainReport({ ...lengths, onProgress: (text) => progress.update(text) });
    progress.clear();
    if (options.json) print(`${JSON.stringify(report, null, 2)}\n`);
    else if (options.csv) print((await import("../proxy/gain/csv.ts")).gainCsv(report));
    else print((await import("../proxy/gain/text.ts")).formatGain(report, options));
    return 0;
  },
});
