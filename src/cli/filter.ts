import { type LineEvent, lineReports, UNCLAIMED } from "../engine/events.ts";
import { countLineFeeds } from "../history/original-format.ts";
import { InputError } from "../platform/input-error.ts";
import { Progress } from "../platform/progress.ts";
import { print, readChunks, readUpTo, warn } from "../platform/stdio.ts";
import { type Catalog, catalogWarnings, loadCatalog } from "../profiles/catalog.ts";
import { loadConfig } from "../profiles/config.ts";
import type { Profile } from "../profiles/schema.ts";
import { planFor } from "../profiles/selection.ts";
import { leavesAlone } from "../proxy/exemption.ts";
import { filterRecorded, Session, type SessionOptions } from "../proxy/session.ts";
import { defineCommand, wholeNumber } from "./command.ts";

/** `--json` holds the whole input and an entry for each of its lines. */
const JSON_MEGABYTES = 128;

function printText(file: string, session: Session, exit: number | undefined): void {
  const progress = new Progress();
  let size = 0;
  for (const bytes of readChunks(file)) {
    const text = session.write(bytes);
    size += bytes.length;
    if (text !== "") progress.clear();
    else if (file !== "-") progress.update(`filtered ${Math.round(size / 1e6)} MB`);
    if (!print(text)) break;
  }
  progress.clear();
  print(session.end(exit));
}

async function printJson(file: string, session: SessionOptions, exit: number | undefined): Promise<void> {
  const raw = readUpTo(file, JSON_MEGABYTES * 2 ** 20);
  if (!raw) throw new InputError(`--json takes at most ${JSON_MEGABYTES} MB of input`);
  const batches: (readonly LineEvent[])[] = [];
  const { text: output } = filterRecorded(raw, { ...session, exit, onEvents: (events) => batches.push(events) });
  const lines = lineReports(batches.flat());
  // Lines that the engine never dealt with, because Winnow is off or filtering failed, were shown as they came.
  const total = countLineFeeds(raw) + (raw.length > 0 && raw.at(-1) !== 10 ? 1 : 0);
  while (lines.length < total) lines.push({ n: lines.length + 1, verdict: "kept", rule: UNCLAIMED });
  const count = await (await import("../tokens/counter.ts")).loadCounter();
  print(`${JSON.stringify({ output, tokens: { raw: count(raw.toString()), filtered: count(output) }, lines })}\n`);
}

/** An untrusted profile is applied if it is asked for, as its file would be, but never in place of another. */
async function profileNamed(name: string, catalog: Catalog): Promise<Profile> {
  const { findProfile } = await import("../profiles/store.ts");
  const isKnown = catalog.entries.some((entry) => entry.name === name);
  return findProfile(isKnown || catalog.untrusted.length === 0 ? catalog : loadCatalog({ obeyUntrusted: true }), name);
}

export default defineCommand({
  summary: "Filter saved output, from a file or standard input",
  usage: ["[FILE] [--command LINE] [--exit N] [--profile NAME|FILE] [--bare] [--json] [--format markdown]"],
  options: {
    command: { value: "LINE", help: "The command that printed it, which chooses the profile" },
    tool: { value: "NAME", help: "The MCP tool that returned it, which chooses the profile" },
    exit: { value: "N", help: "The command's exit status" },
    profile: { value: "NAME|FILE", help: "Apply this profile, whatever the command" },
    bare: { help: "Apply the profile's rules alone: no other layer, no closing line" },
    json: { help: "Print the output, its token counts and each line's verdict" },
    format: { value: "FORMAT", choices: ["text", "markdown"], help: "markdown prints a summary of the failures" },
  },
  examples: ["winnow filter build.log", 'pytest -v 2>&1 | winnow filter --command "pytest -v"'],
  maxOperands: 1,
  async run({ options, operands: [file = "-"] }) {
    const { command, tool, bare, format } = options;
    const exit = wholeNumber("exit", options.exit);
    const catalog = loadCatalog();
    const config = loadConfig();
    const profile = options.profile === undefined ? undefined : await profileNamed(options.profile, catalog);
    const isWaiting = profile !== undefined && !catalog.entries.some(({ name }) => name === profile.name);
    const warnings = catalogWarnings(isWaiting ? { ...catalog, untrusted: [] } : catalog);
    for (const warning of [...warnings, config.problem ?? []].flat()) warn(warning);
    const plan = planFor(catalog, config, { command, tool, profile, bare });
    const session: SessionOptions = { via: "filter", command, tool, config, plan, format, onWarning: warn };
    if (options.json) await printJson(file, session, exit);
    else if (leavesAlone(command, config)) readChunks(file).every((bytes) => print(bytes));
    else printText(file, new Session(session), exit);
    return 0;
  },
});
