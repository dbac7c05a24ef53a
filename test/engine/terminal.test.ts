import { describe, expect, test } from "bun:test";
import { Terminal as Xterm } from "@xterm/headless";
import * as fc from "fast-check";
import { Terminal } from "../../src/engine/terminal/terminal.ts";
import { builtInSamples } from "../../src/samples/built-in.ts";
import { filter, text, times, word } from "./support.ts";

function seen(input) {
  const terminal = new Terminal(false);
  return [...terminal.write(Buffer.from(input)), ...terminal.end()].map((line) => line.text);
}

async function seenByXterm(input) {
  const xterm = new Xterm({ cols: 1000, rows: 100, scrollback: 5000, convertEol: true, allowProposedApi: true });
  await new Promise((done) => xterm.write(input, done));
  return times(xterm.buffer.active.length, (row) => xterm.buffer.active.getLine(row).translateToString(true));
}

/** Tabs stay tabs and padding may shrink, so spacing is not compared. */
const spaced = (rows) =>
  rows
    .map((row) => row.replace(/\s+/g, " ").trim())
    .join("\n")
    .trimEnd();

test.each([
  ["colours and links", "\x1b[1;31mred\x1b[0m \x1b]8;;http://a.example\x1b\\link\x1b]8;;\x07\n", ["red link"]],
  ["a carriage return", "10%\r100%\nlonger\rab\n", ["100%", "abnger"]],
  ["backspaces", "a\ba|\b/\b-\n", ["a-"]],
  ["a redraw", "one\ntwo\n\x1b[2A\x1b[2Kuno\n\x1b[2Kdos\n", ["uno", "dos"]],
  ["an erased region", "keep\nbar\nbar\n\x1b[2A\x1b[J", ["keep"]],
  ["a far column, without growing", " name\x1b[70G1/9\n", [" name 1/9"]],
  ["a far column that is erased again", "   abc\x1b[70G1/9\r ✓ abc\x1b[K\n", [" ✓ abc"]],
  [
    "a meter amid another stream's line",
    `To do so, att\r${"100 35149 ".repeat(5)}\nach it\n`,
    ["To do so, att", "100 35149 ".repeat(5), "ach it"],
  ],
  [
    "a message that would be overwritten",
    "start\rerror: disk is full\rall done\r\n",
    ["error: disk is full", "all done"],
  ],
  ["a count of failures, which is progress", "1 failed\r2 failed\n", ["2 failed"]],
  ["wide characters", "日本語\rab\n", ["ab本語"]],
  ["a cleared screen, which loses nothing", "before\n\x1b[2J\x1b[Hafter\n", ["before", "after"]],
  ["an escape that never ends", "\x1b]0;title\nnext\n", ["0;title", "next"]],
  ["NULs between names", "one.txt\0two.txt\0three.txt\0", ["one.txt two.txt three.txt "]],
  ["a bad byte", Buffer.from([0x61, 0xff, 0xe6, 0x97, 0xa5, 0x0a]), ["a\ufffd日"]],
  ["UTF-16", Buffer.from("\ufeffエラー\r\n", "utf16le"), ["エラー"]],
])("resolves %s", (_name, input, rows) => {
  expect(seen(input)).toEqual(rows);
});

describe("agrees with xterm", () => {
  test("on every sample captured on a terminal", async () => {
    const captures = builtInSamples().filter(
      ({ spec, raw }) => spec.terminal && !/\x1b(?:c|\[[23]J|\[\?1049)/.test(raw.toString()),
    );
    expect(captures.length).toBeGreaterThan(0);
    for (const { name, raw } of captures)
      expect(`${name}\n${spaced(seen(raw))}`).toBe(`${name}\n${spaced(await seenByXterm(raw))}`);
  });

  test("on random redraws", async () => {
    const moves = [
      "\n",
      "\r",
      "\b",
      "\x1b[K",
      "\x1b[1K",
      "\x1b[2K",
      "\x1b[A",
      "\x1b[2F",
      "\x1b[J",
      "\x1b[3G",
      "\x1b[2D",
      "\x1b[32m",
    ];
    const part = fc.constantFrom(...moves, "\n", "abc", "de f", "0123456789");
    const property = fc.property(fc.array(part, { maxLength: 30, size: "max" }), async (parts) => {
      // Padding shrinks where it would make the output grow; these escapes pay for all of it.
      const input = "\x1b[m".repeat(400) + parts.join("");
      expect(spaced(seen(input))).toBe(spaced(await seenByXterm(input)));
    });
    await fc.assert(property, { seed: 20270102, numRuns: 150 });
  });
});

test("a redrawn row belongs to the raw line that last wrote it", () => {
  const { reports } = filter("old a\nold b\n\x1b[2Anew a\nnew b\n");
  expect(reports.map(({ rule }) => rule)).toEqual([
    "terminal/redraw",
    "terminal/redraw",
    "terminal/escapes",
    "winnow/unclaimed",
  ]);
});

test("rows that one raw line draws are counted when they fold", () => {
  expect(filter("the same row\r\x1b[B".repeat(40)).lines.slice(0, 2)).toEqual([
    "the same row",
    "[39 more of the same line]",
  ]);
});

test("binary data is named, and a failure after it survives", () => {
  const data = Buffer.concat(times(200, (n) => new Bun.CryptoHasher("sha512").update(String(n)).digest()));
  const { lines } = filter(Buffer.concat([data, Buffer.from("\nerror: after the data\n")]));
  expect(lines).toEqual([
    expect.stringMatching(/^\[\d+ lines of binary data\]$/),
    "error: after the data",
    expect.any(String),
  ]);
});

test("UTF-16 without a byte order mark is named as the cause", () => {
  expect(filter(Buffer.from(text(times(40, (n) => `compiling ${word(n)}`)), "utf16le")).output).toContain("UTF-16");
});

test("an overlong line passes whole, with no character split", () => {
  const input = text("😀".repeat(100_000), "end");
  expect(filter(input).output).toBe(input);
});

test("colours stay if the settings ask", () => {
  const input = "\x1b[31mred\x1b[0m\n";
  expect(filter(input, [], { settings: { escapes: "keep" } }).output).toBe(input);
});
