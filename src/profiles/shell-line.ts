import { forEachChild, parse, type Redirection, type SyntaxNode } from "unbash";

/** Programs that hand on their input, or a part of it, unchanged: the command before them decides the profile. */
const RELAYS = /^(?:tee(?: .*)?|(?:cat|head|tail|less|more)(?: (?:-[\w=+-]*|[+-]?\d+[kKmM]?))*)$/;

function divertsOutput(redirects: readonly Redirection[]): boolean {
  const toFile = (redirect: Redirection, descriptor: number): boolean =>
    redirect.type === "Redirect" &&
    !/^\/dev\/(?:std|tty|fd)/.test(redirect.target?.value ?? "") &&
    (redirect.operator.startsWith("&>") ||
      ([">", ">>", ">|"].includes(redirect.operator) &&
        (redirect.descriptor?.type === "FileDescriptor" ? redirect.descriptor.value : 1) === descriptor));
  return redirects.some((redirect) => toFile(redirect, 1));
}

function collect(node: SyntaxNode, found: string[][]): void {
  if ((node.type === "Command" || node.type === "Redirected") && divertsOutput(node.redirects)) return;
  if (node.type === "Command") {
    if (node.name)
      found.push([node.name.value, ...node.args.map((arg) => (arg.type === "Word" ? arg.value : arg.text))]);
  } else if (node.type === "Pipeline") {
    for (const stage of node.commands.toReversed()) {
      const commands: string[][] = [];
      collect(stage, commands);
      if (stage !== node.commands[0] && commands.length === 1 && RELAYS.test(commands[0]?.join(" ") ?? "")) continue;
      found.push(...commands);
      break;
    }
  } else if (node.type !== "Word") {
    forEachChild(node, (child) => collect(child, found));
  }
}

/** The words of each command in a shell line whose standard output reaches the reader. */
export function printingCommands(line: string): string[][] {
  const found: string[][] = [];
  collect(parse(line), found);
  return found;
}
