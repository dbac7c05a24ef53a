import type { Claim, Line } from "../line.ts";

const CLAIM: Claim = { name: "guard/escapes" };
const LABELLED = /^\s*([-+]|(?:expected|actual|received|got|want|left|right)[\w ]{0,12}[:=])\s*(\S.*)$/i;
const QUOTED = /"[^"]+"|'[^']+'/g;
const FARTHEST = 4;
const LONGEST = 2000;

function showEscapes(line: Line): void {
  line.seen = line.raw.replace(/\r$/, "");
  line.stripped = "";
  line.prefix = "";
  line.restore(CLAIM);
}

/** Leaves the escapes in an expected and an actual value that would read the same without them. */
export class EscapedValues {
  #last: Line | undefined;

  /** Takes each shown line of signal or of a diff. It may change the one before, which the tail layer still holds. */
  compare(line: Line): void {
    const last = this.#last;
    this.#last = line;
    const isEscaped = line.raw.includes("\x1b");
    if (line.seen.length > LONGEST || !(isEscaped || last?.raw.includes("\x1b"))) return;
    if (isEscaped && this.#quotesDiffer(line)) showEscapes(line);
    if (!last || line.from - last.from > FARTHEST) return;
    const [before, now] = [LABELLED.exec(last.seen), LABELLED.exec(line.seen)];
    if (!before || !now || before[1] === now[1] || before[2] !== now[2]) return;
    showEscapes(last);
    showEscapes(line);
  }

  #quotesDiffer({ seen, raw }: Line): boolean {
    const [visible, escaped] = [seen, raw].map((text) => new Set(text.match(QUOTED)).size) as [number, number];
    return escaped > visible && /expect|want|equal|[!=]=/i.test(seen);
  }
}
