import { findNodeAtLocation, getNodeValue, type Node, parseTree } from "jsonc-parser/lib/esm/main.js";
import { InputError } from "../../platform/input-error.ts";
import { parseSettings, WITH_COMMENTS } from "../settings-file.ts";
import { type Edit, lineEndingOf } from "./edit.ts";
import { appendMember, removeMember } from "./json-splice.ts";

/** A command that runs `winnow hook` and nothing else, with its program bare, in single or in double quotes. */
const HOOK_COMMAND = /^(?:& )?(?:'((?:[^']|'\\''|'')+)'|"([^"]+)"|([^\s'";&|]+)) hook(?:; exit 0)?$/;

/** One handler in an agent's `hooks` settings. */
export interface HookEntry {
  events: string[];
  handler: Record<string, unknown>;
  /** For settings that hold handlers in groups, as Claude Code's do. */
  matcher?: string;
  /** The `version` that the file must state. */
  version?: number;
}

function programOf(handler: Node): string | undefined {
  const command = (findNodeAtLocation(handler, ["command"]) ?? findNodeAtLocation(handler, ["bash"]))?.value;
  const [, single, double, bare] = HOOK_COMMAND.exec(String(command)) ?? [];
  const program = single?.replace(/'\\''|''/g, "'") ?? double ?? bare;
  return /winnow[^/\\]*$/i.test(program ?? "") ? program : undefined;
}

/** The value under a key. Of two equal keys the agent's own parser takes the last. */
function valueAt(object: Node | undefined, key: string): Node | undefined {
  if (object?.type !== "object") return undefined;
  return object.children?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1];
}

function ownHandlers(text: string, event: string): Node[] {
  const entries = valueAt(valueAt(parseTree(text, [], WITH_COMMENTS), "hooks"), event)?.children ?? [];
  return entries.flatMap((entry) => valueAt(entry, "hooks")?.children ?? [entry]).filter(programOf);
}

/** The handler, or the largest thing around it that holds nothing else. A group's matcher counts for nothing. */
function outermost(text: string, node: Node): Node {
  const { parent } = node;
  if (!parent?.parent) return node;
  const others = parent.children?.filter((child) => child !== node && child.children?.[0]?.value !== "matcher") ?? [];
  const around =
    text.slice(parent.offset, node.offset) + text.slice(node.offset + node.length, parent.offset + parent.length);
  if (parent.type !== "property" && (others.length > 0 || /\/[/*]/.test(around))) return node;
  return outermost(text, parent);
}

function addEntry(text: string, file: string, event: string, { handler, matcher }: HookEntry): string {
  const entry = matcher === undefined ? handler : { matcher, hooks: [handler] };
  const root = parseTree(text, [], WITH_COMMENTS) as Node;
  const hooks = valueAt(root, "hooks");
  const entries = valueAt(hooks, event);
  if (!hooks) return appendMember(text, root, "hooks", { [event]: [entry] });
  if (hooks.type !== "object") throw new InputError(`${file}: hooks: expected an object`);
  if (!entries) return appendMember(text, hooks, event, [entry]);
  if (entries.type !== "array") throw new InputError(`${file}: hooks.${event}: expected an array`);
  return appendMember(text, entries, undefined, entry);
}

export function hookEntry(file: string, entry: HookEntry): Edit {
  const { events, handler, version } = entry;
  const handlersIn = (text: string): Node[] => {
    parseSettings(text, file);
    return events.flatMap((event) => ownHandlers(text, event));
  };
  return {
    file,
    add(text): string {
      const ending = lineEndingOf(text);
      const isBlank = parseTree(text, [], WITH_COMMENTS) === undefined;
      let result = isBlank ? `${text}${/[^\n]$/.test(text) ? ending : ""}{}${ending}` : text;
      if (version !== undefined && !("version" in parseSettings(result, file))) {
        result = appendMember(result, parseTree(result, [], WITH_COMMENTS) as Node, "version", version);
      }
      return events.reduce((added, event) => addEntry(added, file, event, entry), result);
    },
    remove(text): string {
      let result = text;
      for (let [own] = handlersIn(text); own; [own] = handlersIn(result))
        result = removeMember(result, outermost(result, own));
      return result !== text && /^\s*\{\s*(?:"version":\s*1\s*)?\}\s*$/.test(result) ? "" : result;
    },
    isCurrent(text): boolean {
      // The user may have added a field, such as a timeout.
      const isSame = (own: Node): boolean =>
        Object.entries(handler).every(([key, value]) => getNodeValue(own)[key] === value);
      return handlersIn(text).every(isSame) && events.every((event) => ownHandlers(text, event).length === 1);
    },
    programIn: (text) => handlersIn(text).map(programOf)[0],
  };
}
