import { InputError } from "../platform/input-error.ts";
import { Progress } from "../platform/progress.ts";
import { print, warn } from "../platform/stdio.ts";
import { defineCommand } from "./command.ts";

const VERBS = { added: "imported", replaced: "replaced", unchanged: "already have" };

export default defineCommand({
  summary: "Add profiles from Winnow, termclean, snip or rtk files to your own",
  usage: ["[--force] [--add-arguments] FILE|FOLDER..."],
  options: {
    force: { short: "f", help: "Replace profiles and samples of the same names" },
    "add-arguments": { help: "Let the profiles add arguments to the commands that winnow run starts" },
    project: { help: "Import into this project's .winnow folder" },
  },
  examples: [
    "winnow import my-build.json",
    "winnow import ~/.config/snip/filters",
    "winnow import --force .rtk/filters.toml",
  ],
  async run({ options, operands }) {
    const sources = operands.map((source) => (source === "-" ? "/dev/stdin" : source));
    if (sources.length === 0) throw new InputError("import needs a file or a folder; see winnow import --help");
    const { importFiles } = await import("../exchange/import.ts");
    const progress = new Progress();
    const { profiles, samples, conflicts, problems, notes } = importFiles(sources, {
      overwrite: options.force,
      addArguments: options["add-arguments"],
      place: options.project ? "project" : "user",
      onFile: (file) => progress.update(`importing ${file.slice(-60)}`),
    });
    progress.clear();
    for (const { name, file, outcome, inactive } of profiles)
      print(`${VERBS[outcome]} ${name}${inactive ? " (inactive)" : ""}: ${file}\n`);
    if (samples.length > 0)
      print(`with ${samples.length} sample${samples.length === 1 ? "" : "s"}; check with: winnow test\n`);
    for (const note of notes) print(`note: ${note}\n`);
    for (const conflict of conflicts) warn(`${conflict}; --force replaces it`);
    for (const problem of problems) warn(problem);
    return problems.length > 0 ? 2 : conflicts.length > 0 ? 1 : 0;
  },
});
