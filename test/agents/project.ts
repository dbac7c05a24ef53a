import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { BINARY, newUser } from "../support/binary.ts";

export const FAILURE = "src/cart.c:41:7: error: 'total' undeclared";

/** What `./build UNITS STATUS` prints: a line for each unit, and the error halfway if it fails. */
export function buildOutput(units, status = 0) {
  const lines = Array.from({ length: units }, (_, n) => `compiling unit ${n + 1} of the project`);
  if (status !== 0) lines.splice(units / 2, 0, FAILURE);
  return `${lines.join("\n")}\nbuilt ${units} units\n`;
}

const BUILD = `#!/bin/sh
echo "$*" >> "\${0%/*}/runs.log"
seq -f 'compiling unit %g of the project' 1 $(($1 / 2))
[ "$2" = 0 ] || echo "${FAILURE}" >&2
seq -f 'compiling unit %g of the project' $(($1 / 2 + 1)) "$1"
echo "built $1 units"
# OpenCode 1 stops reading when a command exits, and so can lose the last of a burst.
[ "$1" -lt 1000 ] || sleep 0.5
exit "$2"
`;

export const BUILD_PROFILE = {
  version: 1,
  name: "build",
  match: { command: "^build\\b" },
  rules: [{ id: "units", action: "drop", pattern: "^compiling unit " }],
};

/** A user with Winnow on PATH, a noisy `./build`, a profile for it, and a `./release` that leaves a trace. */
export function agentUser() {
  const user = newUser();
  const bin = join(user.home, "../bin");
  mkdirSync(bin);
  symlinkSync(BINARY, join(bin, "winnow"));
  user.env.PATH = `${bin}:${user.env.PATH}`;
  user.write("build", BUILD, 0o755);
  for (const name of ["release", "wipe"]) user.write(name, `#!/bin/sh\ntouch ${name}.ran\n`, 0o755);
  user.write(join(user.winnowHome, "rules/build.json"), BUILD_PROFILE);
  return {
    ...user,
    bin,
    inHome: (name, content) => user.write(join(user.home, name), content),
    /** The hook's reply to a payload, parsed; nothing if it is silent. */
    hook(payload, options = {}) {
      const { out, status } = user.winnow(["hook"], { ...options, input: JSON.stringify(payload) });
      if (status !== 0) throw new Error(`the hook exited ${status}`);
      return out === "" ? undefined : JSON.parse(out);
    },
  };
}

/** Every file below a folder with its bytes, and every folder. */
export function snapshotOf(folder) {
  const names = readdirSync(folder, { recursive: true }).sort();
  const contentOf = (file) => (statSync(file).isFile() ? readFileSync(file, "latin1") : "(folder)");
  return Object.fromEntries(names.map((name) => [name, contentOf(join(folder, name))]));
}
