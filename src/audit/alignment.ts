import { isPassing } from "../engine/signal.ts";
import { enumStarts } from "./enums.ts";
import { steadyText } from "./likeness.ts";
import { beforeEllipsis, TELLING_START } from "./markers.ts";
import { type Pairing, pairLines } from "./pairing.ts";
import { isProgress } from "./progress.ts";
import type { AuditedLine, Noise } from "./report.ts";
import { Rewordings } from "./rewording.ts";
import { sweep } from "./sweeping.ts";

/** How many compressed lines ahead a shortened line is looked for. */
const AHEAD = 3;

/** Decides what became of each raw line. */
export class Alignment {
  readonly lines: AuditedLine[];
  /** For each compressed line, whether it is a raw line word for word. */
  readonly copied: Uint8Array;
  private readonly raw: string[];
  private readonly steady: string[];
  private readonly pairing: Pairing;
  /** For each distinct line, whether one copy of it has been dealt with. */
  private readonly judged: Uint8Array;
  private enums: Int32Array | undefined;
  private index: Rewordings | undefined;
  /** The compressed line of the last survivor. */
  private cursor = -1;

  constructor(
    seen: readonly (string | undefined)[],
    private readonly compressed: readonly string[],
    onProgress?: (line: number, lines: number) => void,
  ) {
    this.raw = steadyLines(seen);
    this.steady = steadyLines(compressed);
    this.pairing = pairLines(this.raw, this.steady);
    this.copied = Uint8Array.from(this.pairing.source, (line) => Number(line >= 0));
    this.judged = new Uint8Array(this.pairing.firstCopy.length);
    this.lines = seen.map((text, line) => {
      sweep(line, seen.length);
      if (line % 10_000 === 0) onProgress?.(line, seen.length);
      const at = this.pairing.partner[line] as number;
      const audited: AuditedLine = { n: line + 1, text: text ?? "", fate: "kept", at };
      if (text === undefined) noise(audited, "progress");
      else if (at < 0) this.judge(audited, line);
      if (audited.at >= 0 && audited.fate !== "noise") this.cursor = audited.at;
      return audited;
    });
    this.sparePunctuation();
  }

  get rewordings(): Rewordings {
    this.index ??= new Rewordings(this.compressed, this.steady, this.copied);
    return this.index;
  }

  private judge(audited: AuditedLine, line: number): void {
    const text = this.raw[line] as string;
    this.enums ??= enumStarts(this.raw);
    const enumStart = (this.enums[line] as number) >= 0 && !isPassing(text) ? (this.enums[line] as number) : -1;
    // The same value in another enum does not stand for this one.
    const kind = enumStart < 0 ? this.noiseIn(audited.text, line) : undefined;
    if (kind) noise(audited, kind);
    else this.trace(audited, text);
    if (enumStart >= 0) this.checkEnum(audited, text.slice(enumStart));
  }

  private noiseIn(text: string, line: number): Noise | undefined {
    if (this.raw[line] === "") return text.trim() === "" ? "blank" : "progress";
    const id = this.pairing.rawIds[line] as number;
    if (this.judged[id] || (this.pairing.firstCopy[id] as number) >= 0) return "repeat";
    this.judged[id] = 1;
    return isProgress(this.raw, line) ? "progress" : undefined;
  }

  /** Looks for a line among those that the compressor wrote itself. */
  private trace(audited: AuditedLine, text: string): void {
    let shortened = -1;
    for (let at = this.cursor + AHEAD; at > this.cursor; at--) if (this.starts(at, audited.text, text)) shortened = at;
    const at = shortened >= 0 ? shortened : this.rewordings.find(text, this.cursor);
    const shown = this.steady[at] ?? "";
    const mayLack = shown !== "" && (shortened >= 0 || beforeEllipsis(shown) !== undefined || text.startsWith(shown));
    const missing = mayLack ? this.rewordings.missing(text, at) : [];
    audited.at = at;
    audited.fate = at < 0 || missing.length > 0 ? "lost" : "reworded";
    if (missing.length > 0) audited.missing = missing;
  }

  /** Whether a compressed line is the start of a raw one. The cut may fall within a timing, so both forms are tried. */
  private starts(at: number, text: string, steady: string): boolean {
    if (this.copied[at] !== 0) return false;
    const begins = (whole: string, part: string): boolean => {
      const start = beforeEllipsis(part) ?? (part.length >= TELLING_START ? part : "");
      return start.length > 3 && whole.startsWith(start);
    };
    return begins(steady, this.steady[at] as string) || begins(text, this.compressed[at] as string);
  }

  /** Every value must survive, and in a line that was written for it: a word elsewhere is no value of this enum. */
  private checkEnum(audited: AuditedLine, values: string): void {
    const isElsewhere = audited.fate === "reworded" && this.copied[audited.at] === 1;
    const missing = this.rewordings.missing(values, audited.at >= 0 && !isElsewhere ? audited.at : undefined);
    const isInline = values.length < (this.raw[audited.n - 1] as string).length;
    if (missing.length === 0 && !isElsewhere && (audited.fate === "reworded" || audited.at >= 0)) return;
    if (isElsewhere) audited.at = -1;
    Object.assign(audited, { fate: "lost", severity: "critical", reason: "value of an enum" });
    if (isInline && missing.length > 0) audited.missing = missing;
  }

  /** A line of brackets or dashes has no fact of its own, and goes with a neighbour that was reworded. */
  private sparePunctuation(): void {
    for (const lines of [this.lines, this.lines.toReversed()]) {
      let neighbour: AuditedLine | undefined;
      for (const line of lines) {
        if (line.fate === "noise") continue;
        if (line.fate === "lost" && neighbour?.fate === "reworded" && !/[\p{L}\p{N}]/u.test(line.text)) {
          Object.assign(line, { fate: "reworded", at: neighbour.at });
        }
        neighbour = line;
      }
    }
  }
}

function steadyLines(lines: readonly (string | undefined)[]): string[] {
  return lines.map((text, line) => {
    sweep(line, lines.length);
    return text ? steadyText(text) : "";
  });
}

function noise(line: AuditedLine, kind: Noise): void {
  line.fate = "noise";
  line.noise = kind;
}
