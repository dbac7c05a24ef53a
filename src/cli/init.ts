import type { Change } from "../agents/setup/changes.ts";
import { AGENT_NAMES, agentNamed } from "../agents/setup/names.ts";
import { path } from "../platform/builtins.ts";
import { homeFolder, projectFolder } from "../platform/folders.ts";
import { InputError } from "../platform/input-error.ts";
import { print, warn } from "../platform/stdio.ts";
import { defineCommand } from "./command.ts";

function verbsFor({ before, after }: Change): [planned: string, done: string] {
  if (before === undefined) return ["Would create", "Created"];
  return after === undefined ? ["Would delete", "Deleted"] : ["Would update", "Updated"];
}

async function preview(change: Change): Promise<void> {
  const { structuredPatch } = await import("diff");
  const { file, before = "", after } = change;
  print(`${verbsFor(change)[0]} ${file}\n`);
  if (after === undefined) return;
  // No context: the lines around a hook may hold keys.
  const { hunks } = structuredPatch(file, file, before, after, "", "", { context: 0 });
  for (const line of hunks.flatMap(({ lines }) => lines)) if (/^[+-]/.test(line)) print(`  ${line.trimEnd()}\n`);
}

/** Works out every change before any is made, so that a file that cannot be edited leaves all as they were. */
function planned(plan: () => Change[]): Change[] {
  try {
    return plan().filter(({ before, after }) => before !== after);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${error.message}. Nothing was changed.`) : error;
  }
}

export default defineCommand({
  summary: "Set a coding agent up to use Winnow, or undo that",
  usage: ["--agent NAME [--project] [--dry-run] [--uninstall]"],
  options: {
    agent: { value: "NAME", help: `One of ${AGENT_NAMES.join(", ")}` },
    project: { help: "Use this project's settings, not your own" },
    "dry-run": { help: "Show the changes and make none" },
    uninstall: { help: "Remove what init added" },
  },
  examples: ["winnow init --agent claude", "winnow init --agent codex --project --dry-run"],
  maxOperands: 0,
  async run({ options }): Promise<number> {
    const name = agentNamed(options.agent);
    const agent = (await import("../agents/setup/agents.ts")).AGENTS[name];
    const { applyChange, installation, removal } = await import("../agents/setup/changes.ts");
    const { programOnPath, programToCall } = await import("../agents/program.ts");
    const project = options.project || agent.projectOnly ? path.dirname(projectFolder()) : undefined;
    const target = { project, program: programToCall(project !== undefined) };
    const changes = planned(() => agent.edits(target).map(options.uninstall ? removal : installation));
    const scope = project ? "in this project" : "for this user";
    if (changes.length === 0)
      print(`${agent.title} is ${options.uninstall ? "not" : "already"} set up ${scope}; nothing changed.\n`);
    for (const change of changes) {
      if (options["dry-run"]) await preview(change);
      else {
        applyChange(change, project ?? homeFolder());
        print(`${verbsFor(change)[1]} ${change.file}\n`);
      }
    }
    if (options.uninstall || options["dry-run"] || changes.length === 0) return 0;
    for (const step of [agent.next, project && agent.nextInProject]) if (step) print(`${step}\n`);
    if (agent.hosts.length > 0)
      print(`Start a new ${agent.title} session; winnow doctor then shows whether the hook fires.\n`);
    if (!programOnPath()) warn(`put ${path.dirname(process.execPath)} on PATH, or the agent cannot run winnow show`);
    return 0;
  },
});
