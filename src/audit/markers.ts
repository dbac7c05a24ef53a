/** Recognises the notes that compressors leave where they cut. */

export interface Marker {
  /** The words that make it a marker. */
  phrase: string;
  /** How much it says is missing; absent if it does not say. */
  count?: number;
}

const NUMBER = String.raw`(\d{1,3}(?:,\d{3})+|\d{1,12})`;
const GONE = "(?:omitted|truncated|hidden|elided|suppressed|clipped|snipped|folded|collapsed|left out|not shown)";
const UNITS = "(?:lines?|chars?|characters?|bytes?|[kKM]i?B|tokens?|rows?|entries|items?|frames?)";
const DOTS = String.raw`(?:\.\.\.|…)`;

function anyOf(...forms: string[]): RegExp {
  return new RegExp(forms.join("|"), "i");
}

const COUNTED = anyOf(
  String.raw`(?:^|[\s[(<+]|${DOTS})${NUMBER} (?:more|earlier|further|additional|remaining)\b`,
  String.raw`(?<![\w.:]|\bat |\bto |\bafter )${NUMBER} (?:[a-z-]+,? ){0,4}${GONE}\b`,
  String.raw`\b(?:${GONE}|skipped|cut|removed|dropped):? \(?${NUMBER} (?:[a-z]+ )?${UNITS}\b`,
  String.raw`\b${NUMBER} ${UNITS} (?:skipped|cut|removed|dropped|filtered)\b`,
  String.raw`(?:${DOTS} ?|^)[[(]?\+?${NUMBER} (?:[a-z]+ )?${UNITS}(?:[\])]| ?${DOTS}|:|$)`,
  String.raw`\b(?:showing|first|last) (?:first |last )?\d+ of ${NUMBER}\b`,
  String.raw`^(?:${DOTS} ?)?\+${NUMBER}$|[[(]\+${NUMBER} ${UNITS}[\])]`,
);

const UNCOUNTED = anyOf(
  String.raw`(?:${DOTS} ?|[[(<]|^\W*)(?:[a-z+]+:? ){0,4}${GONE}(?![\w'"])`,
  String.raw`${DOTS} ?\(?\+?(?:and )?more\b(?: [a-z]+)?|^\W*(?:\+|and )more\b|[[(<]\+?more(?: [a-z]+)?[\])>]`,
  String.raw`^[[(<]?${DOTS}[\])>]?,?$|(?: \(|[[<])${DOTS}[\])>]$|[[<]snip[\]>]|^-+ ?(?:8<|snip|cut) ?-+$`,
);

/** Spares most lines the patterns above. */
const HINT =
  /\.\.\.|…|\+\d|more|earlier|further|additional|remaining|omitted|truncated|hidden|elided|suppressed|ipped|folded|collapsed|left out|not shown|\d (?:of|lines?) |\d lines?\b|cut|removed|dropped|filtered|snip|8</i;

/** The marker in a trimmed line. The caller rules out those that the command itself printed. */
export function markerIn(line: string): Marker | undefined {
  if (!HINT.test(line)) return undefined;
  const text = line.length > 2000 ? `${line.slice(0, 1000)} ${line.slice(-1000)}` : line;
  const counted = COUNTED.exec(text);
  const count = counted?.slice(1).find(Boolean);
  if (counted && count) return { phrase: counted[0].trim(), count: Number(count.replaceAll(",", "")) };
  const uncounted = UNCOUNTED.exec(text);
  return uncounted ? { phrase: uncounted[0] } : undefined;
}

/** Without an ellipsis, a start this long shows that a line was cut at some width and not reworded. */
export const TELLING_START = 40;

/** What stands before an ellipsis that ends a line. `...args` and `test_a ... ok` have none. */
export function beforeEllipsis(line: string): string | undefined {
  if (line.endsWith("…")) return line.slice(0, -1);
  return line.endsWith("...") ? line.slice(0, -3) : undefined;
}
