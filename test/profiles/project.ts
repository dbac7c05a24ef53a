import { text, times, word } from "../engine/support.ts";

export const MY_BUILD = {
  version: 1,
  name: "my-build",
  match: { command: "^my_build\\b" },
  rules: [
    { id: "info", action: "drop", pattern: "^\\[INFO\\] " },
    { id: "uploads", action: "fold", pattern: "^Uploading artifact " },
    { id: "result", action: "keep", pattern: "^BUILD (OK|FAILED)" },
  ],
};

export const BUILD_LOG = text(
  times(20, (n) => `[INFO] preparing ${word(n)}`),
  times(5, (n) => `Uploading artifact ${word(n)}.zip`),
  "BUILD OK",
);

export const FILTERED = /^\[5 lines: uploads\]\nBUILD OK\n\[25 lines left out: winnow show \w+\]\n$/;

export function filterBuild(user, ...more) {
  return user.winnow(["filter", "--command", "./my_build --all", ...more], { input: BUILD_LOG });
}
