import { fs } from "../platform/builtins.ts";
import { quoteWord } from "../profiles/command-line.ts";

/** Shell text for any bytes. Only those past ASCII go through `$(...)`, which would trim a line feed. */
function quoteBytes(bytes: string): string {
  const octal = (run: string): string => Array.from(run, (byte) => `\\${byte.charCodeAt(0).toString(8)}`).join("");
  const parts = bytes.split(/([\x80-\xff]+)/);
  return parts.map((part, index) => (index % 2 === 0 ? quoteWord(part) : `"$(printf '${octal(part)}')"`)).join("");
}

/**
 * Bun decodes its arguments, so a file name that is not UTF-8 would reach the command changed. Linux keeps the
 * bytes, and a shell can pass them on. Winnow's arguments end with the command's, so they are matched from the end.
 */
export function withExactArguments(argv: readonly string[]): readonly string[] {
  if (!fs.existsSync("/proc/self/cmdline")) return argv;
  const given = fs.readFileSync("/proc/self/cmdline", "latin1").split("\0").slice(0, -1);
  const decoded = given.map((bytes) => Buffer.from(bytes, "latin1").toString());
  let before = given.length;
  const words = argv.toReversed().map((word) => {
    const at = word.includes("\ufffd") ? decoded.lastIndexOf(word, before - 1) : -1;
    if (at < 0) return quoteWord(word);
    before = at;
    return quoteBytes(given[at] as string);
  });
  return ["/bin/sh", "-c", `exec ${words.reverse().join(" ")}`];
}
