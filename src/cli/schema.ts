import { print } from "../platform/stdio.ts";
import { defineCommand } from "./command.ts";

export default defineCommand({
  summary: "Print the JSON Schema of profiles, for an editor",
  usage: [""],
  options: {},
  examples: ["winnow schema > profile.schema.json"],
  maxOperands: 0,
  async run() {
    const { toJsonSchema } = await import("@valibot/to-json-schema");
    const { profileSchema, ruleSchema } = await import("../profiles/schema.ts");
    // JSON Schema cannot express every check, such as that a pattern is safe and that ids are distinct.
    const schema = toJsonSchema(profileSchema, { definitions: { rule: ruleSchema }, errorMode: "ignore" });
    print(`${JSON.stringify({ title: "Winnow profile", ...schema }, null, 2)}\n`);
    return 0;
  },
});
