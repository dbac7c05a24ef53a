import type { SignalKind } from "../engine/events.ts";
import { SignalReader } from "../engine/signal.ts";
import type { AuditedLine, Severity } from "./report.ts";
import { changedPath, isSensitivePath } from "./sensitive.ts";

type Rank = [Severity, reason: string];

const BREAKING =
  /breaking[ -]change|\bBREAKING\b|backwards?[ -]incompatib|^\s*(?:[\da-f]{7,40} )?[a-z]+(?:\([^)]*\))?!: /;
const SECURITY =
  /vulnerab|\b(?:CVE|GHSA|RUSTSEC)-\w|\bsecurity(?::| (?:advisor|notice|issue|fix|warning|alert|update|patch))/i;
const NONE_FOUND = /\b(?:0|no) (?:known )?vulnerab/i;
/** How far above a line the shared reader must start to know its context. */
const CONTEXT = 60;

function rankOf(text: string, kind: SignalKind | undefined, belowWarning: boolean, listsPaths: boolean): Rank {
  if (BREAKING.test(text) || (kind === "notice" && /breaking/i.test(text))) return ["critical", "breaking change"];
  if (SECURITY.test(text) && !NONE_FOUND.test(text)) return ["critical", "security notice"];
  if (kind === "failure") return ["critical", "failure"];
  const path = changedPath(text, listsPaths);
  if (path && isSensitivePath(path)) return ["critical", "sensitive path changed"];
  if (kind === "detail") return belowWarning ? ["major", "detail of a warning"] : ["critical", "detail of a failure"];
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
      kind = reader.read((lines[read] as AuditedLine).text);
      if (kind === "failure" || kind === "warning") belowWarning = kind === "warning";
    }
    [line.severity, line.reason] = rankOf(line.text, kind, belowWarning, listsPaths);
  }
}
