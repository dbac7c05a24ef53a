import { onFile } from "../platform/files.ts";
import { InputError } from "../platform/input-error.ts";
import { warn } from "../platform/stdio.ts";
import { defineCommand } from "./command.ts";

async function wrapServer(argv: string[]): Promise<number> {
  const [{ wrap }, { LaunchError }, { endLike }] = await Promise.all([
    import("../mcp/wrap.ts"),
    import("../proxy/launch.ts"),
    import("../proxy/signals.ts"),
  ]);
  try {
    return endLike(await wrap(argv));
  } catch (error) {
    if (!(error instanceof LaunchError)) throw error;
    warn(error.message);
    return error.exit;
  }
}

export default defineCommand({
  summary: "Serve the code commands over MCP, or filter another MCP server's results",
  usage: ["[--root FOLDER]", "--wrap -- SERVER..."],
  options: {
    root: { value: "FOLDER", help: "Work in this folder, not the current one" },
    wrap: { help: "Run SERVER and filter the text of its tool results" },
  },
  examples: ["winnow mcp", "winnow mcp --wrap -- npx -y @modelcontextprotocol/server-filesystem ."],
  wraps: true,
  async run({ options: { root, wrap }, command }) {
    if (wrap && command.length === 0) throw new InputError("--wrap needs the server's command line after --");
    if (!wrap && command.length > 0) throw new InputError(`to run ${command[0]} behind Winnow, add --wrap`);
    if (root !== undefined) onFile(root, () => process.chdir(root));
    return wrap ? wrapServer(command) : (await import("../mcp/server.ts")).serve();
  },
});
