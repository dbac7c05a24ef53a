import { describe, expect, test } from "bun:test";
import { createEngine } from "../../src/engine/engine.ts";
import { textOf } from "../../src/engine/events.ts";
import { filter, planWith, text, times, word } from "./support.ts";

const closing = (count) => `[${count} lines left out: winnow show 0000abcd]`;
const INFO = [{ action: "drop", pattern: "^INFO" }];

describe("short output", () => {
  test.each(["a\nb\n", "INFO one\n\n\n\nok\nok\nok\n", "no ending", "\ufeffa\r\nb\r\n", ""])(
    "%j returns byte for byte",
    (input) => {
      expect(filter(input, INFO).output).toBe(input);
    },
  );
});

test("CRLF and a byte order mark change nothing in a long output", () => {
  const input = text(times(60, (n) => (n % 3 ? `INFO ${word(n)} is ready now` : `kept ${word(n)}`)));
  expect(filter(`\ufeff${input.replaceAll("\n", "\r\n")}`, INFO).output).toBe(filter(input, INFO).output);
});

describe("repetition", () => {
  test("counts exact repeats", () => {
    expect(filter(text(times(500, () => "error: no route"))).lines).toEqual([
      "error: no route",
      "[499 more of the same line]",
      closing(499),
    ]);
  });

  test("folds lines that differ in counters and timings, and shows the last and an outlier", () => {
    const lines = times(60, (n) => `batch ${n + 1} stored in ${n === 30 ? 9000 : 10 + (n % 7)}ms`);
    const shown = filter(text(lines)).lines;
    expect(shown).toEqual(expect.arrayContaining([lines[0], lines[30], lines[59], "[27 similar lines]"]));
    expect(shown.length).toBeLessThan(12);
  });

  test.each([
    ["numbers alone", times(300, String)],
    ["rows of data", times(60, (n) => `port ${(n * 7919) % 1000} is open`)],
  ])("leaves %s", (_name, lines) => {
    expect(filter(text(lines)).lines).toEqual(lines);
  });

  test("folds a repeated block, within the window only", () => {
    const block = times(6, (n) => `the ${word(n)} module says the same again`);
    const input = text("first", block, "second", block);
    expect(filter(input).lines.slice(7)).toEqual(["second", `[6 lines as above, ending: ${block[5]}]`, closing(6)]);
    expect(filter(input, [], { settings: { repeatWindow: 4 } }).output).toBe(input);
  });

  test("shows the last of the user's progress lines", () => {
    const { lines } = filter(text(times(30, (n) => `sync ${word(n)}`)), [], {
      settings: { progressPatterns: ["^sync"] },
    });
    expect(lines).toEqual(["[29 progress lines]", `sync ${word(29)}`, closing(29)]);
  });
});

describe("templates", () => {
  const log = times(
    4000,
    (n) => `job=${word(n)}|queue=${["mail", "sms"][n % 2]}|state=done|code=200|bytes=${(n * 37) % 900}`,
  );

  test("fold common lines and keep rare lines, rare values and outliers", () => {
    const rare = {
      1500: log[1500].replace("done", "parked"),
      2000: log[2000].replace("200", "429"),
      2500: "rotate the keys before Monday",
      3000: `${log[3000]}000000`,
    };
    const { lines } = filter(text(log.map((line, index) => rare[index] ?? line)));
    expect(lines).toEqual(expect.arrayContaining([...Object.values(rare), log.at(-1)]));
    expect(lines.length).toBeLessThan(200);
  });

  test("leave a list of paths", () => {
    const paths = times(2000, (n) => `src/${word(n % 40)}/${word(n)}.ts`);
    expect(filter(text(paths)).lines).toEqual(paths);
  });

  test("leave the reports of many failures", () => {
    const reports = times(400, (n) => [
      `FAIL ${word(n)}`,
      "",
      ...times(4, (k) => `row ${word(n * 9 + k)} holds a value`),
    ]);
    expect(filter(text(reports.flat())).lines).toEqual(reports.flat());
  });
});

test("a content profile leaves repeats, blank runs and carriage returns", () => {
  const input = text(
    times(900, () => "same line\r"),
    "",
    "",
    "",
  );
  expect(filter(input, [], { content: true, detect: true }).output).toBe(input);
});

test("lossless mode takes only provable noise", () => {
  const distinct = times(400, (n) => `INFO \x1b[1mstep\x1b[0m ${n}`);
  const { lines } = filter(
    text(
      distinct,
      "",
      "",
      times(40, () => "again"),
    ),
    INFO,
    { settings: { lossless: true } },
  );
  expect(lines).toEqual([
    ...distinct.map((line) => Bun.stripANSI(line)),
    "",
    "again",
    "[39 more of the same line]",
    closing(40),
  ]);
});

describe("a waiting reader", () => {
  function session(rules) {
    const engine = createEngine(planWith(rules));
    return { engine, send: (input, pause) => textOf([...engine.write(Buffer.from(input)), ...engine.pause(pause)]) };
  }

  test("gets a kept line at the next tick", () => {
    expect(session(INFO).send("INFO starting\nlistening on 8080\n", "tick")).toBe("listening on 8080\n");
  });

  test("gets a prompt once all is quiet, and then its answer", () => {
    const { send } = session(INFO);
    expect(send("Name: ", "tick")).toBe("");
    expect(send("", "quiet")).toBe("Name: ");
    expect(send("INFO\n", "tick")).toBe("INFO\n");
  });

  test("loses no line when early cuts never pay for a closing line", () => {
    const { engine, send } = session(INFO);
    expect(send("INFO a\nb\n", "tick") + textOf(engine.end({ run: "0000abcd" }))).toBe("b\nINFO a\n");
  });

  test("gets everything but provable noise once the original cannot be saved", () => {
    const { engine, send } = session(INFO);
    engine.keepAll();
    const input = text(times(50, (n) => `INFO ${word(n)}`));
    expect(send(input, "tick")).toBe(input);
  });
});

test("a patch that quotes a tool's output stays whole, whoever prints it", () => {
  const quoted = times(12, (n) => `    Compiling ${word(n)} v1.0.${n}`);
  const patch = text("diff --git a/log b/log", "--- a/log", "+++ b/log", "@@ -1,13 +1,13 @@", quoted, "-old", "+new");
  expect(filter(patch, [], { detect: true }).output).toBe(patch);
});

test("the message of an indented traceback is no part of its last frame", () => {
  const frames = times(4, (n) => [
    `      File "/x/site-packages/${word(n)}.py", line 1, in run`,
    "        return go()",
  ]);
  const input = text(
    "    Traceback (most recent call last):",
    '      File "app.py", line 2, in main',
    frames.flat(),
    "    Odd: it ended",
  );
  expect(filter(input, [], { detect: true }).output).toContain("Odd: it ended");
});
