import { InputError } from "../platform/input-error.ts";
import { print, warn } from "../platform/stdio.ts";
import { defineCommand } from "./command.ts";

export default defineCommand({
  summary: "Draft a profile from the line shapes that fill an output",
  usage: ["[FILE | SAMPLE | RUN]... [--command LINE] [--name NAME]"],
  options: {
    command: { value: "LINE", help: "The command that printed it, which the profile will match" },
    name: { value: "NAME", help: "The profile's name; by default taken from the command" },
  },
  examples: [
    "winnow suggest build.log --command ./build.sh > build.json",
    "./deploy.sh 2>&1 | winnow suggest --command ./deploy.sh",
    "winnow suggest deploy/passing deploy/failing",
  ],
  async run({ operands, options }) {
    const { readOutput } = await import("../suggest/outputs.ts");
    const { draftProfile } = await import("../suggest/draft-profile.ts");
    const { formatJson } = await import("../platform/documents.ts");
    if (operands.length === 0 && process.getBuiltinModule("node:tty").isatty(0)) {
      throw new InputError("suggest needs a file, a sample, a run or standard input");
    }
    const outputs = (operands.length > 0 ? operands : ["-"]).map(readOutput);
    const { profile, drafts, beside } = await draftProfile(outputs, options);
    print(formatJson(profile));
    for (const { rule, lines, tokens } of drafts) warn(`${rule.id}: ${lines} lines, ${tokens} tokens (o200k_base)`);
    if (beside.length > 0) warn(`no rule is drafted for lines that built-in profiles handle: ${beside.join(", ")}`);
    else if (drafts.length === 0) warn("no shape of line is both common and free of facts");
    return 0;
  },
});
