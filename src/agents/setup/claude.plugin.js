// Written by `winnow init --agent claude`; add --uninstall to remove it.
//
// A settings hook cannot replace what a failing command printed, but a mod can. This one changes only the text of a
// result, after the permission check and the command are over. On any error the result stays as it was.
const WINNOW = "winnow";

const failures = new Map();
let helper;
let queue = Promise.resolve();

async function readLine($, token) {
  let line = "";
  while (!line.endsWith("\n")) {
    const piece = await $.process.read({ token });
    if (piece.exit) throw new Error("winnow has ended");
    if (piece.stream === "stdout") line += piece.text;
  }
  return line;
}

// Claude Code cuts a long failure and deletes its file. A process that opened the file in time can still read it all.
async function startHelper($, session, previous) {
  try {
    const token = await previous?.token;
    if (token) await $.process.close({ token });
  } catch {}
  try {
    const { token } = await $.process.open({ argv: [WINNOW, "hook", "--session", session] });
    await readLine($, token);
    return token;
  } catch {
    return undefined;
  }
}

async function ask($, payload) {
  const text = `${JSON.stringify({ winnow_plugin: "claude-mod", ...payload })}\n`;
  const token = await helper?.token;
  try {
    if (token) {
      await $.process.send({ token, text });
      return JSON.parse(await readLine($, token)).output;
    }
    const { stdout } = await $.process.run([WINNOW, "hook"], { stdin: text });
    return stdout ? JSON.parse(stdout).output : undefined;
  } catch {
    helper = { ...helper, session: undefined };
    return undefined;
  }
}

async function filtered($, block) {
  const failure = failures.get(block.tool_use_id);
  failures.delete(block.tool_use_id);
  if (!failure || typeof block.content !== "string") return block;
  const { command, cwd, since, text } = failure;
  // Another mod may have taken something out, which the whole output would bring back.
  const payload = { command, cwd, output: block.content, since: block.content === text ? since : undefined };
  queue = queue.then(() => ask($, payload));
  return { ...block, content: (await queue) ?? block.content };
}

export function register(on) {
  on("tool.call", { tool: "Bash" }, async ($, e, next) => {
    const [session, cwd] = await Promise.all([$.session.id(), $.session.cwd()]);
    if (helper?.session !== session) helper = { session, token: startHelper($, session, helper) };
    await helper.token;
    const since = Date.now();
    const result = await next(e);
    if (result.isError) failures.set(e.tool_use_id, { command: e.command, cwd, since, text: result.text });
    return result;
  });

  on("session.append", { door: "tool-result" }, async ($, e, next) => {
    if (failures.size === 0) return next(e);
    const content = await Promise.all(e.message.content.map((block) => filtered($, block)));
    return next({ ...e, message: { ...e.message, content } });
  });
}
