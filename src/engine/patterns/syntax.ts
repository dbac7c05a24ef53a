/**
 * Patterns are JavaScript regular expressions. A leading `(?i)` ignores case, and Unicode mode is on only where the
 * pattern needs it, because it rejects escapes such as `\-` that people commonly write.
 */
export function splitFlags(pattern: string): [source: string, flags: string] {
  const ignoresCase = pattern.startsWith("(?i)");
  const source = ignoresCase ? pattern.slice(4) : pattern;
  return [source, (ignoresCase ? "i" : "") + (/\\[pPu]\{|[\ud800-\udbff]/.test(source) ? "u" : "")];
}

/** A pattern that matches `text` literally. */
export function escapePattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
