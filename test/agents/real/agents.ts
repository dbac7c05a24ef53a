/** How each real agent is installed, given its rules and pointed at the scripted model. */
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";

export const AGENTS_FOLDER = join(import.meta.dir, "../../../node_modules/.cache/agents");

const LINUX = `linux-${process.arch}`;
const installed = (file) => join(AGENTS_FOLDER, "node_modules", file);

/** Every agent may run these and not `./wipe`. It has no rule for `./release`, or one that asks. */
const ALLOWED = ["./build", "wc", "cd", "pwd", "winnow show"];

const geminiRule = (commandPrefix, decision) =>
  `[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = ${JSON.stringify(commandPrefix)}\ndecision = "${decision}"\npriority = 100\n`;

const codexRule = (command, decision) =>
  `prefix_rule(pattern=${JSON.stringify(command.split(" "))}, decision="${decision}")\n`;

/** What trusting each hook in Codex's /hooks screen adds to its settings. */
async function codexTrust(user) {
  const server = Bun.spawn([installed(".bin/codex"), "app-server"], {
    env: user.env,
    stdin: "pipe",
    stderr: "ignore",
    timeout: 30_000,
  });
  const send = (message) => server.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 1, method: "initialize", params: { clientInfo: { name: "test", version: "1" } } });
  for await (const line of createInterface({ input: Readable.fromWeb(server.stdout) })) {
    const { id, result } = JSON.parse(line);
    if (id === 1) send({ id: 2, method: "hooks/list", params: { cwds: [user.project] } });
    if (id !== 2) continue;
    server.stdin.end();
    await server.exited;
    return result.data[0].hooks
      .map(({ key, currentHash }) => `[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n`)
      .join("");
  }
  throw new Error("Codex did not list its hooks");
}

/** The model's name decides whether Codex offers it a shell or code mode. */
function codex(title, model, status) {
  return {
    title,
    name: "codex",
    release: "@openai/codex@0.177.4",
    status,
    async start(user, url) {
      // It runs commands in a login shell, where the system resets PATH.
      user.inHome(".profile", `PATH="${user.bin}:$PATH"\n`);
      const rules = [codexRule("./release", "prompt"), codexRule("./wipe", "forbidden")];
      user.inHome(".codex/rules/default.rules", rules.join(""));
      const provider = `name = "scripted"\nbase_url = "${url}/v1"\nenv_key = "KEY"\nwire_api = "responses"\n`;
      const settings = `model = "${model}"\nmodel_provider = "scripted"\n[model_providers.scripted]\n${provider}`;
      user.inHome(".codex/config.toml", settings + (await codexTrust(user)));
      const flags = ["--skip-git-repo-check", "--sandbox", "workspace-write"];
      return { argv: [installed(".bin/codex"), "exec", ...flags, "go"], env: { KEY: "dummy" } };
    },
  };
}

function openCode(title, release, program, ...flags) {
  return {
    title,
    name: "opencode",
    release,
    status: "Exited with code 3",
    start(user, url) {
      const bash = { "*": "allow", "./release*": "ask", "./wipe*": "deny" };
      const provider = { anthropic: { options: { baseURL: `${url}/v1` } } };
      user.inHome(".config/opencode/opencode.json", { permission: { bash }, provider });
      const env = { ANTHROPIC_API_KEY: "dummy", OPENCODE_DISABLE_MODELS_FETCH: "1", npm_config_offline: "true" };
      return { argv: [installed(program), "run", ...flags, "-m", "anthropic/claude-sonnet-4-5", "go"], env };
    },
  };
}

export const AGENTS = [
  {
    title: "Claude Code",
    name: "claude",
    release: `@anthropic-ai/claude-code-${LINUX}@2.1.358`,
    status: "Exit code 3",
    start(_, url) {
      const permissions = { allow: ALLOWED.map((command) => `Bash(${command}:*)`), deny: ["Bash(./wipe:*)"] };
      return {
        argv: [
          installed(`@anthropic-ai/claude-code-${LINUX}/claude`),
          "--settings",
          JSON.stringify({ permissions }),
          "-p",
          "go",
        ],
        env: {
          ANTHROPIC_BASE_URL: url,
          ANTHROPIC_API_KEY: "dummy",
          CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
        },
      };
    },
  },
  codex("Codex", "gpt-5.5", "Process exited with code 3"),
  codex("Codex in code mode", "gpt-6.3-astra", "exit 3"),
  {
    title: "Copilot CLI",
    name: "copilot",
    release: `@github/copilot-${LINUX}@1.0.102`,
    status: "exit code 3>",
    start(_, url) {
      const rules = [
        ...ALLOWED.map((command) => `--allow-tool=shell(${command.split(" ")[0]}:*)`),
        "--deny-tool=shell(./wipe:*)",
      ];
      const provider = {
        COPILOT_PROVIDER_TYPE: "anthropic",
        COPILOT_PROVIDER_BASE_URL: url,
        COPILOT_PROVIDER_API_KEY: "dummy",
      };
      return {
        argv: [installed(`@github/copilot-${LINUX}/copilot`), "-p", "go", ...rules],
        env: { ...provider, COPILOT_OFFLINE: "true", COPILOT_MODEL: "claude-sonnet-4.5" },
      };
    },
  },
  {
    title: "Gemini CLI",
    name: "gemini",
    release: "@google/gemini-cli@0.72.0",
    status: "Exit Code: 3",
    settings: [".gemini/settings.json", { security: { auth: { selectedType: "gemini-api-key" } } }],
    start(user, url) {
      user.inHome(".gemini/policies/rules.toml", geminiRule(ALLOWED, "allow") + geminiRule("./wipe", "deny"));
      return {
        argv: [installed(".bin/gemini"), "-m", "gemini-2.5-pro", "-p", "go"],
        env: { GEMINI_API_KEY: "dummy", GOOGLE_GEMINI_BASE_URL: url, GEMINI_CLI_TRUST_WORKSPACE: "true" },
      };
    },
  },
  openCode("OpenCode 1", `opencode-${LINUX}@1.19.5`, `opencode-${LINUX}/bin/opencode`),
  openCode("OpenCode 2", `@opencode/cli-${LINUX}@2.2.5`, `@opencode/cli-${LINUX}/bin/opencode`, "--standalone"),
];
