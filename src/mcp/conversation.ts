import { type CallToolResult, type ListToolsResult, PROTOCOL_VERSION_META_KEY } from "@modelcontextprotocol/server";
import { findNodeAtLocation, type Node, parseTree } from "jsonc-parser/lib/esm/main.js";
import { filterTexts, type ToolCall } from "./results.ts";
import { SHOW_TOOL, show } from "./tools.ts";

const SHOW = "winnow_show";

interface Message {
  id?: string | number;
  method?: string;
  params?: ToolCall & { requestId?: string | number; _meta?: Record<string, unknown> };
  result?: Partial<CallToolResult & ListToolsResult> & { resultType?: string };
}

function parse(line: string): Message {
  try {
    return JSON.parse(line) ?? {};
  } catch {
    return {};
  }
}

/** Finds values in a message's own text, so that what is not replaced keeps every digit and escape. */
function locator(line: string): (...path: (string | number)[]) => Node {
  const tree = parseTree(line) as Node;
  return (...path) => findNodeAtLocation(tree, path) as Node;
}

function withShowTool(line: string, { tools, nextCursor }: Partial<ListToolsResult>): string | undefined {
  if (!Array.isArray(tools) || nextCursor || tools.some(({ name }) => name === SHOW)) return undefined;
  const { offset, length } = locator(line)("result", "tools");
  const end = offset + length - 1;
  return `${line.slice(0, end)}${tools.length > 0 ? "," : ""}${JSON.stringify({ name: SHOW, ...SHOW_TOOL })}${line.slice(end)}`;
}

function withFilteredTexts(
  line: string,
  call: ToolCall,
  { content, isError }: Partial<CallToolResult>,
): string | undefined {
  if (isError || !Array.isArray(content)) return undefined;
  const blocks = content.flatMap((block, at) =>
    block.type === "text" && typeof block.text === "string" ? [{ at, text: block.text }] : [],
  );
  const texts = filterTexts(
    call,
    blocks.map(({ text }) => text),
  );
  if (texts.every((text) => text === undefined)) return undefined;
  const locate = locator(line);
  let [edited, copied] = ["", 0];
  for (const [n, { at }] of blocks.entries()) {
    if (texts[n] === undefined) continue;
    const { offset, length } = locate("result", "content", at, "text");
    edited += line.slice(copied, offset) + JSON.stringify(texts[n]);
    copied = offset + length;
  }
  return edited + line.slice(copied);
}

/** Follows the messages between a client and a server. Each method returns nothing for one that passes as it is. */
export class Conversation {
  /** The client's requests whose results are of interest. */
  private readonly awaited = new Map<Message["id"], ToolCall | "list">();

  /** Returns Winnow's own answer, if the message is not for the server. */
  fromClient(line: string): string | undefined {
    const { id, method, params } = parse(line);
    if (method === "notifications/cancelled") this.awaited.delete(params?.requestId);
    if (id === undefined) return undefined;
    if (method === "tools/list") this.awaited.set(id, "list");
    if (method !== "tools/call" || typeof params?.name !== "string") return undefined;
    if (params.name !== SHOW) {
      this.awaited.set(id, params);
      return undefined;
    }
    // The protocol's revisions since 2026 state themselves in each request, and want each result to say it is final.
    const final = params._meta?.[PROTOCOL_VERSION_META_KEY] ? { resultType: "complete" } : {};
    return `${JSON.stringify({ jsonrpc: "2.0", id, result: { ...show(params.arguments ?? {}), ...final } })}\n`;
  }

  /** Returns what the client gets in place of the message. */
  fromServer(line: string): string | undefined {
    if (this.awaited.size === 0) return undefined;
    const { id, method, result } = parse(line);
    // The server numbers its own requests, so they may share an id with the client's.
    const request = method === undefined ? this.awaited.get(id) : undefined;
    if (!request) return undefined;
    this.awaited.delete(id);
    if (!result) return undefined;
    return request === "list" ? withShowTool(line, result) : withFilteredTexts(line, request, result);
  }
}
