// Filters standard input as it streams, with a profile of its own beside the built-in ones.
import { createEngine, createPlan, textOf } from "winnow";

const profile = {
  version: 1,
  name: "my-build",
  match: { command: "^my_build\\b" },
  rules: [{ id: "info", action: "drop", pattern: "^\\[INFO\\] " }],
};

const engine = createEngine(createPlan({ command: "my_build --all", profiles: [profile] }));
for await (const bytes of process.stdin) process.stdout.write(textOf(engine.write(bytes)));
process.stdout.write(textOf(engine.end({ exit: 0 })));
