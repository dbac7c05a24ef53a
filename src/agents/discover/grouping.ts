import { path } from "../../platform/builtins.ts";
import { commandsIn } from "../../profiles/command-line.ts";
import { programName } from "../../proxy/program-name.ts";
import type { ToolCall } from "./tool-call.ts";

export type Kind = "shell" | "read" | "search" | "other";

/** The row of the report that a call counts towards. */
export interface Group {
  label: string;
  kind: Kind;
  /** For the read of a whole file. */
  file?: string;
}

const SEARCHES = /^(?:Grep|Glob|WebSearch|grep_files|grep|egrep|rg|ag|ack|find|fd|git grep)$/;
const PARTIAL_READS = /^(?:sed|head|tail|nl|cat|bat|less|read_file)$/;

function wholeRead(program: string, file: string, cwd: string | undefined): Group {
  const inside = cwd !== undefined && file.startsWith(cwd + path.sep);
  return { label: `${program} ${inside ? file.slice(cwd.length + 1) : file}`, kind: "read", file };
}

/** Commands are grouped by program, without their arguments, which may be secret. Whole reads are grouped by file. */
export function groupOf({ tool, command, file, ranged, cwd }: ToolCall): Group {
  if (file !== undefined) return ranged ? { label: `${tool}, in ranges`, kind: "read" } : wholeRead(tool, file, cwd);
  const [only, second] = commandsIn(command ?? "");
  const printed =
    second === undefined && !command?.includes("|") ? /^cat (?:-n )?([^\s-]\S*)$/.exec(only ?? "")?.[1] : undefined;
  if (printed !== undefined) return wholeRead("cat", printed, cwd);
  const label = command === undefined ? tool : programName(command);
  if (SEARCHES.test(label)) return { label, kind: "search" };
  if (PARTIAL_READS.test(label)) return { label, kind: "read" };
  return { label, kind: command === undefined ? "other" : "shell" };
}
