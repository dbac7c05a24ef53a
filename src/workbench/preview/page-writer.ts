import { CLOSING, isShown, UNCLAIMED } from "../../engine/events.ts";
import {
  ALERT,
  type Cause,
  CHANGE,
  ESCAPES,
  type JudgedEvent,
  PAGE_LINES,
  type Page,
  SPEAKS,
  STANDS,
} from "./pages.ts";

/** A run of one rule's lines this long is not collapsed into the removed lines before it, but shows its own start. */
const LONG_RUN = 12;

const UNTOUCHED: Cause = { verdict: "kept", rule: UNCLAIMED };

function sameCause(a: Cause, b: Cause): boolean {
  const alike = a.rule === b.rule && a.verdict === b.verdict && a.signal === b.signal && a.overruled === b.overruled;
  return alike && a.reason === b.reason && (a.touched === b.touched || String(a.touched) === String(b.touched));
}

/** Marks line `at` of a finished page as lost. */
export function markLost(page: Page, at: number): void {
  page.causeOf[at] = page.causes.push({ ...(page.causes[page.causeOf[at] ?? 0] as Cause), lost: "major" }) - 1;
  page.flags[at] = (page.flags[at] ?? 0) | STANDS | ALERT;
  page.anyFlags |= STANDS | ALERT;
}

/** Lays the engine's events beside the raw lines they cover. */
export class PageWriter {
  #causes: Cause[] = [];
  #outputs: string[] = [];
  /** Output that came before any line. */
  #preface = "";
  #previous = UNTOUCHED;
  /** How many lines in a row have had that cause. */
  #streak = 0;

  constructor(readonly deliver: (page: Page) => void) {}

  add(event: JudgedEvent): void {
    if (event.to < event.from) this.#addNote(event);
    let rest = event.text;
    for (let line = event.from; line <= event.to; line++) {
      const cut = line === event.to ? 0 : rest.indexOf("\n") + 1;
      this.#addLine(event, cut === 0 ? rest : rest.slice(0, cut));
      rest = cut === 0 ? "" : rest.slice(cut);
    }
  }

  end(): void {
    if (this.#preface !== "") this.#addLine(UNTOUCHED, "");
    this.#close();
  }

  #addLine(cause: Cause, output: string): void {
    if (this.#outputs.length === PAGE_LINES) this.#close();
    this.#causes.push(cause);
    this.#outputs.push(this.#preface + output);
    this.#preface = "";
  }

  /** A summary follows the lines it stands for, but reads best beside the first of them. */
  #addNote({ text, rule }: JudgedEvent): void {
    let at = this.#outputs.length - 1;
    if (at < 0) {
      this.#preface += text;
      return;
    }
    const silent = (index: number): boolean => this.#outputs[index] === "";
    if (rule !== CLOSING) while (silent(at) && silent(at - 1)) at--;
    this.#outputs[at] += text;
  }

  #close(): void {
    const outputs = this.#outputs;
    if (outputs.length === 0) return;
    const page: Page = {
      flags: new Uint8Array(outputs.length),
      anyFlags: 0,
      causeOf: new Uint16Array(outputs.length),
      causes: [],
      outputs,
    };
    const indexes = new Map<string, number>();
    let known = -1;
    this.#causes.forEach((cause, at) => {
      const { verdict, rule, signal, overruled, touched, lost, reason } = cause;
      const continues = sameCause(cause, this.#previous);
      if (!continues || known < 0) {
        const add = (): number => page.causes.push({ verdict, rule, signal, overruled, touched, lost, reason }) - 1;
        known = indexes.getOrInsertComputed(`${verdict} ${rule} ${signal} ${overruled} ${touched} ${reason}`, add);
      }
      const speaks = outputs[at] !== "";
      page.causeOf[at] = known;
      page.flags[at] =
        (speaks ? SPEAKS : 0) |
        (speaks || lost === "major" || isShown(verdict) ? STANDS : 0) |
        (verdict !== "kept" && rule !== ESCAPES && !continues ? CHANGE : 0) |
        ((overruled ?? lost) !== undefined && !continues ? ALERT : 0);
      page.anyFlags |= page.flags[at];
      this.#streak = continues ? this.#streak + 1 : 1;
      const first = at + 1 - LONG_RUN;
      if (this.#streak === LONG_RUN && first > 0 && !((page.flags[first - 1] ?? 0) & STANDS)) {
        page.flags[first] = (page.flags[first] ?? 0) | STANDS;
        page.anyFlags |= STANDS;
      }
      this.#previous = cause;
    });
    this.#causes = [];
    this.#outputs = [];
    this.deliver(page);
  }
}
