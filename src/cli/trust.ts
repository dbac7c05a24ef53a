import { readText } from "../platform/files.ts";
import { messageOf } from "../platform/input-error.ts";
import { print, warn } from "../platform/stdio.ts";
import { PROFILE_LIMIT, profileFiles, rulesFolder } from "../profiles/catalog.ts";
import { parseProfile } from "../profiles/parse.ts";
import { flattenRules } from "../profiles/schema.ts";
import { revokeTrust, trust } from "../profiles/trust.ts";
import { defineCommand } from "./command.ts";

/** Trusts a valid file, and says what the user has thereby allowed. */
function trustFile(file: string): string {
  const text = readText(file, PROFILE_LIMIT);
  const { name, rules } = parseProfile(text, file);
  trust(file, text);
  const all = flattenRules(rules);
  const forced = all.filter((rule) => rule.force).map((rule) => rule.id);
  const caution = forced.length > 0 ? `; these overrule the guard: ${forced.join(", ")}` : "";
  return `Trusted ${file} (${name}, ${all.length} rule${all.length === 1 ? "" : "s"}${caution})`;
}

export default defineCommand({
  summary: "Let the proxy obey this project's profiles as they now are",
  usage: ["[--revoke]"],
  options: { revoke: { help: "Stop obeying them" } },
  examples: ["winnow trust"],
  maxOperands: 0,
  run({ options }) {
    const files = profileFiles("project");
    if (files.length === 0) print(`No profiles in ${rulesFolder("project")}\n`);
    let status = 0;
    for (const file of files) {
      try {
        if (options.revoke) revokeTrust(file);
        print(`${options.revoke ? `No longer trusted: ${file}` : trustFile(file)}\n`);
      } catch (error) {
        warn(messageOf(error));
        status = 2;
      }
    }
    return status;
  },
});
