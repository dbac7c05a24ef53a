import { counted, number } from "../platform/report-text.ts";
import { percentRemoved } from "../tokens/tokenizers.ts";
import type { Compressor } from "./known-cuts.ts";
import {
  type Audit,
  type AuditedLine,
  type Cut,
  hidesFailure,
  isMeasured,
  outcomeOf,
  type Report,
  SEVERITIES,
} from "./report.ts";

const LISTED = { critical: 40, major: 10, minor: 5 };
const CUTS_LISTED = 10;
const WIDTH = 140;
const SAYS = { counted: "says so, with a count", uncounted: "says so, without a count", silent: "does not say so" };

function brief(text: string): string {
  const line = text
    .trim()
    .slice(0, 4 * WIDTH)
    .replace(/[\s\x00-\x1f\x7f-\x9f]+/g, " ");
  return line.length > WIDTH ? `${line.slice(0, WIDTH - 1).toWellFormed()}…` : line;
}

/** The outcome and its counts, for one line. */
export function headline(audit: Audit & Pick<Report, "exits">): string {
  const ranks = SEVERITIES.flatMap((rank) => {
    const count = audit.losses.filter(({ severity }) => severity === rank).length;
    return count > 0 ? `${number(count)} ${rank}` : [];
  });
  const unmeasured = audit.cuts.filter((cut) => !isMeasured(cut)).length;
  const parts = [
    ranks.length > 0 ? `${counted(audit.losses.length, "signal line")} lost (${ranks.join(", ")})` : "no signal lost",
    ...(unmeasured > 0 ? [`${counted(unmeasured, "cut")} of unstated size`] : []),
    ...(hidesFailure(audit) ? ["a failing exit status turned into 0"] : []),
  ];
  return `${outcomeOf(audit)}: ${parts.join(", ")}`;
}

function share(part: number, whole: number): string {
  return `${(whole === 0 ? 0 : (100 * part) / whole).toFixed(1)}%`;
}

export function quietReport(report: Report): string {
  const { raw, compressed, noise, signal, unmeasured } = report.saving;
  const parts = `noise ${share(noise, raw)}, signal ${share(signal, raw)}, unmeasured ${share(unmeasured, raw)}`;
  return `${headline(report)}; ${percentRemoved(raw, compressed).toFixed(1)}% of tokens removed (${parts})\n`;
}

function savingSection({ saving, lines }: Report): string[] {
  const { raw, compressed, estimated } = saving;
  const row = (label: string, tokens: number, counts: (line: AuditedLine) => boolean): string =>
    `  ${label.padEnd(24)}${share(tokens, raw).padStart(7)}  ${counted(lines.filter(counts).length, "line")}`;
  const isUnmeasured = ({ cut = "counted" }: AuditedLine): boolean => cut !== "counted";
  const sizes = `${number(raw)} to ${number(compressed)}, o200k_base${estimated ? ", estimated" : ""}`;
  return [
    `${percentRemoved(raw, compressed).toFixed(1)}% of tokens removed (${sizes})`,
    row("noise removed", saving.noise, ({ fate }) => fate === "noise"),
    row("signal removed", saving.signal, (line) => line.fate === "lost" && !isUnmeasured(line)),
    row("cuts of unstated size", saving.unmeasured, isUnmeasured),
    row("rewording and markers", saving.rewording, ({ fate }) => fate === "reworded"),
  ];
}

function lossRows({ n, text, reason, rule, missing }: AuditedLine): string[] {
  const row = `  line ${n}: ${brief(text)}  [${reason}${rule ? `, by ${rule}` : ""}]`;
  return missing ? [row, `    without: ${brief(missing.slice(0, WIDTH).join(" "))}`] : [row];
}

function rest(count: number): string[] {
  return count > 0 ? [`  and ${number(count)} more; --json lists all`] : [];
}

function lossSections({ losses }: Report): string[][] {
  return SEVERITIES.map((rank) => {
    const found = losses.filter(({ severity }) => severity === rank);
    const rows = found.slice(0, LISTED[rank]).flatMap(lossRows);
    return rows.length > 0 ? [`Lost, ${rank}:`, ...rows, ...rest(found.length - LISTED[rank])] : [];
  });
}

function ruleSection({ losses }: Report): string[] {
  const byRule = [...Map.groupBy(losses, ({ rule }) => rule)].filter(([rule]) => rule !== undefined);
  const rows = byRule
    .sort((a, b) => b[1].length - a[1].length)
    .map(([rule, lost]) => `  ${rule}: ${counted(lost.length, "line")}`);
  return rows.length > 0 ? ["Losses by rule:", ...rows] : [];
}

function cutRow({ kind, of, marker, markerLine, from, to, lost }: Cut): string {
  const place = from === to ? `raw line ${from}` : `raw lines ${from}-${to}`;
  const taken = of === "lines" ? counted(lost, "signal line") : `the ends of ${counted(lost, "line")}`;
  const sign =
    marker === undefined
      ? "no marker"
      : `"${brief(of === "lines" ? marker : marker.slice(-30))}" at compressed line ${markerLine}`;
  return `  ${kind}: ${sign}${lost > 0 ? `; took ${taken} (${place})` : ""}`;
}

function cutSection({ cuts }: Report): string[] {
  const ordered = cuts.toSorted((a, b) => Number(isMeasured(a)) - Number(isMeasured(b)));
  return cuts.length > 0
    ? ["Cuts:", ...ordered.slice(0, CUTS_LISTED).map(cutRow), ...rest(cuts.length - CUTS_LISTED)]
    : [];
}

export function textReport(report: Report): string {
  const { exits, likely } = report;
  const causes = likely.map((cut) => `  ${cut.compressor} ${cut.version}, ${cut.where}: ${cut.amount} (${cut.file})`);
  const sections = [
    savingSection(report),
    ...lossSections(report),
    ruleSection(report),
    cutSection(report),
    causes.length > 0 ? ["Likely cut:", ...causes] : [],
    exits && exits.plain !== exits.compressed
      ? [`Exit status ${exits.plain} became ${exits.compressed} through the compressor.`]
      : [],
    [headline(report)],
  ];
  return `${sections.flatMap((section) => (section.length > 0 ? section.join("\n") : [])).join("\n\n")}\n`;
}

export function compressorReport({ name, version, source, cuts }: Compressor): string {
  const rows = cuts.map(
    ({ where, amount, says, file }) => `${where}\n  ${amount}\n  ${says}: ${SAYS[says]}\n  read in ${file}\n`,
  );
  return [`Known cuts of ${name}, version ${version}\nSource: ${source}\n`, ...rows].join("\n");
}
