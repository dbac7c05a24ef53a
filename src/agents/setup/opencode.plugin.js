// Written by `winnow init --agent opencode`; add --uninstall to remove it.
//
// It changes only the text of a shell result, after the permission check and the command are over. On any error the
// result stays as it was.
import { execFile } from "node:child_process";
import { resolve } from "node:path";

const WINNOW = "winnow";

function shorten(input, directory, ending) {
  const cwd = resolve(directory, input.workdir ?? "");
  const payload = { winnow_plugin: "opencode", command: input.command, cwd, ...ending };
  return new Promise((done) => {
    const child = execFile(WINNOW, ["hook"], { timeout: 30_000 }, (error, reply) => done(error ? "" : reply));
    child.stdin.on("error", () => {}).end(JSON.stringify(payload));
  })
    .then((reply) => JSON.parse(reply).output)
    .catch(() => undefined);
}

export default {
  id: "winnow",

  // OpenCode 1 calls this.
  server: async ({ directory }) => ({
    "tool.execute.after": async ({ tool, args }, result) => {
      if (tool !== "bash") return;
      const { exit, outputPath } = result.metadata ?? {};
      const text = await shorten(args, directory, { output: result.output, exit, file: outputPath });
      // This version tells the model no status, and a shorter output must not make a failure harder to see.
      if (text !== undefined) result.output = exit === 0 ? text : `${text.trimEnd()}\nExited with code ${exit}`;
    },
  }),

  // OpenCode 2 calls this.
  async setup(context) {
    await context.tool?.hook?.("execute.after", async (event) => {
      if (event.tool !== "shell" || event.status !== "completed") return;
      const [first, ...rest] = event.result.content ?? [];
      if (typeof first?.text !== "string") return;
      const { exit, truncated } = event.result.metadata ?? {};
      const lastLine = first.text.slice(first.text.lastIndexOf("\n") + 1);
      const file = truncated ? /^\[[^\]]*; full output saved to (.*\.out)\]$/.exec(lastLine)?.[1] : undefined;
      const text = await shorten(event.input, context.location?.directory ?? ".", { output: first.text, exit, file });
      if (text !== undefined) event.result = { ...event.result, content: [{ ...first, text }, ...rest] };
    });
  },
};
