import type { Result, Row } from "./measure.ts";

function figure(value: number | undefined, unit: string, sign = "") {
  return value === undefined ? "" : `${value < 0 ? "" : sign}${value.toFixed(Math.abs(value) < 100 ? 1 : 0)} ${unit}`;
}

function formatRow({ label, missing, ms, addedMs, megabytesPerSecond, peakMegabytes, outputBytes }: Row) {
  const cells = [
    missing ?? figure(ms, "ms"),
    figure(addedMs, "ms", "+"),
    figure(megabytesPerSecond, "MB/s"),
    figure(peakMegabytes, "MB peak"),
    outputBytes === undefined ? "" : `${outputBytes} B out`,
  ];
  return `  ${label.padEnd(30)}${cells.map((cell) => cell.padStart(15)).join("")}`.trimEnd();
}

export function formatResult({ name, rounds, rows }: Result) {
  return [`\n${name} (${rounds} rounds)`, ...rows.map(formatRow)].join("\n");
}
