import { Driver, WIDE } from "../workbench/driver.ts";
import { inputFile } from "./harness/inputs.ts";
import type { Action, Benchmark, User } from "./harness/measure.ts";

const FRAME_END = "\x1b[?2026l";
/** The pause between key presses, as of a person holding a key down. */
const REPEAT_MS = 40;

/** Exactly `count` lines of a log that no profile knows. */
async function logOf(user: User, count: number) {
  const lines = (await Bun.file(inputFile("unknown-log", count * 140)).text()).split("\n", count);
  if (lines.length < count) throw new Error("the generated log is too short");
  return user.write("input.log", `${lines.join("\n")}\n`);
}

async function firstFrame(user: User, args: string[], shown: string) {
  await using bench = new Driver(user, args, { size: WIDE });
  return (await bench.see(shown)) - bench.started;
}

/** From the key's bytes being written to the arrival of the last byte of a frame that passes `done`. */
async function timeKey(bench: Driver, bytes: string, done: () => boolean) {
  await Bun.sleep(REPEAT_MS);
  const start = performance.now();
  bench.type(bytes);
  return (await bench.see(() => done() && bench.written.endsWith(FRAME_END))) - start;
}

function scrolling(label: string, bench: Driver, bytes: string): Action {
  return {
    label,
    measure() {
      const before = bench.cursorRow.slice(0, 9);
      return timeKey(bench, bytes, () => bench.cursorRow.slice(0, 9) !== before);
    },
  };
}

export default [
  {
    name: "workbench/first-frame",
    rounds: 15,
    async prepare(user) {
      const file = await logOf(user, 10_000);
      return {
        contenders: [
          { label: "built-in samples", measure: () => firstFrame(user, [], "? help") },
          { label: "10,000 lines", measure: () => firstFrame(user, ["open", file], "? help") },
          { label: "10,000 lines, counted", measure: () => firstFrame(user, ["open", file], "% of tokens removed") },
        ],
      };
    },
  },
  {
    name: "workbench/key-to-frame",
    rounds: 60,
    async prepare(user) {
      const bench = new Driver(user, ["open", await logOf(user, 10_000)], { size: WIDE });
      await bench.counted();
      await bench.press("c");
      return {
        contenders: [scrolling("a line down", bench, "j"), scrolling("a page down", bench, "\x1b[6~")],
        cleanUp: () => bench[Symbol.asyncDispose](),
      };
    },
  },
  {
    name: "workbench/edit-to-preview",
    rounds: 30,
    async prepare(user) {
      const bench = new Driver(user, ["open", await logOf(user, 10_000), "--command", "./service"], { size: WIDE });
      await bench.counted();
      bench.type("a^\\d");
      await bench.see(/, [1-9][\d,]* tokens saved/);
      // The edit switches the rule between taking nearly every line and taking none.
      const fires = () => !bench.screen.includes("─ 0 lines,");
      const edit = (label: string, figure: () => unknown): Action => ({
        label,
        async measure() {
          const [before, tokens] = [figure(), bench.tokens.filtered];
          const time = await timeKey(bench, fires() ? "§" : "\x7f", () => figure() !== before);
          await bench.see(() => bench.tokens.filtered !== tokens);
          return time;
        },
      });
      return {
        contenders: [edit("all 10,000 lines filtered", fires), edit("and counted", () => bench.tokens.filtered)],
        cleanUp: () => bench[Symbol.asyncDispose](),
      };
    },
  },
  {
    name: "workbench/million-lines",
    rounds: 3,
    async prepare(user) {
      const file = await logOf(user, 1_000_000);
      const opened = (label: string, measure: (bench: Driver) => Promise<number>): Action => ({
        label,
        async measure() {
          await using bench = new Driver(user, ["open", file], { size: WIDE });
          return await measure(bench);
        },
      });
      return {
        contenders: [
          opened("first screen", async (bench) => (await bench.see("? help")) - bench.started),
          opened("a page down while it is counted, median of 40", async (bench) => {
            await bench.see("? help");
            await bench.press("c");
            const times = [];
            while (times.length < 40) times.push(await scrolling("", bench, "\x1b[6~").measure());
            if (bench.tokens.raw !== undefined) throw new Error("the count was over before the keys were");
            return times.sort((a, b) => a - b)[20];
          }),
          opened("counted", async (bench) => (await bench.counted()) - bench.started),
        ],
      };
    },
  },
] satisfies Benchmark[];
