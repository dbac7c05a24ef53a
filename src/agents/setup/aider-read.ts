import { InputError, messageOf } from "../../platform/input-error.ts";
import { type Edit, lineEndingOf } from "./edit.ts";

const MARK = " # winnow";
const READ_LINE = /^read:[ \t]*([^\r\n]*?)((?:[ \t]+#[^\r\n]*)?)(?=\r?$)/m;

function filesRead(text: string, file: string): unknown[] {
  try {
    return [(Bun.YAML.parse(text) as { read?: unknown } | null)?.read ?? []].flat();
  } catch (error) {
    throw new InputError(`${file}: not valid YAML: ${messageOf(error)}`);
  }
}

function withItem(text: string, item: string): string {
  const ending = lineEndingOf(text);
  const found = READ_LINE.exec(text);
  if (!found) return `${text}${/[^\n]$/.test(text) ? ending : ""}read: [${item}]${MARK}${ending}`;
  const [line, value = "", comment] = found;
  const [before, after] = [text.slice(0, found.index), text.slice(found.index + line.length)];
  if (value === "") {
    const indent = /^(?:\s*#.*)*\s*?\n([ \t]*)-/.exec(after)?.[1] ?? "  ";
    return `${before}${line}${ending}${indent}- ${item}${MARK}${after}`;
  }
  const others = value.replace(/^\[(.*?),?\s*\]$/, "$1");
  return `${before}read: [${others}${others.trim() && ", "}${item}]${comment}${MARK}${after}`;
}

/** Aider loads no file of conventions by itself: its settings must list it under `read`. */
export function aiderRead(file: string, conventions: string): Edit {
  const item = JSON.stringify(conventions);
  const own = RegExp.escape(item);
  return {
    file,
    add(text): string {
      const before = filesRead(text, file);
      if (before.includes(conventions)) return text;
      const result = withItem(text, item);
      if (filesRead(result, file).length === before.length + 1) return result;
      throw new InputError(`${file}: cannot extend "read"; add ${item} to it`);
    },
    remove: (text) =>
      text
        .replace(new RegExp(`^(?:read: \\[${own}\\]|[ \\t]*- ${own})${MARK}(?:\\r?\\n|$)`, "m"), "")
        .replace(new RegExp(`, ${own}(\\].*)${MARK}`), "$1"),
    isCurrent: (text) => filesRead(text, file).includes(conventions),
  };
}
