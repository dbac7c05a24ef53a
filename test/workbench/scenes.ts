import { readFileSync } from "node:fs";
import { join } from "node:path";
import { newUser } from "../support/binary.ts";
import { Driver, WIDE } from "./driver.ts";

const PARTS = "alpha bravo cedar delta ember fjord grove haven inlet jetty".split(" ");

/** The name of the nth of a hundred things. */
export function thing(n) {
  return `${PARTS[n % 10]}-${PARTS[Math.floor(n / 10) % 10]}`;
}

function each(count, line) {
  return Array.from({ length: count }, (_, n) => line(n));
}

/** The lines of a release script that no profile knows: 1 banner, 30 INFO, 1 error, 20 uploads, 1 path, 1 last word. */
export const RELEASE = [
  "release tool 4 starting for channel beta",
  ...each(30, (n) => `[INFO] checked ${thing(n)} in ${n + 3}ms`),
  "[INFO] error: checksum mismatch in vendor-pack",
  ...each(20, (n) => `Uploading artifact dist/${thing(n)}.tar (${100 + 7 * n} KB)`),
  "wrote /srv/very/long/build/prefix/saying/nothing/manifest.txt for beta",
  "promote with: release promote beta-7",
];

export const INFO = { id: "info", action: "drop", pattern: "^\\[INFO\\] " };
export const UPLOADS = { id: "uploads", action: "fold", pattern: "^Uploading " };
export const PREFIX = { id: "prefix", action: "replace", pattern: "/srv/\\S+/", with: "BUILD/" };

export function profileOf(rules) {
  return { version: 1, name: "release", match: { command: "^release\\.sh" }, rules };
}

/** A user whose project has the release script, its output in `out.txt` and, if rules are given, their profile. */
export function releaseUser(rules = undefined) {
  const user = newUser();
  user.write("out.txt", `${RELEASE.join("\n")}\n`);
  user.write("release.sh", "#!/bin/sh\ncat out.txt\nexit 3\n", 0o755);
  if (rules) user.write(profileFile(user), profileOf(rules));
  return user;
}

export function profileFile(user) {
  return join(user.winnowHome, "rules/release.json");
}

export function readJson(...parts) {
  return JSON.parse(readFileSync(join(...parts), "utf8"));
}

/** The workbench on the release script's output, once it is counted. */
export async function openRelease(user, options = {}) {
  const bench = new Driver(user, ["open", "out.txt", "--command", "./release.sh"], { size: WIDE, ...options });
  await bench.counted();
  return bench;
}

export async function openText(text, options = {}) {
  const user = newUser();
  const bench = new Driver(user, ["open", user.write("text.txt", text)], options);
  await bench.counted();
  return bench;
}
