import { findRun, openRun } from "../history/originals.ts";

/** The bytes of a saved original that follow its first `lines` lines, which the engine had dealt with before it failed. */
export function savedAfter(name: string, lines: number): Uint8Array[] {
  const run = findRun(name);
  const rest: Uint8Array[] = [];
  let left = lines;
  for (const piece of run ? openRun(run).pieces() : []) {
    if (!(piece instanceof Uint8Array)) continue;
    let start = 0;
    for (let at = piece.indexOf(10); left > 0 && at >= 0; at = piece.indexOf(10, start)) {
      start = at + 1;
      left--;
    }
    if (left === 0) rest.push(Buffer.from(piece.subarray(start)));
  }
  return rest;
}
