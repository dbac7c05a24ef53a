import { type SignalKind, UNCLAIMED, type Verdict } from "./events.ts";

/** Named captures of enclosing sections and headings, which `group` and `once` templates can use. */
export type Captures = Readonly<Record<string, string | undefined>>;

/** The rule that decides about a line. */
export interface Claim {
  /** `profile/id` */
  readonly name: string;
  /** The guard does not review it. */
  readonly force?: boolean;
  /** What it removes is provable noise, so it may go when no original is saved. */
  readonly provable?: boolean;
  /** The rule has itself made sure that the facts of what it cuts are shown. */
  readonly keepsFacts?: boolean;
  /** Its headings hand captures down, so a summary beneath one says what the heading would. */
  readonly handsDown?: boolean;
  /** What it folds cannot be shown, so its marker stands however little that saves. */
  readonly unprintable?: boolean;
  /** Its dropped lines return if a line is shown beneath them: any later line, or only one indented further. */
  readonly heads?: "any" | "indented";
  /** Folded lines get the marker `[COUNT LABEL]`; without a label, the rule prints its own summary. */
  readonly label?: string;
  /** A run of its folded lines that is shorter than this is shown instead. */
  readonly shortestRun?: number;
  /** The last of a run of its folded lines is shown: `always`, or as the context of the signal that follows. */
  readonly showLast?: "always" | "context";
}

export const NO_CLAIM: Claim = { name: UNCLAIMED };

/** The first character that is not a space or a tab, as patterns index it: 0 for none and 127 past ASCII. */
export function leadOf(text: string): number {
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code !== 32 && code !== 9) return Math.min(code, 127);
  }
  return 0;
}

/** Whether a space or a tab stands before the lead. */
export function isIndented(text: string): boolean {
  const first = text === "" ? 0 : text.charCodeAt(0);
  return first === 32 || first === 9;
}

export function indentOf(text: string): number {
  return text.length - text.trimStart().length;
}

/** How many lines, raw or not, a stretch of held lines covers. Limits count these, so that they hold alike for a run. */
export function spanOf(lines: readonly Line[]): number {
  return Math.max(lines.length, (lines[lines.length - 1]?.after ?? 0) - (lines[0]?.from ?? 0));
}

/** One line on its way through the stages. Stages change it in place or join it to a run, and never reorder it. */
export class Line {
  /** The first raw line it stands for. */
  from: number;
  /** How many raw lines it stands for; 0 for a note or a later piece. */
  span = 1;
  /** As it came, escapes and carriage returns included. */
  raw: string;
  /** What a person saw; the guard restores this. */
  seen: string;
  /** After the rules so far. */
  text: string;
  lead: number;
  /** `\n`, or nothing for a piece or an unfinished last line. */
  ending = "\n";
  verdict: Verdict = "kept";
  claim: Claim = NO_CLAIM;
  /** No rule has had the last word on it yet. */
  open = true;
  /** Winnow's own text: a marker or a summary. */
  isNote = false;
  /** A run of lines that are cut alike: `seen` is all of them, and `text` the last. */
  isRun = false;
  /** A later piece of an overlong line; it shares the first piece's fate. */
  continues = false;
  /** What prefix rules took off before `seen`, and what goes back in its place if the line is shown. */
  stripped = "";
  prefix = "";
  captures: Captures | undefined = undefined;
  signal: SignalKind | undefined = undefined;
  /** Its signal has been shown before. */
  isRepeat = false;
  /** It stands so close below a failure that it may belong to it. */
  isBelowFailure = false;
  overruled: string | undefined = undefined;
  touched: Claim[] | undefined = undefined;

  constructor(from: number, raw: string, text: string) {
    this.from = from;
    this.raw = raw;
    this.seen = text;
    this.text = text;
    this.lead = leadOf(text);
  }

  /** A line of Winnow's own, placed before raw line `from`. */
  static note(from: number, text: string, claim: Claim): Line {
    const note = new Line(from, "", text);
    note.span = 0;
    note.isNote = true;
    note.settle("rewritten", claim);
    return note;
  }

  get shown(): boolean {
    return this.verdict === "kept" || this.verdict === "rewritten";
  }

  /** What was seen is all that came, but for a line ending's carriage return or a byte order mark. */
  get isPlain(): boolean {
    return this.raw.length - this.seen.length <= 2 && this.raw.replace(/^\ufeff|\r$/g, "") === this.seen;
  }

  /** How many lines a marker counts it as. One raw line can draw several rows, and only the first has its span. */
  get rows(): number {
    return this.continues ? 0 : Math.max(this.span, 1);
  }

  /** The number of the raw line after it. */
  get after(): number {
    return this.from + this.span;
  }

  setText(text: string): void {
    this.text = text;
    this.lead = leadOf(text);
  }

  /** Becomes a run that also stands for the next line. */
  absorb(next: Line): void {
    this.seen += `\n${next.seen}`;
    this.raw = this.seen;
    this.text = next.text;
    this.span += next.span;
    this.isRun = true;
  }

  capture(captures: Captures): void {
    this.captures = this.captures ? { ...this.captures, ...captures } : captures;
  }

  /** Changes the text and leaves the line to later rules. */
  rewrite(text: string, claim: Claim): void {
    this.setText(text);
    this.verdict = "rewritten";
    this.claim = claim;
    this.touched = this.touched ? [...this.touched, claim] : [claim];
  }

  /** Has the last word on the line. */
  settle(verdict: Verdict, claim: Claim): void {
    this.verdict = verdict;
    this.claim = claim;
    this.open = false;
  }

  /** Shows the line as it now reads, whatever rule had cut it. */
  keep(claim: Claim): void {
    this.settle(this.text === this.seen ? "kept" : "rewritten", claim);
  }

  /** Shows the line as it was seen, undoing every rule. */
  restore(claim: Claim): void {
    this.setText(this.seen);
    this.keep(claim);
  }
}
