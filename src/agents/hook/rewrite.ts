/** Where a host cannot replace an output, the command is put behind `winnow run --`, and the host then judges that. */
import { type Command, forEachChild, parse, type Script, type SyntaxNode } from "unbash";
import { loadCatalog } from "../../profiles/catalog.ts";
import { quoteWord } from "../../profiles/command-line.ts";
import { loadConfig } from "../../profiles/config.ts";
import { choose, enabledEntries } from "../../profiles/selection.ts";
import { programToCall } from "../program.ts";
import { type ApprovalRule, codexRules, cursorRules, isRedefined, vsCodeRules } from "./approval-rules.ts";
import { isHandsOff } from "./hands-off.ts";
import type { Payload, Reply } from "./payload.ts";

/** Words that act on the host's own shell, or that need its terminal. */
const STAYS_IN_SHELL = /^(?:\.|source|eval|exec|command|builtin|time|sudo|doas|ssh|echo|printf|test|\[|kill|pwd|type)$/;
/** After these, the rest of the line may name other programs or write elsewhere than it seems to. */
const REDEFINES = /(?:^|[\s;&|])(?:alias|exec|function|hash)\s|\(\s*\)/;

/** A host judges a substitution as a command of its own. */
function hasSubstitution(node: SyntaxNode): boolean {
  let found = node.type === "CommandExpansion" || node.type === "ProcessSubstitution";
  forEachChild(node, (child) => {
    found ||= hasSubstitution(child);
  });
  return found;
}

/** The simple commands of a line that print straight to the host: not piped, redirected, nested or in the background. */
function printingDirectly({ commands }: Script): Command[] {
  const steps = commands.flatMap(({ command, background }) => {
    if (background) return [];
    return command.type === "AndOr" ? command.commands : [command];
  });
  return steps.filter(
    (step): step is Command =>
      step.type === "Command" &&
      /^[\w./+-]+$/.test(step.name?.text ?? "") &&
      step.redirects.every((to) => to.type === "Redirect" && to.operator === ">&" && to.target?.text === "1") &&
      !hasSubstitution(step),
  );
}

/** The line with each command that a profile knows wrapped, unless one of the host's rules could tell the difference. */
function wrapLine(
  line: unknown,
  cwd: string | undefined,
  rulesIn: (cwd: string) => ApprovalRule[],
): string | undefined {
  const config = loadConfig();
  // On Windows these hosts run PowerShell.
  if (typeof line !== "string" || process.platform === "win32" || REDEFINES.test(line) || isHandsOff(line, config))
    return undefined;
  const entries = enabledEntries(loadCatalog({ cwd }), config);
  const known = printingDirectly(parse(line)).filter(({ name, args }) => {
    const words = [name?.value ?? "", ...args.map(({ text }) => text)];
    const profiles = choose(entries, { command: words }).map(({ profile }) => profile);
    // A program named by its path is no builtin, and its output may have a look that a profile knows.
    const isScript = profiles.length === 0 && words[0]?.includes("/");
    const filtered = isScript || profiles.some(({ content, rules }) => !content || rules.length > 0);
    return filtered && !STAYS_IN_SHELL.test(words[0] as string) && !isRedefined(words[0] as string);
  });
  if (known.length === 0) return undefined;
  // By its path: the command's shell may have another PATH than the hook.
  const wrapper = `${quoteWord(programToCall(false))} run -- `;
  let wrapped = line;
  const pairs: [string, string][] = [];
  for (const { name, end } of known.toReversed()) {
    const at = name?.pos as number;
    wrapped = wrapped.slice(0, at) + wrapper + wrapped.slice(at);
    pairs.push([line.slice(at, end), wrapper + line.slice(at, end)]);
  }
  const rules = rulesIn(cwd ?? process.cwd());
  const same = [...pairs, [line, wrapped] as const].every(([before, after]) =>
    rules.every((rule) => rule(before) === rule(after)),
  );
  return same ? wrapped : undefined;
}

export function answerCursor({ tool_input, cwd, workspace_roots }: Payload): Reply {
  const root = (workspace_roots as string[] | undefined)?.[0];
  const command = wrapLine(tool_input?.command, cwd || root, (folder) => cursorRules(root ?? folder));
  return command === undefined ? undefined : { updated_input: { ...tool_input, command } };
}

export function answerVsCode({ tool_input, cwd }: Payload): Reply {
  if (tool_input?.isBackground || tool_input?.mode === "async") return undefined;
  const command = wrapLine(tool_input?.command, cwd, vsCodeRules);
  if (command === undefined) return undefined;
  return { hookSpecificOutput: { hookEventName: "PreToolUse", updatedInput: { ...tool_input, command } } };
}

/** Codex takes a rewrite only with "allow", which there grants nothing: its rules and sandbox still apply. */
export function rewriteForCodex({ tool_input, cwd }: Payload): Reply {
  const command = wrapLine(tool_input?.command, cwd, codexRules);
  if (command === undefined) return undefined;
  const updatedInput = { ...tool_input, command };
  return { hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "allow", updatedInput } };
}
