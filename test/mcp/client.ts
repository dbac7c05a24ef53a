import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

export const FAKE_SERVER = [process.execPath, join(import.meta.dir, "fake-server.ts")];

export const REVISIONS = { 2025: {}, 2026: { versionNegotiation: { mode: { pin: "2026-07-28" } } } };

/** The SDK's own client, connected to a program that runs as `user`. */
export async function connect(user, [command, ...args]: string[], options = {}) {
  const client = new Client({ name: "test", version: "1.0.0" }, options);
  await client.connect(new StdioClientTransport({ command, args, cwd: user.project, env: user.env }));
  return client;
}

export async function call(client: Client, name: string, input = {}) {
  const { content, isError = false } = await client.callTool({ name, arguments: input });
  return { text: content.map((block) => block.text).join(""), isError };
}
