import type { SyntaxNode } from "unbash";
import type { Config } from "../../profiles/config.ts";
import { leavesAlone } from "../../proxy/exemption.ts";

const POWERSHELL = /(?:^|[|;({&\n])\s*(?:[A-Z][a-z]+(?:[A-Z][a-z]+)?-[A-Z]\w+|(?:pwsh|powershell)(?:\.exe)?\s)|\$env:/;
/** The variable is set for the command alone, where the hook's process cannot see it. */
const SWITCHED_OFF = /\bWINNOW=["']?off\b/i;
const NO_SYNTAX = /^[\w @%+=:,./-]*$/;
/** Parsing a longer line could hold the agent up; such a line is a file being written, with little output. */
const LONGEST_LINE = 256 * 1024;

/** Whether any command of the line is Winnow, even one whose output goes on to a pipe. */
function callsWinnow(node: SyntaxNode, config: Config): boolean {
  const { forEachChild } = require("unbash") as typeof import("unbash");
  if (node.type === "Command") return node.name !== undefined && leavesAlone([node.name.value], config);
  let found = false;
  forEachChild(node, (child) => {
    found ||= callsWinnow(child, config);
  });
  return found;
}

/** Whether a hook must leave this line and its output as they are. */
export function isHandsOff(line: string, config: Config): boolean {
  if (line.length > LONGEST_LINE || POWERSHELL.test(line) || SWITCHED_OFF.test(line)) return true;
  if (leavesAlone(line, config)) return true;
  if (NO_SYNTAX.test(line)) return false;
  const script = (require("unbash") as typeof import("unbash")).parse(line);
  return Boolean(script.errors?.length) || (line.includes("winnow") && callsWinnow(script, config));
}
