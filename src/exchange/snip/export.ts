import type { Profile } from "../../profiles/schema.ts";
import { expressRules, NOT_EXPORTED, Shortfalls } from "../expressible.ts";
import { describeUnexpressed, type Exported, type ExportedFile } from "../formats.ts";
import { exportRule, type Step } from "./export-actions.ts";
import { snipMatches } from "./export-match.ts";

/** Winnow's rules see lines without colours, so the pipeline starts by taking them off. */
function pipelineOf(profile: Profile, shortfalls: Shortfalls): Step[] {
  const steps: Step[] = [{ action: "strip_ansi" }];
  const kept: string[] = [];
  expressRules(profile, shortfalls, (rule) => {
    steps.push(...exportRule(rule, kept));
    if (rule.action === "message") shortfalls.add(rule.id, "exported, but snip prints the message after a failure too");
  });
  return steps;
}

function injectionOf({ arguments: added }: Profile, shortfalls: Shortfalls): object | undefined {
  if (added && !added.enabled)
    shortfalls.add("arguments", "exported, but snip has no switch for them and always adds them");
  return added && { args: added.add, defaults: added.defaults, skip_if_present: added.unless };
}

function filesOf(profile: Profile, shortfalls: Shortfalls, oneFile: boolean): ExportedFile[] {
  const matches = shortfalls.attempt("match.command", () => snipMatches(profile, shortfalls), NOT_EXPORTED);
  if (!matches) return [];
  const others = oneFile ? matches.splice(1).map(({ command }) => command) : [];
  if (others.length > 0) {
    shortfalls.add(
      "match.command",
      `left out for ${others.join(", ")}: snip takes a file for each program, so export to a folder`,
    );
  }
  const inject = injectionOf(profile, shortfalls);
  const pipeline = pipelineOf(profile, shortfalls);
  const heading = shortfalls.list
    .map((one) => `# ${describeUnexpressed(one).replace(/[\x00-\x1f\x85\u2028\u2029]/g, " ")}\n`)
    .join("");
  return matches.map((match, at) => {
    const name = at === 0 ? profile.name : `${profile.name}-${match.command.replace(/[^\w.+-]/g, "_")}`;
    const filter = {
      name,
      version: 1,
      description: profile.description,
      match,
      inject,
      streams: ["stdout", "stderr"],
      pipeline,
    };
    const yaml = Bun.YAML.stringify(JSON.parse(JSON.stringify(filter)), null, 2);
    return { name: `${name}.yaml`, text: `${heading}${yaml.replace(/: $/gm, ":").trimEnd()}\n` };
  });
}

/** What a file leaves out is also listed in comments at its top. */
export function writeSnip(profiles: readonly Profile[], oneFile: boolean): Exported {
  const exported: Exported = { files: [], unexpressed: [] };
  for (const profile of profiles) {
    const shortfalls = new Shortfalls(profile.name);
    exported.files.push(...filesOf(profile, shortfalls, oneFile));
    exported.unexpressed.push(...shortfalls.list);
  }
  return exported;
}
