import { CHANGED_PATH, SENSITIVE_PATH } from "../engine/changed-paths.ts";
import type { SignalKind } from "../engine/events.ts";
import { isPassing, SignalReader } from "../engine/signal.ts";
import type { AuditedLine, Severity } from "./report.ts";

type Rank = [Severity, reason: string];

const BREAKING =
  /breaking[ -]change|\bBREAKING\b|backwards?[ -]incompatib|^\s*(?:[\da-f]{7,40} )?[a-z]+(?:\([^)]*\))?!: /;
const SECURITY =
  /vulnerab|\b(?:CVE|GHSA|RUSTSEC)-\w|\bsecurity(?::| (?:advisor|notice|issue|fix|warning|alert|update|patch))/i;
const NONE_FOUND = /\b(?:0|no) (?:known )?vulnerab/i;
/** A patch's headings and git's untracked files, which the guard leaves to the rules that merge them. */
const OTHER_PATH = /^diff --git (.+)|^\+\+\+ b\/(.+)|^\t([\w.@-]*[./][\w./@-]*)$/;
const BARE_PATH = /^[^\s:]*[./][^\s:]*$/;
/** Labels with nothing after them, quoted source and advice: the failure itself is on another line. */
const BESIDE_FAILURE =
  /^\W*(?:failures?|Traceback(?: \(most recent call last\))?):\W*$|^\W*(?:E|npm error)\W*$|^\s*[>❯]? ?\d+[\d ]*[|│]|^\s*(?:= )?(?:note|help|hint):|^\W*E? *(?:\.\.\.Full output|Use -v)/;
const STAMP = /^\d{4}-\d\d-\d\dT[\d:.]+Z /;
/** How far above a line the shared reader must start to know its context. */
const CONTEXT = 60;

function changedPath(text: string, listsPaths: boolean): string | undefined {
  const found = CHANGED_PATH.exec(text) ?? OTHER_PATH.exec(text);
  return found?.slice(1).find(Boolean) ?? (listsPaths && BARE_PATH.test(text) ? text : undefined);
}

function rankOf(text: string, kind: SignalKind | undefined, belowWarning: boolean, listsPaths: boolean): Rank {
  if (isPassing(text)) return ["minor", "passing test"];
  if (BREAKING.test(text) || (kind === "notice" && /breaking/i.test(text))) return ["critical", "breaking change"];
  if (SECURITY.test(text) && !NONE_FOUND.test(text)) return ["critical", "security notice"];
  const path = changedPath(text, listsPaths);
  if (path && SENSITIVE_PATH.test(path)) return ["critical", "sensitive path changed"];
  if (kind === "detail" && belowWarning) return ["major", "detail of a warning"];
  if (kind === "failure" || kind === "detail") {
    if (BESIDE_FAILURE.test(text)) return ["major", "context of a failure"];
    return ["critical", kind === "failure" ? "failure" : "detail of a failure"];
  }
  if (kind) return ["major", kind === "total" ? "totals" : kind];
  return path ? ["major", "changed path"] : ["minor", "output"];
}

/** Ranks each lost line that has no rank yet, by the guard's own judgement of it. */
export function rankLosses(lines: readonly AuditedLine[], command: string): void {
  const listsPaths = /^git .*--name-only|^git ls-files .*(?:-m|--modified)/.test(command);
  const reader = new SignalReader();
  let belowWarning = false;
  let read = 0;
  for (const line of lines) {
    if (line.fate !== "lost" || line.severity) continue;
    let kind: SignalKind | undefined;
    for (read = Math.max(read, line.n - CONTEXT); read < line.n; read++) {
      kind = reader.read((lines[read] as AuditedLine).text.replace(STAMP, ""));
      if (kind === "failure" || kind === "warning") belowWarning = kind === "warning";
    }
    [line.severity, line.reason] = rankOf(line.text.replace(STAMP, ""), kind, belowWarning, listsPaths);
  }
}
