/**
 * A scripted model on loopback. It asks for each command in turn through the agent's shell tool and
 * keeps what the agent sends back, which is exactly what a real model would have read.
 */

const SHELL_TOOLS = ["Bash", "bash", "shell", "exec_command", "exec", "run_shell_command"];
const USAGE = { input_tokens: 1, output_tokens: 1 };

const textOf = (content) =>
  typeof content === "string" ? content : (content ?? []).map((part) => part.text ?? "").join("\n");

const namedEvents = (events) =>
  events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");

const anthropic = {
  tools: (body) => body.tools ?? [],
  results: (body) =>
    body.messages
      .flatMap((message) => (Array.isArray(message.content) ? message.content : []))
      .filter((block) => block.type === "tool_result")
      .map((block) => ({ text: textOf(block.content), isError: block.is_error === true })),
  reply(call, body) {
    const input = JSON.stringify({ command: call?.command, description: "Run the command" });
    const [content_block, delta] = call
      ? [
          { type: "tool_use", id: `toolu_${call.index}`, name: call.tool, input: {} },
          { type: "input_json_delta", partial_json: input },
        ]
      : [
          { type: "text", text: "" },
          { type: "text_delta", text: "done" },
        ];
    const message = { id: `msg_${crypto.randomUUID()}`, type: "message", role: "assistant" };
    return namedEvents([
      { type: "message_start", message: { ...message, model: body.model, content: [], usage: USAGE } },
      { type: "content_block_start", index: 0, content_block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage: USAGE },
      { type: "message_stop" },
    ]);
  },
};

/** A model in Codex's code mode has one tool, which runs a script. */
function codexCall({ tool: name, command: cmd, index }) {
  const [call_id, options] = [`call_${index}`, JSON.stringify({ cmd })];
  if (name !== "exec") return { type: "function_call", call_id, name, arguments: options };
  const input = `const result = await tools.exec_command(${options});\ntext(\`exit \${result.exit_code}\`);\ntext(result.output);`;
  return { type: "custom_tool_call", call_id, name, input };
}

const responses = {
  tools: (body) => body.tools ?? body.input.flatMap(({ tools = [] }) => tools).flatMap((group) => group.tools ?? []),
  results: (body) =>
    body.input
      .filter((item) => item.type?.endsWith("_call_output"))
      .map((item) => ({ text: textOf(item.output).replace(/^Wall time.*\n/m, ""), isError: false })),
  reply(call) {
    const item = call
      ? codexCall(call)
      : { type: "message", role: "assistant", content: [{ type: "output_text", text: "done" }] };
    const id = `resp_${crypto.randomUUID()}`;
    return namedEvents([
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id, usage: { ...USAGE, total_tokens: 2 } } },
    ]);
  },
};

const gemini = {
  tools: (body) => (body.tools ?? []).flatMap((group) => group.functionDeclarations ?? []),
  results: (body) =>
    body.contents
      .flatMap((content) => content.parts)
      .flatMap((part) => part.functionResponse?.response ?? [])
      .map(({ output, error }) => ({ text: output ?? error, isError: error !== undefined })),
  reply(call) {
    const part = call ? { functionCall: { name: call.tool, args: { command: call.command } } } : { text: "done" };
    const candidates = [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }];
    return `data: ${JSON.stringify({ candidates })}\n\n`;
  },
};

function protocolAt(path) {
  if (path.endsWith("/messages")) return anthropic;
  if (path.endsWith("/responses")) return responses;
  return path.endsWith(":streamGenerateContent") ? gemini : undefined;
}

export function startModel(commands) {
  const received = [];
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    async fetch(request) {
      const protocol = protocolAt(new URL(request.url).pathname);
      if (!protocol) return new Response("{}", { status: 404 });
      const body = await request.json();
      // Agents also ask for titles and summaries; those requests offer no shell.
      const tool = protocol.tools(body).find(({ name }) => SHELL_TOOLS.includes(name))?.name;
      const results = tool ? protocol.results(body) : [];
      received.push(...results.slice(received.length));
      const command = tool && commands[results.length];
      const call = command ? { tool, command, index: results.length } : undefined;
      return new Response(protocol.reply(call, body), {
        headers: { "content-type": "text/event-stream" },
      });
    },
  });
  return { url: server.url.origin, received, stop: () => server.stop(true) };
}
