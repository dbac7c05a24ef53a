import { languageOf } from "../../code/languages.ts";
import { textOf } from "../../engine/events.ts";
import type { TokenCounter } from "../../tokens/counter.ts";
import { isFiltered } from "../hook/shorten.ts";
import type { Row } from "./report.ts";

/** A call that costs less is not worth a thought. */
const CHEAP_CALL = 250;
/** Outlining parses the file, so only the costliest rows get it. */
const OUTLINED_ROWS = 50;
const NUMBERED_LINE = /^ *\d+[\t→](.*)$/gm;

/** What `winnow outline` would have printed for the file as it was read, in tokens. */
async function outlineTokens({ file, largest }: Row, count: TokenCounter): Promise<number | undefined> {
  if (file === undefined || !languageOf(file) || largest.output.includes("\0")) return undefined;
  const [{ outlineSource }, { sourceOf }] = await Promise.all([
    import("../../code/outline.ts"),
    import("../../code/source.ts"),
  ]);
  const numbered = /^ *1[\t→]/.test(largest.output);
  const text = numbered
    ? Array.from(largest.output.matchAll(NUMBERED_LINE), ([, line]) => line).join("\n")
    : largest.output;
  return count(textOf((await outlineSource(sourceOf(file, Buffer.from(text)))).events));
}

/** What would save more than filtering does. Rows come costliest first, and `rank` is this one's place. */
export async function adviceFor(row: Row, rank: number, count: TokenCounter): Promise<string | undefined> {
  const { kind, file, profiles, removed, tokens, calls, largest } = row;
  if (tokens / calls < CHEAP_CALL || removed > tokens / 2) return undefined;
  if (kind === "search") return "narrow the search";
  if (kind === "shell")
    return profiles.length === 0 && !isFiltered(largest.output) ? "no profile: write one" : undefined;
  if (file === undefined) return undefined;
  const outline = rank < OUTLINED_ROWS ? await outlineTokens(row, count).catch(() => undefined) : undefined;
  const saved = Math.floor(100 - (100 * (outline ?? largest.tokens)) / largest.tokens);
  return saved >= 30 ? `whole file; its outline is ${saved}% shorter` : "whole file; read a range";
}
