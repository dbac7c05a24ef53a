import {
  type CallToolResult,
  fromJsonSchema,
  McpServer,
  type ServerContext,
  type Tool,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { version } from "../../package.json";
import { type Answer, findCallers, findImpact, findSymbol } from "../code/answers.ts";
import type { IndexOptions } from "../code/index/code-index.ts";
import { outlineReports } from "../code/outlines.ts";
import { callersReport, impactReport, symbolReport } from "../code/reports.ts";
import { InputError } from "../platform/input-error.ts";
import { describeTool, fitted, SHOW_TOOL, STRING, show, textResult } from "./tools.ts";

/** Lets the client follow, and cancel, a long build of the index. */
function indexOptions({ mcpReq }: ServerContext): IndexOptions {
  const progressToken = mcpReq._meta?.progressToken;
  return {
    async progress(progress, total) {
      if (progressToken !== undefined) {
        await mcpReq.notify({
          method: "notifications/progress",
          params: { progressToken, progress, total, message: "Indexing" },
        });
      }
      await Bun.sleep(1);
      if (mcpReq.signal.aborted) throw new InputError("cancelled");
    },
  };
}

function answered<T extends Answer>(
  answer: T,
  report: (answer: T) => string,
  found = answer.definitions.length > 0,
): CallToolResult {
  return found
    ? fitted(report(answer), "name the file, as in FILE:NAME, or give a depth")
    : textResult(report(answer), true);
}

async function outline({ files }: { files: string[] }): Promise<CallToolResult> {
  if (files.length === 0) return textResult("Name one or more source files.", true);
  const reports = await Array.fromAsync(outlineReports(files));
  const text = reports.map((report) => (report instanceof InputError ? `${report.message}\n` : report)).join("");
  return reports.every((report) => report instanceof InputError)
    ? textResult(text, true)
    : fitted(text, "name fewer files");
}

async function impact(
  { name, diff, depth }: { name?: string; diff?: string; depth?: number },
  context: ServerContext,
): Promise<CallToolResult> {
  if (name && diff) return textResult("Give name or diff, not both.", true);
  const answer = await findImpact(name ? { name } : { revision: diff || "HEAD" }, depth, indexOptions(context));
  return answered(answer, impactReport, name ? undefined : true);
}

function createServer(): McpServer {
  const server = new McpServer({ name: "winnow", version });
  const add = <Input>(
    name: string,
    { inputSchema, ...tool }: Omit<Tool, "name">,
    call: (input: Input, context: ServerContext) => CallToolResult | Promise<CallToolResult>,
  ): void => {
    server.registerTool(
      name,
      {
        description: tool.description,
        annotations: tool.annotations,
        inputSchema: fromJsonSchema<Input>(inputSchema as never),
      },
      call,
    );
  };
  add(
    "outline",
    describeTool(
      "Imports, types and signatures of source files, with line ranges. Cheaper than reading them",
      { files: { type: "array", items: STRING } },
      ["files"],
    ),
    outline,
  );
  add<{ name: string }>(
    "symbol",
    describeTool("Source of a definition. name: f, Class.method or file.ts:f", { name: STRING }, ["name"]),
    async ({ name }, context) => answered(await findSymbol(name, indexOptions(context)), symbolReport),
  );
  add<{ name: string }>(
    "callers",
    describeTool("What calls, imports or extends a definition", { name: STRING }, ["name"]),
    async ({ name }, context) => answered(await findCallers(name, indexOptions(context)), callersReport),
  );
  add(
    "impact",
    describeTool("Code and tests that depend on name, or else on changes since git revision diff (HEAD)", {
      name: STRING,
      diff: STRING,
      depth: { type: "integer", minimum: 1 },
    }),
    impact,
  );
  add("show", SHOW_TOOL, show);
  return server;
}

/** Serves the project in the current folder. The process ends when the client closes its input. */
export function serve(): Promise<never> {
  serveStdio(createServer);
  process.stdin.once("end", () => process.exit(0));
  return new Promise(() => {});
}
