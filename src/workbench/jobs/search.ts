import { resultAt, textOfPages } from "../preview/pages.ts";
import { searchPattern } from "../preview/query.ts";
import { lineCount, seenLine } from "../preview/raw-text.ts";
import { latest } from "./preview.ts";

/** The lines that hold `query` on either side, counted from 0. */
export function* search(query: string): Generator<Uint32Array | undefined> {
  const { text, pages } = latest;
  const pattern = searchPattern(query);
  const hits: number[] = [];
  for (let line = 0; line < lineCount(text); line++) {
    if (pattern.test(seenLine(text, line)) || pattern.test(resultAt(pages, line)?.output ?? "")) hits.push(line);
    if (line % 1024 === 0) yield;
  }
  yield Uint32Array.from(hits);
}

export function* outputText(_: null): Generator<string> {
  yield textOfPages(latest.pages);
}
