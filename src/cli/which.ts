import { InputError } from "../platform/input-error.ts";
import { print } from "../platform/stdio.ts";
import { type Catalog, type CatalogEntry, loadCatalog } from "../profiles/catalog.ts";
import { type CommandLine, commandsIn } from "../profiles/command-line.ts";
import { type Config, configFile, isSwitchedOff, loadConfig } from "../profiles/config.ts";
import { type Choice, choose, enabledEntries } from "../profiles/selection.ts";
import { leavesAlone } from "../proxy/exemption.ts";
import { defineCommand } from "./command.ts";

function title({ name, origin, file }: CatalogEntry): string {
  return `${name} (${file ?? origin})`;
}

function applied({ entry, profile, subject, pattern }: Choice): string[] {
  const content = profile.content ? ["  it prints content, so what these rules leave arrives whole"] : [];
  return [title(entry), `  because ${JSON.stringify(subject)} matches /${pattern}/`, ...content];
}

/** The profiles that match the command and still do not apply, each with the reason. */
function passedOver(command: CommandLine, chosen: Choice[], { untrusted }: Catalog, config: Config): string[] {
  const isChosen = ({ name, file }: CatalogEntry): boolean =>
    chosen.some(({ entry }) => entry.name === name && entry.file === file);
  const reasonFor = (entry: CatalogEntry): string => {
    if (untrusted.includes(entry.file ?? "")) return "it is not trusted; review it and run: winnow trust";
    if (config.disabledProfiles.includes(entry.name)) return `${configFile()} disables it`;
    if (entry.addsArguments) return "it adds arguments, so it applies only under winnow run, once you turn them on";
    return "another profile takes the command's output as its own";
  };
  return loadCatalog({ obeyUntrusted: true })
    .entries.filter((entry) => !isChosen(entry) && choose([entry], { command }).length > 0)
    .map((entry) => `Not applied: ${title(entry)}: ${reasonFor(entry)}`);
}

function explain(command: CommandLine): string[] {
  const config = loadConfig();
  if (isSwitchedOff()) return ["Nothing is filtered: WINNOW=off is set."];
  if (leavesAlone(command, config))
    return [`Not filtered: it is Winnow's own output, or never_filter in ${configFile()} lists it.`];
  const catalog = loadCatalog();
  const chosen = choose(enabledEntries(catalog, config), { command });
  const seen =
    commandsIn(command)
      .map((text) => JSON.stringify(text))
      .join(", ") || "a command that prints nothing";
  return [
    ...(chosen.length > 0 ? chosen.flatMap(applied) : [`No profile matches ${seen}.`]),
    ...(chosen.some(({ profile }) => profile.content)
      ? []
      : ["Profiles also apply by the look of the output, then the generic layers."]),
    ...passedOver(command, chosen, catalog, config),
    ...[...catalog.problems, config.problem ?? []].flat().map((problem) => `Broken: ${problem}`),
    ...(config.settings.lossless ? ["Lossless mode is on, so no profile's rules run."] : []),
  ];
}

export default defineCommand({
  summary: "Say which profile applies to a command, and why",
  usage: ["-- CMD...", "-c LINE"],
  options: { line: { short: "c", value: "LINE", help: "A whole shell line" } },
  examples: ["winnow which -- npx vitest run", 'winnow which -c "cd api && uv run pytest"'],
  wraps: true,
  run({ options, command }) {
    // One word with spaces in it is a quoted shell line.
    const line = options.line ?? (command.length === 1 ? (command[0] as string) : command);
    if (line.length === 0) throw new InputError("which needs a command: winnow which -- CMD...");
    print(`${explain(line).join("\n")}\n`);
    return 0;
  },
});
