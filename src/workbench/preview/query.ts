import { escapePattern } from "../../engine/patterns/syntax.ts";

/** A search is for literal text, and minds case only if it has a capital. */
export function searchPattern(query: string, flags = ""): RegExp {
  return new RegExp(escapePattern(query), query === query.toLowerCase() ? `i${flags}` : flags);
}
