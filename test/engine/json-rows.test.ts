import { expect, test } from "bun:test";
import { filter, times, word } from "./support.ts";

const summaryOf = (rows) => JSON.parse(filter(JSON.stringify(rows), [{ action: "json" }]).lines[0]);
const stock = times(300, (n) => ({
  sku: `sku-${1000 + n}`,
  count: 300 + ((n * 37) % 600),
  mail: `w${n}@example.com`,
  state: "listed",
  note: `shelf ${n}`,
  seen: new Date(1798900000000 + n * 61_000).toISOString(),
}));
const stockWith = (changes) => stock.map((row, index) => ({ ...row, ...changes[index] }));

test.each([
  ["a low number", { count: 0 }],
  ["an empty string", { mail: "" }],
  ["a string of another form", { mail: "nobody at all" }],
  ["a date long past", { seen: "1970-01-01T00:00:00.000Z" }],
  ["a long text", { note: "moved to the annex while the roof is mended so ask at the desk" }],
])("the row with %s is shown whole, and no other", (_name, change) => {
  const rows = stockWith({ 170: change });
  expect(summaryOf(rows).rows).toEqual({ 0: rows[0], 170: rows[170] });
});

test("both rows of a duplicated key are shown", () => {
  expect(Object.keys(summaryOf(stockWith({ 200: { sku: "sku-1042" } })).rows)).toEqual(["0", "42", "200"]);
});

test("the rows in an uncommon state are named", () => {
  const paused = times(12, (n) => 7 + n * 20);
  const { fields } = summaryOf(stockWith(Object.fromEntries(paused.map((index) => [index, { state: "paused" }]))));
  expect(fields.state).toEqual({ listed: 288, paused: paused.map((index) => stock[index].sku) });
});

test("a list's names and titles all arrive", () => {
  const rows = stock.slice(0, 80).map((row, n) => ({ name: word(n), title: `mend the ${word(n + 99)} page`, ...row }));
  const { fields } = summaryOf(rows);
  expect(fields.name).toEqual(rows.map(({ name }) => name));
  expect(fields.title).toEqual(rows.map(({ name, title }) => `${name}: ${title}`));
});
