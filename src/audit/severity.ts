import { isAside } from "../engine/asides.ts";
import { CHANGED_PATH, SENSITIVE_PATH } from "../engine/changed-paths.ts";
import type { SignalKind } from "../engine/events.ts";
import { isPassing, SignalReader, signalOf } from "../engine/signal.ts";
import { steadyText } from "./likeness.ts";
import { RESTATED, type Severity } from "./report.ts";
import { Restatements } from "./restatements.ts";
import type { Rewordings } from "./rewording.ts";
import {
  continuesAdvice,
  isQuotedSource,
  type Lines,
  leadsToNote,
  namesPassingTests,
  Stretch,
  stretchesIn,
} from "./surroundings.ts";
import { unwrappedLines } from "./wrappers.ts";

export interface Rank {
  severity: Severity;
  reason: string;
  /** The line states no failure, warning or total that the compressed text lacks. */
  isSpare?: true;
}

const BREAKING =
  /breaking[ -]change|\bBREAKING\b|backwards?[ -]incompatib|^\s*(?:[\da-f]{7,40} )?[a-z]+(?:\([^)]*\))?!: /;
const SECURITY =
  /vulnerab|\b(?:CVE|GHSA|RUSTSEC)-\w|\bsecurity(?::| (?:advisor|notice|issue|fix|warning|alert|update|patch))/i;
const NONE_FOUND = /\b(?:0|no) (?:known )?vulnerab/i;
/** A patch's headings and git's untracked files, which the guard leaves to the rules that merge them. */
const OTHER_PATH = /^diff --git (.+)|^\+\+\+ b\/(.+)|^\t([\w.@-]*[./][\w./@-]*)$/;
const BARE_PATH = /^[^\s:]*[./][^\s:]*$/;
/** A branch of a tree, which starts no report of its own. */
const BRANCH = /^[\s│]*[├└]─/;
const JSON_ROWS = /(?<=\}), ?(?=\{)/;
/** How far above a line the shared reader must start to know its context. */
const CONTEXT = 60;

const critical = (reason: string): Rank => ({ severity: "critical", reason });
const major = (reason: string): Rank => ({ severity: "major", reason });
const spare = (severity: Severity, reason: string): Rank => ({ severity, reason, isSpare: true });

const STRETCHES: Readonly<Record<number, Rank>> = {
  [Stretch.passingLog]: spare("minor", "log of a passing test"),
  [Stretch.source]: spare("major", "context of a failure"),
  [Stretch.usage]: spare("major", "usage text"),
  [Stretch.stepDefinition]: spare("minor", "definition of a CI step"),
};

/** Ranks lost lines, asked in order, by the guard's own judgement of them and by what surrounds them. */
export class Ranking {
  readonly #raw: Lines;
  readonly #listsPaths: boolean;
  readonly #reader = new SignalReader();
  #read = 0;
  #belowWarning = false;
  #stretches: Uint8Array | undefined;
  #restatements: Restatements | undefined;

  constructor(
    private readonly wrapped: Lines,
    private readonly shown: () => Rewordings,
    command = "",
  ) {
    this.#raw = unwrappedLines(wrapped);
    this.#listsPaths = /^git .*--name-only|^git ls-files .*(?:-m|--modified)/.test(command);
  }

  rank(at: number): Rank {
    const text = this.#raw.at(at);
    const kind = this.#kindAt(at);
    if (isPassing(text)) return spare("minor", "passing test");
    if (BREAKING.test(text) || (kind === "notice" && /breaking/i.test(text))) return critical("breaking change");
    if (SECURITY.test(text) && !NONE_FOUND.test(text)) return critical("security notice");
    const path = this.#changedPath(text);
    if (path && SENSITIVE_PATH.test(path)) return critical("sensitive path changed");
    if (!kind) return path ? major("changed path") : { severity: "minor", reason: "output" };
    const isFailure = kind === "failure" || (kind === "detail" && !this.#belowWarning);
    const lesser = this.#asContext(at, text, isFailure ? "failure" : "warning");
    if (lesser) return lesser;
    if (isFailure) return this.#asRestated(at, text) ?? critical(kind === "failure" ? kind : "detail of a failure");
    return major(kind === "total" ? "totals" : kind === "detail" ? "detail of a warning" : kind);
  }

  #kindAt(at: number): SignalKind | undefined {
    let kind: SignalKind | undefined;
    for (this.#read = Math.max(this.#read, at - CONTEXT); this.#read <= at; this.#read++) {
      const text = this.#raw.at(this.#read);
      kind = this.#reader.read(text);
      if (kind === "warning" || (kind === "notice" && text.startsWith("warning"))) this.#belowWarning = true;
      else if (kind === "failure" && !BRANCH.test(text)) this.#belowWarning = false;
    }
    return kind;
  }

  #changedPath(text: string): string | undefined {
    const found = CHANGED_PATH.exec(text) ?? OTHER_PATH.exec(text);
    return found?.slice(1).find(Boolean) ?? (this.#listsPaths && BARE_PATH.test(text) ? text : undefined);
  }

  #asContext(at: number, text: string, of: string): Rank | undefined {
    this.#stretches ??= stretchesIn(this.#raw);
    const stretch = STRETCHES[this.#stretches[at] as number];
    if (stretch) return stretch;
    if (isAside(text) || [isQuotedSource, leadsToNote, continuesAdvice].some((is) => is(this.#raw, at)))
      return spare("major", `context of a ${of}`);
    return namesPassingTests(this.#raw, at) ? spare("minor", "name of passing tests") : undefined;
  }

  #asRestated(at: number, text: string): Rank | undefined {
    const shown = this.shown();
    if (/^\s*[[{]/.test(text) && JSON_ROWS.test(text)) {
      const isWhole = (row: string): boolean => !signalOf(row) || shown.find(steadyText(row), 0) >= 0;
      const end = text.lastIndexOf("}]") + 1;
      const rows = [...text.slice(0, end).split(JSON_ROWS), text.slice(end)];
      return rows.every(isWhole) ? major("rows of JSON that report no failure") : undefined;
    }
    this.#restatements ??= new Restatements(this.#raw, shown);
    // A line that lost its wrapper is shown, though not where it came from.
    const isUnwrapped = text !== this.wrapped.at(at) && this.#restatements.isShown(at);
    return isUnwrapped || this.#restatements.covers(at) ? spare("major", RESTATED) : undefined;
  }
}
