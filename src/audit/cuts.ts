import { shapeOf } from "./likeness.ts";
import { beforeEllipsis, markerIn, TELLING_START } from "./markers.ts";
import { type AuditedLine, type Cut, RESTATED } from "./report.ts";

/** Fewer lines than this, gone without a marker, are a plain loss. */
const SHORTEST_SILENT = 5;
const SHAPES_COMPARED = 200;

/** The raw lines between two that survive, by index. */
interface Gap {
  start: number;
  end: number;
  lost: AuditedLine[];
  isMarked?: boolean;
}

/** Whether a line has a place of its own in the compressed text. One that another raw line speaks for has not. */
function isShown({ at, text, fate }: AuditedLine, copied: Uint8Array): boolean {
  return at >= 0 && (fate === "kept" ? text.trim() !== "" : !copied[at]);
}

function gapsIn(lines: readonly AuditedLine[], copied: Uint8Array): Gap[] {
  const gaps: Gap[] = [];
  let gap: Gap | undefined;
  lines.forEach((line, at) => {
    if (isShown(line, copied)) gap = undefined;
    else {
      gap ??= { start: at, end: at, lost: [] };
      if (gap.start === at) gaps.push(gap);
      gap.end = at + 1;
      if (line.fate === "lost") gap.lost.push(line);
    }
  });
  return gaps;
}

function assign(cut: Cut, lost: readonly AuditedLine[]): Cut {
  for (const line of lost) line.cut = cut.kind;
  cut.lost += lost.length;
  if (lost.length > 0) {
    cut.from = Math.min(cut.from ?? Number.POSITIVE_INFINITY, (lost[0] as AuditedLine).n);
    cut.to = Math.max(cut.to ?? 0, (lost.at(-1) as AuditedLine).n);
  }
  return cut;
}

/** Each marker that the compressor wrote, with the gap after the last raw line that is shown before it. */
function markedCuts(
  lines: readonly AuditedLine[],
  compressed: readonly string[],
  copied: Uint8Array,
  gaps: Gap[],
): Cut[] {
  const shown = new Map<number, AuditedLine>();
  for (const line of lines) if (isShown(line, copied)) shown.set(line.at, line);
  const gapAt = new Map(gaps.map((gap) => [gap.start, gap]));
  const cuts: Cut[] = [];
  let after = 0;
  compressed.forEach((text, at) => {
    const source = shown.get(at);
    after = source?.n ?? after;
    const marker = copied[at] ? undefined : markerIn(text.trim());
    // The command's own words, in a line that was reworded, are no marker.
    const keyword = marker?.phrase.match(/[a-z]+|\.\.\.|…/gi)?.at(-1);
    if (!marker || (keyword && source?.text.includes(keyword))) return;
    const { count: stated } = marker;
    const cut: Cut = {
      kind: stated === undefined ? "uncounted" : "counted",
      of: "lines",
      marker: text.trim(),
      markerLine: at + 1,
      stated,
      lost: 0,
    };
    const gap = gapAt.get(after);
    if (source?.fate === "lost") assign(cut, [source]);
    cuts.push(assign(cut, gap && !gap.isMarked ? gap.lost : []));
    if (gap) gap.isMarked = true;
  });
  return cuts;
}

/**
 * Whether lines went by their position. A filter takes every line of a kind, so a list that stops halfway was cut, and
 * so was a stretch of mixed lines at the end, or before an unbroken tail.
 */
function isPositional({ start, end, lost }: Gap, lines: readonly AuditedLine[], isOnlyGap: boolean): boolean {
  if (lost.length < SHORTEST_SILENT) return false;
  const [before, after] = [lines[start - 1], lines[end]];
  if (!before && !after) return false;
  const continues = (kept: AuditedLine | undefined, gone: AuditedLine | undefined): boolean =>
    kept?.fate === "kept" && gone !== undefined && isSameKind(kept.text, gone.text);
  if (continues(before, lost[0]) || continues(after, lost.at(-1))) return true;
  const isMixed = new Set(lost.slice(0, SHAPES_COMPARED).map(({ text }) => kindOf(text))).size > 2;
  const isEdge = after ? !before && lines.length - end >= SHORTEST_SILENT : before?.fate === "kept";
  return isOnlyGap && isMixed && isEdge;
}

/** A line's shape, and the verdict or level by which a filter could tell it from its neighbours. */
function kindOf(text: string): string {
  return shapeOf(text) + (text.match(/\b(?:ok|pass\w*|fail\w*|error|warn\w*|info|debug|trace)\b/i)?.[0] ?? "");
}

function isSameKind(one: string, other: string): boolean {
  return kindOf(one) === kindOf(other);
}

/** One cut for all the lines that end in an ellipsis, and one for those that stop without one at some width. */
function shortenedCuts(lines: readonly AuditedLine[], compressed: readonly string[]): Cut[] {
  const shortened = lines.filter(
    ({ fate, at, cut, reason }) => fate === "lost" && at >= 0 && !cut && reason !== RESTATED,
  );
  const widest = compressed.reduce((most, { length }) => Math.max(most, length), 0);
  const shownOf = ({ at }: AuditedLine): string => compressed[at] as string;
  const byWidth = Map.groupBy(shortened, (line) => shownOf(line).length);
  const { uncounted = [], silent = [] } = Object.groupBy(shortened, (line) => {
    const shown = shownOf(line);
    if (beforeEllipsis(shown.trimEnd()) !== undefined) return "uncounted";
    const end = shown.trimStart().length;
    const isMidWord = /^\w\w$/.test(line.text.trimStart().slice(end - 1, end + 1));
    const isAtWidth = isMidWord || (shown.length === widest && (byWidth.get(widest)?.length ?? 0) > 2);
    return shown.length >= TELLING_START && isAtWidth ? "silent" : "reworded";
  });
  const cuts: Cut[] = [];
  const at = uncounted[0]?.at;
  if (at !== undefined) {
    cuts.push(
      assign(
        { kind: "uncounted", of: "line ends", marker: compressed[at]?.trim(), markerLine: at + 1, lost: 0 },
        uncounted,
      ),
    );
  }
  if (silent.length > 0) cuts.push(assign({ kind: "silent", of: "line ends", lost: 0 }, silent));
  return cuts;
}

/** Finds and classes the cuts, and notes on each lost line the kind that took it. */
export function findCuts(lines: readonly AuditedLine[], compressed: readonly string[], copied: Uint8Array): Cut[] {
  const gaps = gapsIn(lines, copied);
  const cuts = markedCuts(lines, compressed, copied, gaps);
  const lossy = gaps.filter(({ lost }) => lost.length > 0);
  // A marker with no gap of its own, or a closing line that counts more than its gap, speaks for the other gaps.
  const general = cuts.findLast(
    ({ lost, stated = 0, markerLine }) => lost === 0 || (markerLine === compressed.length && stated > lost),
  );
  for (const gap of lossy) {
    if (gap.isMarked || !isPositional(gap, lines, lossy.length === 1)) continue;
    const cut = assign(general ?? { kind: "silent", of: "lines", lost: 0 }, gap.lost);
    if (!general) cuts.push(cut);
  }
  return cuts.concat(shortenedCuts(lines, compressed));
}
