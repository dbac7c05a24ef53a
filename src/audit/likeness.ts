import { essenceOf } from "../engine/signal.ts";
import { withoutSpelledEscapes } from "./wrappers.ts";

/** What differs between two runs of one command, besides the timings that every reader of signal ignores. */
const RUN_SPECIFIC =
  /\b\d{1,3}[hm] ?(?=\d[\d.]*[ms])|\b\d\d?:\d\d\.\d+\b|\b(?:[Ee]lapsed|duration(?:_?[Mm]s)?|[Tt]ime)"?[:= ] ?\d+\.?\d*(?![\w.:-]| [a-z])|(?:\b(?:pc|bp|sp) )?\b0x[\da-f]{9,}\b|^==\d+==|\(cached\)|\(\d+\)(?= panicked)|(?<=\bgoroutine |\b[Pp][Ii][Dd][ =:]+)\d+|\/tmp\/(?:tmp\.?|go-build|pytest-of-\w+\/pytest-)\w+/g;

/** What a place says beyond its file, line and function: an offset in machine code, a nameless block, a project file. */
const BESIDE_PLACE =
  /^\S+\/ld: (?=\S+:\(\.text)|\(\.text[\w.]*\+0x[\da-f]+\)| ?\+0x[\da-f]+\b|(?<=\b(?:at|by) )0x[\dA-F]+: |:in [`']block (?:\(\d levels\) )?in <(?:top \(required\)|main)>'| \[[^\s[\]]+\.[cfv][sb]proj\]$/g;
const MAY_BE_BESIDE = /0x|'$|proj\]$/;

/** Two lines are the same line when this is the same. */
export function steadyText(text: string): string {
  const steady = withoutSpelledEscapes(text).replace(RUN_SPECIFIC, "");
  const essence = essenceOf(MAY_BE_BESIDE.test(steady) ? steady.replace(BESIDE_PLACE, "") : steady);
  // An equal copy would only take memory.
  return essence === text ? text : essence;
}

/** The indentation and the first few kinds of word and punctuation, which the items of one list share. */
export function shapeOf(text: string): string {
  return text
    .slice(0, 120)
    .replace(/[\p{L}\d_][\p{L}\d_./-]*/gu, (word) => (/^\d+$/.test(word) ? "0" : "a"))
    .replace(/(?<=\S)\s+/g, " ")
    .replace(/^(\s*.{0,8}).*/s, "$1");
}
