import { type LineEvent, lineReports, textOf } from "../engine/events.ts";
import type { Plan } from "../engine/plan.ts";
import { print, readChunks, warn } from "../platform/stdio.ts";
import { catalogWarnings, loadCatalog } from "../profiles/catalog.ts";
import { loadConfig } from "../profiles/config.ts";
import { planFor } from "../profiles/selection.ts";
import { Session } from "../proxy/session.ts";
import { defineCommand, wholeNumber } from "./command.ts";

export default defineCommand({
  summary: "Filter saved output, from a file or standard input",
  usage: ["[FILE] [--command LINE] [--exit N] [--profile NAME|FILE] [--bare] [--json]"],
  options: {
    command: { value: "LINE", help: "The command that printed it, which chooses the profile" },
    tool: { value: "NAME", help: "The MCP tool that returned it, which chooses the profile" },
    exit: { value: "N", help: "The command's exit status" },
    profile: { value: "NAME|FILE", help: "Apply this profile, whatever the command" },
    bare: { help: "Apply the profile's rules alone: no other layer, no closing line" },
    json: { help: "Print the output, its token counts and each line's verdict" },
  },
  examples: ["winnow filter build.log", 'pytest -v 2>&1 | winnow filter --command "pytest -v"'],
  maxOperands: 1,
  async run({ options, operands: [file = "-"] }) {
    const { command, tool, bare } = options;
    const exit = wholeNumber("exit", options.exit);
    const catalog = loadCatalog();
    const config = loadConfig();
    const profile =
      options.profile === undefined
        ? undefined
        : (await import("../profiles/store.ts")).findProfile(catalog, options.profile);
    for (const warning of [...catalogWarnings(catalog), config.problem ?? []].flat()) warn(warning);
    const plan: Plan = planFor(catalog, config, { command, tool, profile, bare });
    const events: LineEvent[] = [];
    const raw: Buffer[] = [];
    const onEvents = (more: readonly LineEvent[]): void => {
      for (const event of more) events.push(event);
    };
    const session = new Session({
      via: "filter",
      command,
      tool,
      config,
      plan,
      onWarning: warn,
      onEvents: options.json ? onEvents : undefined,
    });
    for (const bytes of readChunks(file)) {
      const text = session.write(bytes);
      if (options.json) raw.push(Buffer.from(bytes));
      else print(text);
    }
    const last = session.end(exit);
    if (!options.json) {
      print(last);
      return 0;
    }
    const count = await (await import("../tokens/counter.ts")).loadCounter();
    const output = textOf(events);
    const tokens = { raw: count(Buffer.concat(raw).toString()), filtered: count(output) };
    print(`${JSON.stringify({ output, tokens, lines: lineReports(events) })}\n`);
    return 0;
  },
});
