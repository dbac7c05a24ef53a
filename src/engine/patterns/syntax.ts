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

/** The same pattern with no capturing group, so that it can stand beside others in one expression. */
export function withoutCaptures(source: string): string {
  return source.replace(/\\.|\[(?:\\.|[^\]\\])*\]|\((?!\?)|\(\?<\w+>/gs, (part) =>
    part.startsWith("(") ? "(?:" : part,
  );
}

/** The same pattern, unable to match a line feed, so that with the `m` flag it sees one line of a larger text. */
export function withinLine(source: string): string {
  return source.replace(/\\(?:x..|u....|c.|.)|\[(?:\\.|[^\]\\])*\]|\n/gs, (part) => {
    if (/^\\[bB]$/.test(part) || !new RegExp(part).test("\n")) return part;
    return part === "\\s" ? "[^\\S\\n]" : /^\[\^[^-]/.test(part) ? `[^\\n${part.slice(2)}` : `(?:(?!\\n)${part})`;
  });
}
