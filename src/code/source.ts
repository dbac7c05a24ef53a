import { fs } from "../platform/builtins.ts";
import { readBytes } from "../platform/files.ts";
import { InputError } from "../platform/input-error.ts";
import type { Language } from "./language.ts";
import { LANGUAGES, languageOf } from "./languages.ts";

/** The largest file that is parsed. A syntax tree takes some fifty times its file's size. */
export const SOURCE_LIMIT = 8 * 1024 * 1024;

export interface Source {
  file: string;
  language: Language;
  bytes: Uint8Array;
  /** Without byte order mark, and with plain line feeds. */
  text: string;
}

function knownLanguage(file: string): Language {
  const language = languageOf(file);
  if (language) return language;
  const known = LANGUAGES.map(({ name, extensions }) => `${name} (${extensions.join(" ")})`).join(", ");
  throw new InputError(`${file}: unknown language; the supported ones are ${known}`);
}

export function sourceOf(file: string, bytes: Uint8Array): Source {
  const language = knownLanguage(file);
  if (bytes.includes(0)) throw new InputError(`${file}: UTF-16 or binary data, not UTF-8 source`);
  return { file, language, bytes, text: new TextDecoder().decode(bytes).replaceAll("\r\n", "\n") };
}

export function readSource(file: string): Source {
  if (fs.existsSync(file) && !fs.statSync(file).isFile())
    throw new InputError(`${file}: not a file; name source files`);
  return sourceOf(file, readBytes(file, SOURCE_LIMIT));
}

/** The lines of a text, where a final line feed starts no further line. */
export function linesOf(text: string): string[] {
  const lines = text.split("\n");
  if (lines.at(-1) === "") lines.pop();
  return lines;
}
