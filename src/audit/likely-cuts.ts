import { COMPRESSORS } from "./known-cuts.ts";
import type { Cut, LikelyCut } from "./report.ts";

const MOST_NAMED = 4;
const MARKERS_COMPARED = 50;

/**
 * The known cuts that fit a loss: those whose marker is there, and those that leave none and are made for this
 * command. Where the compressor is not known, the second kind is named only for want of the first.
 */
export function likelyCuts(cuts: readonly Cut[], command: string, compressor?: string): LikelyCut[] {
  const markers = [...new Set(cuts.flatMap(({ marker }) => marker ?? []))].slice(0, MARKERS_COMPARED);
  const named = COMPRESSORS.filter(({ name }) => compressor === undefined || name === compressor);
  const marked: LikelyCut[] = [];
  const unmarked: LikelyCut[] = [];
  for (const { name, version, cuts: known } of named) {
    const fitting = known.filter((cut) => cut.command?.test(command) ?? true);
    const seen = fitting.filter(({ marker }) => markers.some((text) => marker?.test(text)));
    const isSilent = cuts.some(({ kind }) => kind === "silent") && compressor !== undefined;
    for (const cut of fitting) {
      const { command: own, marker, ...description } = cut;
      const likely = { compressor: name, version, ...description };
      if (!marker && (own || isSilent)) unmarked.push(likely);
      // A cut that is listed for this command says more than the general one with the same marker.
      else if (seen.includes(cut) && seen.find((other) => other.marker === marker) === cut) marked.push(likely);
    }
  }
  return (compressor === undefined && marked.length > 0 ? marked : [...marked, ...unmarked]).slice(0, MOST_NAMED);
}
