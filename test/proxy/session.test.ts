import { afterEach, beforeEach, expect, test } from "bun:test";
import { DEFAULT_SETTINGS } from "../../src/engine/settings.ts";
import { loadRun } from "../../src/history/originals.ts";
import { readStatistics } from "../../src/history/statistics-reader.ts";
import { filterRecorded, Session } from "../../src/proxy/session.ts";
import { newUser, scratchFolder } from "../support/binary.ts";
import { noise, userWithScript } from "./process.ts";

const before = process.env.WINNOW_HOME;
beforeEach(() => {
  process.env.WINNOW_HOME = scratchFolder();
});
afterEach(() => {
  if (before === undefined) delete process.env.WINNOW_HOME;
  else process.env.WINNOW_HOME = before;
});

const profile = { version: 1, name: "quiet", rules: [{ id: "info", action: "drop", pattern: "^info " }] };
const broken = {
  name: "broken",
  match: { output: ["^trigger"] },
  load() {
    throw new Error("a fault in the engine");
  },
};
const plan = { chosen: [profile], candidates: [broken], settings: DEFAULT_SETTINGS };
const info = Array.from({ length: 50 }, (_, n) => `info about step ${n}\n`).join("");

test("once the engine throws, what it held and all that follows is shown raw", () => {
  const warnings = [];
  const session = new Session({ via: "run", plan, onWarning: (warning) => warnings.push(warning) });
  const chunks = [`${info}first\n`, "", "unfinished ", "line\ntrigger\n\xe6\x97", `\xa5\n${info}`];
  const parts = chunks.map((chunk) => (chunk ? session.write(Buffer.from(chunk, "latin1")) : session.pause("tick")));
  expect(parts.join("") + session.end(0)).toBe(`first\nunfinished line\ntrigger\n日\n${info}`);
  expect(warnings).toEqual([expect.stringContaining("a fault in the engine")]);
  expect(Buffer.from(loadRun("last").bytes).toString("latin1")).toBe(chunks.join(""));
});

test("a text that the host turns down earns no credit", () => {
  const raw = Buffer.from(`${info}done\n`);
  expect(filterRecorded(raw, { via: "hook", plan }).changed).toBe(true);
  expect(filterRecorded(raw, { via: "hook", plan, accept: () => false }).changed).toBe(false);
  expect(readStatistics().records.map(({ shownBytes }) => shownBytes === raw.length)).toEqual([false, true]);
});

test("run and filter print the same text for the same bytes", () => {
  const user = userWithScript(
    `${noise(30)}; printf 'half a '; sleep 0.1; echo line; ${noise(30)}; echo 'error: no luck'; exit 1`,
  );
  const { out } = user.winnow(["run", "--", "./build"]);
  const input = user.winnow(["show", "last"]).bytes;
  expect(user.winnow(["filter", "--command", "./build", "--exit", "1"], { input }).out).toBe(out);
});

test("with Winnow off, filter passes bytes on and --json calls every line kept", () => {
  const user = newUser();
  const options = { input: Buffer.from("\x1b[1ma\n\n\n\nb \xff", "latin1"), env: { WINNOW: "off" } };
  expect(user.winnow(["filter"], options).bytes).toEqual(options.input);
  expect(JSON.parse(user.winnow(["filter", "--json"], options).out).lines.map(({ verdict }) => verdict)).toEqual(
    Array(5).fill("kept"),
  );
  expect(user.winnow(["show", "last"]).status).toBe(2);
});
