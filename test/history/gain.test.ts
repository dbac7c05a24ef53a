import { expect, test } from "bun:test";
import { appendFileSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { get_encoding } from "tiktoken";
import { noise, shell, userWithScript } from "../proxy/process.ts";
import { newUser } from "../support/binary.ts";

const RUN = ["run", "--", "./build"];
const encoding = get_encoding("o200k_base");
const tokens = (text: string) => encoding.encode_ordinary(text).length;
const gain = (user, ...args) => JSON.parse(user.winnow(["gain", "--json", ...args]).out);

test("counts real tokens, by command, profile and rule, and keeps the counts once the original is gone", () => {
  const user = userWithScript(`${noise(100)}; echo built`);
  const [raw, shown] = [tokens(shell(user, "./build").out), tokens(user.winnow([...RUN, "test"]).out)];
  const tally = { runs: 1, raw, shown, saved: raw - shown, estimated: 0 };
  const report = {
    totals: tally,
    commands: [{ name: "build test", ...tally }],
    profiles: [{ name: "build", ...tally }],
  };
  expect(gain(user)).toMatchObject({ ...report, rules: [{ name: "build/info", lines: 100 }] });
  rmSync(join(user.winnowHome, "runs"), { recursive: true });
  expect(gain(user)).toMatchObject(report);
  expect(user.winnow(["gain"]).out).not.toContain("~");
});

test("labels an estimate", () => {
  const user = userWithScript(noise(100));
  user.winnow(RUN);
  rmSync(join(user.winnowHome, "runs"), { recursive: true });
  expect(gain(user).totals.estimated).toBe(1);
  expect(user.winnow(["gain"]).out).toMatch(/Tokens saved +~\d[\s\S]*marks an estimate/);
});

test("gives no credit past the host's limit, and takes back what show printed", () => {
  const user = userWithScript(noise(140_000));
  const shown = tokens(user.winnow(RUN).out);
  const raw = tokens(shell(user, "./build").out.slice(0, 30_000));
  expect(gain(user).totals).toMatchObject({ raw, saved: raw - shown });
  const reread = tokens(user.winnow(["show", "last", "1-400"]).out);
  expect(Math.abs(gain(user).totals.saved - (raw - shown - reread))).toBeLessThan(reread / 20);
  user.winnow(["show", "last"]);
  expect(gain(user).totals.saved).toBeLessThan(0);
});

test("counts a rerun with nothing between, and a show, against the profile", () => {
  const user = userWithScript(noise(100));
  for (const args of [RUN, RUN, ["run", "--", "true"], RUN, ["show", "last", "1-2"]]) user.winnow(args);
  const { profiles, history } = gain(user, "--history", "4");
  expect(profiles[0]).toMatchObject({ name: "build", runs: 3, reruns: 1, shows: 1 });
  expect(history.map(({ saved }) => saved > 0)).toEqual([true, false, false, true]);
});

test("reads every whole record of a damaged history, and goes on recording", () => {
  const user = userWithScript(noise(100));
  const file = join(user.winnowHome, "history.jsonl");
  user.winnow(RUN);
  appendFileSync(
    file,
    `\0\xff garbage\nnull\n{"version":1,"kind":"run","time":"x"}\n${readFileSync(file, "utf8").slice(0, 60)}`,
  );
  expect(user.winnow(RUN)).toMatchObject({ status: 0, err: "" });
  expect(gain(user)).toMatchObject({ totals: { runs: 2 }, damaged: 4 });
});

test("groups by day and by week, and keeps names as text in CSV and on screen", () => {
  const user = newUser();
  const record = (day: string, program: string) => {
    const sizes = { rawBytes: 700, shownBytes: 70, limit: 30_000, rules: {} };
    return JSON.stringify({
      version: 1,
      kind: "run",
      time: Date.parse(`${day}T12:00Z`),
      name: day,
      via: "mcp",
      program,
      key: "",
      place: "",
      ...sizes,
    });
  };
  const records = [
    record("2026-03-01", '=SUM(1,"2")'),
    record("2026-03-02", "\x1b[2Jwipe"),
    record("2026-03-04", "make"),
  ];
  user.write(`${user.winnowHome}/history.jsonl`, `\ufeff${records.join("\r\n")}\r\n`);
  const env = { TZ: "UTC" };
  const csv = user.winnow(["gain", "--csv"], { env }).out;
  expect(csv).toContain(`\ncommand,"'=SUM(1,""2"")",,,,1,200,20,0,180,`);
  expect(csv).toContain("\nweek,2026-02-23,,,,1,");
  expect(csv).toContain("\nweek,2026-03-02,,,,2,");
  const text = user.winnow(["gain"], { env }).out;
  expect(text).toMatch(/2026-03-02 +█+ +~180\n2026-03-03 +0\n/);
  expect(text).not.toContain("\x1b");
  expect(gain(user, "--top", "1").commands).toHaveLength(1);
});

test("says how to begin when nothing is recorded, and refuses a bad number", () => {
  expect(newUser().winnow(["gain"])).toMatchObject({ status: 0, out: expect.stringContaining("winnow run") });
  expect(newUser().winnow(["gain", "--top", "many"]).status).toBe(2);
});
