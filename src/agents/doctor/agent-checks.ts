import { fs, path } from "../../platform/builtins.ts";
import { homeFolder, projectFolder } from "../../platform/folders.ts";
import { InputError } from "../../platform/input-error.ts";
import { lastCall } from "../hook/last-call.ts";
import type { Host } from "../hook/payload.ts";
import { isThisProgram, programToCall } from "../program.ts";
import { AGENTS } from "../setup/agents.ts";
import { currentText } from "../setup/changes.ts";
import type { Edit } from "../setup/edit.ts";
import { AGENT_NAMES, type AgentName } from "../setup/names.ts";
import { type Finding, findingsAbout } from "./finding.ts";
import { obstaclesFor } from "./obstacles.ts";
import { answersProbe } from "./probe.ts";

type About = ReturnType<typeof findingsAbout>;

const textOf = ({ file }: Edit): string => currentText(file) ?? "";

function ago(time: Date): string {
  const minutes = Math.max(0, Math.round((Date.now() - time.getTime()) / 60_000));
  if (minutes < 120) return minutes === 0 ? "just now" : `${minutes} min ago`;
  return minutes < 48 * 60 ? `${Math.round(minutes / 60)} hours ago` : `${Math.round(minutes / 1440)} days ago`;
}

/** That the hook answers is tried now. That the agent calls it shows only in the trace that each call leaves. */
function firing(host: Host, program: string, { ok, note, problem }: About): Finding {
  const part = host === "claude-mod" ? "the mod for failing commands" : "the hook";
  if (!answersProbe(program, host)) return problem(`${part} gives no answer to a test call`);
  const time = lastCall(host);
  if (time) return ok(`${part} fires: last called ${ago(time)}`);
  const needed =
    host === "claude-mod"
      ? "a failing command (mods need Claude Code 2.1.287, and a project's a trusted folder)"
      : "a command";
  return note(`${part} answers a test call, but has never fired: have a new session run ${needed}`);
}

function checkSetup(name: AgentName, project: string | undefined, about: About): Finding[] {
  const { edits, hosts } = AGENTS[name];
  const init = `winnow init --agent ${name}${project ? " --project" : ""}`;
  const parts = edits({ project, program: programToCall(project !== undefined) });
  // An agent's broken settings are Winnow's business only if they mention it.
  const mentioned = parts.filter(
    ({ file }) => fs.statSync(file, { throwIfNoEntry: false })?.isFile() && fs.readFileSync(file).includes("winnow"),
  );
  const present = mentioned.filter((edit) => edit.remove(textOf(edit)) !== textOf(edit));
  if (present.length === 0) return [];
  const program = present.map((edit) => edit.programIn?.(textOf(edit))).find(Boolean) ?? programToCall(false);
  const resolved = Bun.which(program);
  if (!resolved) return [about.problem(`the hook calls ${program}, which does not exist; run ${init}`)];
  // A cloned project's settings may name any program, so none but this one is run.
  if (!isThisProgram(resolved))
    return [about.problem(`the hook calls ${resolved}, which is not this program; run ${init}`)];
  const stale = edits({ project, program }).filter((edit) => !edit.isCurrent(textOf(edit)));
  const { file } = parts[0] as Edit;
  const problems = [
    ...stale.map((edit) => `${edit.file} is missing Winnow's part or has another version of it; run ${init}`),
    ...obstaclesFor(name, file, path.dirname(projectFolder())),
  ];
  if (problems.length > 0) return problems.map(about.problem);
  return hosts.length === 0
    ? [about.ok(`the instructions are in ${file}`)]
    : hosts.map((host) => firing(host, resolved, about));
}

/** What there is to say about each agent that Winnow is set up for, by this user or in this project. */
export function checkAgents(): Finding[] {
  const root = path.dirname(projectFolder());
  const findings = AGENT_NAMES.flatMap((name) => {
    const { title, projectOnly } = AGENTS[name];
    const scopes = projectOnly ? [root] : root === homeFolder() ? [undefined] : [undefined, root];
    const [own = [], shared = []] = scopes.map((project) => {
      const about = findingsAbout(project ? `${title} (project)` : title);
      try {
        return checkSetup(name, project, about);
      } catch (error) {
        if (error instanceof InputError) return [about.problem(error.message)];
        return [about.problem(`its settings cannot be read: ${String(error)}`)];
      }
    });
    const twice = own.length > 0 && shared.length > 0 && AGENTS[name].hosts.length > 0;
    const advice = "set up for this user and this project, so gain may count a command twice; uninstall one";
    return [...own, ...shared, ...(twice ? [findingsAbout(title).note(advice)] : [])];
  });
  return findings.length > 0
    ? findings
    : [findingsAbout("Agents").note("none is set up; run winnow init --agent NAME")];
}
