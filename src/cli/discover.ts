import { InputError } from "../platform/input-error.ts";
import { print } from "../platform/stdio.ts";
import { defineCommand, wholeNumber } from "./command.ts";

export default defineCommand({
  summary: "Rank the tool calls that cost your agents most",
  usage: ["[TRANSCRIPT | FOLDER]... [--agent NAME] [--days N] [--top N] [--json]", "--open"],
  options: {
    agent: { value: "NAME", choices: ["claude", "codex"], help: "Read only this agent's transcripts" },
    days: { value: "N", help: "Read the transcripts of the last N days: 30 by default, 0 for all" },
    top: { value: "N", help: "Show N rows: 20 by default, all with --json" },
    json: { help: "Print JSON" },
    open: { help: "Browse the report in the workbench, where Enter opens an output" },
  },
  examples: ["winnow discover", "winnow discover --agent codex --days 7 --json"],
  async run({ options, operands }): Promise<number> {
    if (options.open) {
      if (operands.length > 0 || Object.keys(options).length > 1)
        throw new InputError("--open takes no other argument");
      return (await import("../workbench/open.ts")).openWorkbench({ kind: "report", report: "discover" });
    }
    const [days, top] = [wholeNumber("days", options.days), wholeNumber("top", options.top)];
    const { discover } = await import("../agents/discover/report.ts");
    const { discoveryJson, formatDiscovery } = await import("../agents/discover/format.ts");
    const report = await discover({ places: operands, agent: options.agent, days, showsProgress: true });
    print(options.json ? `${JSON.stringify(discoveryJson(report, top), null, 2)}\n` : formatDiscovery(report, top));
    return 0;
  },
});
