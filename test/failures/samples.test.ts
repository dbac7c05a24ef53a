import { expect, test } from "bun:test";
import { join } from "node:path";
import { deltaOf } from "../../src/failures/delta.ts";
import { markdownOf } from "../../src/failures/markdown.ts";
import { readFailures } from "../../src/failures/records.ts";
import { builtInEntries } from "../../src/profiles/built-in.ts";
import { checkSample, squeeze } from "../../src/samples/check.ts";
import { readSamples } from "../../src/samples/store.ts";
import { REPOSITORY } from "../support/binary.ts";

const catalog = { entries: builtInEntries(), problems: [], untrusted: [] };
const results = readSamples(join(REPOSITORY, "samples")).samples.map((sample) => checkSample(sample, catalog));

test("Markdown holds every pinned fact of every sample, or the name of the test that the fact introduces", () => {
  const lost = results.flatMap(({ sample, events, output }) => {
    const markdown = squeeze(markdownOf(events));
    const titles = readFailures(events).failures.flatMap(
      ({ passage }) => passage?.titles.map((at) => squeeze(passage.lines[at]).trim()) ?? [],
    );
    const pins = (sample.spec.mustStay ?? [])
      .map((pin) => squeeze(pin).trim())
      .filter((pin) => squeeze(output).includes(pin));
    const isInTitle = (pin) => titles.some((title) => title.includes(pin) || pin.includes(title));
    return pins.filter((pin) => !markdown.includes(pin) && !isInTitle(pin)).map((pin) => `${sample.name}: ${pin}`);
  });
  expect(results.length).toBeGreaterThan(20);
  expect(lost).toEqual([]);
});

test("against itself, no sample has a fixed failure, and every failing test is still named", () => {
  for (const { sample, events } of results) {
    const delta = deltaOf(events, events, { exit: sample.spec.exit, run: "0a1b2c3d" });
    expect(delta).not.toMatch(/^(?:fixed|not reported this time): /m);
    for (const { test } of readFailures(events).failures) expect(delta).toContain(test ?? "");
  }
});
