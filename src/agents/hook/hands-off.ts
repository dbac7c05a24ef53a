import type { SyntaxNode } from "unbash";
import type { Config } from "../../profiles/config.ts";
import { leavesAlone } from "../../proxy/exemption.ts";

/** How a command of PowerShell starts, where a POSIX shell's parser accepts it. */
const POWERSHELL = /^(?:[A-Z][A-Za-z]+-[A-Z]\w+$|(?:pwsh|powershell)(?:\.exe)?$|\$env:)/;
const NO_SYNTAX = /^[\w @%+=:,./-]*$/;
/** Parsing a longer line could hold the agent up; such a line is a file being written, with little output. */
const LONGEST_LINE = 256 * 1024;

/** The first word of each command of a line, even one whose output goes on to a pipe; nothing if it does not parse. */
function programsIn(line: string): string[] | undefined {
  if (NO_SYNTAX.test(line)) return line.trim().split(" ", 1);
  const { forEachChild, parse } = require("unbash") as typeof import("unbash");
  const programs: string[] = [];
  const collect = (node: SyntaxNode): void => {
    if (node.type !== "Command") forEachChild(node, collect);
    else if (node.name) programs.push(node.name.value);
  };
  const script = parse(line);
  collect(script);
  return script.errors?.length ? undefined : programs;
}

/** The line sets the variable for its command alone, where the hook's process cannot see it. */
function switchesOff(line: string): boolean {
  return line.includes("WINNOW=") && /\bWINNOW=["']?off\b/i.test(line);
}

/** Whether a hook must leave this line and its output as they are. */
export function isHandsOff(line: string, config: Config): boolean {
  if (line.length > LONGEST_LINE || switchesOff(line) || leavesAlone(line, config)) return true;
  return programsIn(line)?.some((program) => POWERSHELL.test(program) || leavesAlone([program], config)) ?? true;
}
