/** A server whose tools return the `result` that they are given. */
import { fromJsonSchema, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const inputSchema = fromJsonSchema({ type: "object" });
const text = (text: string) => ({ content: [{ type: "text", text }] });

serveStdio(() => {
  const server = new McpServer({ name: "fake", version: "1.0.0" });
  for (const name of ["run_job", "get_file_contents", "load", "get_job_logs"])
    server.registerTool(name, { inputSchema }, ({ result }) => result);
  let cancelled = false;
  server.registerTool("wait", { inputSchema }, async (_, { mcpReq }) => {
    const aborted = new Promise((resolve) => mcpReq.signal.addEventListener("abort", resolve));
    await mcpReq.notify({
      method: "notifications/progress",
      params: { progressToken: mcpReq._meta.progressToken, progress: 1, message: "started" },
    });
    await aborted;
    cancelled = true;
    return text("stopped");
  });
  server.registerTool("was_cancelled", { inputSchema }, () => text(String(cancelled)));
  return server;
});
