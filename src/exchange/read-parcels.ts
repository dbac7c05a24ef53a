import { parseJson } from "../platform/documents.ts";
import { InputError, messageOf } from "../platform/input-error.ts";
import { readBundle } from "./bundle.ts";
import type { ParcelReader } from "./formats.ts";
import { readRtk } from "./rtk.ts";
import { readSnip } from "./snip/import.ts";
import { readTermclean } from "./termclean.ts";

type Syntax = "JSON" | "TOML" | "YAML";

function syntaxOf(text: string, file: string): Syntax {
  if (/\.json$/i.test(file)) return "JSON";
  if (/\.ya?ml$/i.test(file)) return "YAML";
  if (/\.toml$/i.test(file) || /^\[(?:filters|command_profile)\b/m.test(text)) return "TOML";
  return /^\s*[[{]/.test(text) ? "JSON" : "YAML";
}

function parse(text: string, file: string, syntax: Syntax): unknown {
  if (syntax === "JSON") return parseJson(text, file);
  try {
    return (syntax === "TOML" ? Bun.TOML : Bun.YAML).parse(text.replaceAll("\r\n", "\n"));
  } catch (error) {
    throw new InputError(`${file}: not valid ${syntax}: ${messageOf(error).replace(/^\w+ Parse error: /, "")}`);
  }
}

/** The parcels of a file in any of the formats, which is told by its content. */
export function readParcels(text: string, file: string): ParcelReader[] {
  if (text.trim() === "") throw new InputError(`${file}: the file is empty`);
  const syntax = syntaxOf(text, file);
  const document = parse(text, file, syntax);
  if (typeof document !== "object" || document === null) {
    throw new InputError(`${file}: not a Winnow profile or bundle, nor a termclean, snip or rtk filter`);
  }
  if ("command_profile" in document) return readTermclean(document, file);
  if (syntax === "TOML") return readRtk(document, file);
  if (syntax === "JSON" && !("pipeline" in document)) return [() => readBundle(document, file)];
  return (Array.isArray(document) ? document : [document]).map((filter) => () => readSnip(filter, file));
}
