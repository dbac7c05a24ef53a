import { warn } from "../platform/stdio.ts";
import { loadCatalog } from "../profiles/catalog.ts";
import { loadConfig } from "../profiles/config.ts";
import { choose, enabledEntries } from "../profiles/selection.ts";
import { filterRecorded } from "../proxy/session.ts";

export interface ToolCall {
  name: string;
  arguments?: Record<string, unknown>;
}

const NAMES_A_FILE = /(?:^|[_-]|(?<=[a-z])(?=[A-Z]))(?:[Pp]aths?|[Ff]iles?|[Ff]ile(?:name|path)s?|[Uu]r[il]|UR[IL])$/;

/** A tool that no profile knows is taken to read when it is given a file or an address. */
function returnsContent({ name, arguments: given }: ToolCall): boolean {
  const profiles = choose(enabledEntries(loadCatalog(), loadConfig()), { tool: name }).map(({ profile }) => profile);
  if (profiles.length === 0) return Object.keys(given ?? {}).some((key) => NAMES_A_FILE.test(key));
  return profiles.every(({ content, rules }) => content && rules.length === 0);
}

const warned = new Set<string>();

function warnOnce(message: string): void {
  if (!warned.has(message)) warn(message);
  warned.add(message);
}

/** Records the texts of one result, and gives what replaces each, if anything. Content keeps even its line endings. */
export function filterTexts(call: ToolCall, texts: string[]): (string | undefined)[] {
  const whole = returnsContent(call);
  return texts.map((original) => {
    const { text, changed } = filterRecorded(Buffer.from(original), {
      via: "mcp",
      tool: call.name,
      accept: () => !whole,
      onWarning: warnOnce,
    });
    return changed ? text : undefined;
  });
}
