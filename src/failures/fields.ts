import { plain } from "./passages.ts";

/** What is read out of a failure's details. */
export interface Fields {
  /** The exception's class or the diagnostic's code. */
  type: string | undefined;
  /** The assertion or message, with the expected and actual values if they have lines of their own. */
  assertion: string | undefined;
  /** `file:line` in the project's own code. */
  place: string | undefined;
  /** The frames that the filter kept, as the tool wrote them. */
  stack: string[];
}

const PLACE =
  /(?<![\w./@~:\\-])(?:file:\/\/)?((?:[A-Za-z]:)?[^\s:()[\]'"`,=<>]+\.[A-Za-z]\w{0,5})(?::\[?|\(|", line |, line |:line | line )(\d+)(?:[:,](\d+))?/;
/** The place that a diagnostic opens with, or all the places of those that the filter has grouped. */
const PLACES_BEFORE = /^(?:\S+, )*\S+\.\w+(?::\d+(?::\d+)?|\(\d+,\d+\))(?::| -) /;
const LIBRARY =
  /node_modules|\bnode:|(?:site|dist)-packages|\/lib\/python\d|\/rustc\/|\.cargo\/registry|\/gems\/|\/vendor\/|\/src\/(?:runtime|testing)\/|\/go\/src\/[a-z]+\/\w+\.go|^testing\.go:|\bat (?:java|jdk|sun|org\.junit|org\.opentest4j)\b/;
const FRAME =
  /^(?:at |[❯›] |File "|# \.?\/|from \S+:\d|\S+:\d+:(?: in |in |$| [A-Z]\w+$)|\/\S+:\d+(?: \+0x\w+)?$|\S* ?\(?file:\/\/)/;
const EXCEPTION =
  /^(?:E +|Uncaught |Exception in thread "[^"]*" )?((?:[\w$]+(?:\.|::|\\))*(?:[A-Z]\w*)?(?:Error|Exception|Failure|Exit|Interrupt|Failed)|[A-Z]\w*(?:::\w+)+)(?: \[\w+\])?(?::(?: |$)|$| at )/;
const CODE =
  /\berror(?:\[([\w-]+)\]| (TS\d+|CS\d+))|\[(-W[\w=-]+|[a-z][a-z-]{3,})\]$|:\d+: ([A-Z]{1,4}\d{3,4})\b|^name: '(\w+)'$|:\d+: (\w*(?:Error|Exception|Failed))$/;
const VALUE = /^(?:[#-] *|E +)?(?:expected|received|actual|got|want|left|right|which is)\b[^:]{0,12}: +[^|\s]/i;
/** A line drawn down the side of a report. Before an excerpt's code it stays, as the mark of one. */
const GUTTER = /^[├╵┊] |^│ (?=\w|\/)/;
/** Source excerpts, rulers and a report's bookkeeping. */
const NOT_MESSAGE =
  /^(?:>? *\d*:? ?[|│]|\d+: |[-=─⎯^~_.\s]*$|\[|>>> |Traceback|(?:duration_ms|location|failureType|type|operator): |error: \|-?$|# +at |# \((?:from|in) |# +in test file|note: run with)/;

function placeIn(line: string): string | undefined {
  const [, file, row, column] = PLACE.exec(line) ?? [];
  return file && `${file}:${row}${column ? `:${column}` : ""}`;
}

export function isFrame(line: string): boolean {
  return FRAME.test(line) && PLACE.test(line);
}

function messageIn(lines: readonly string[]): string | undefined {
  // Python puts the exception that escaped last; the others put it first.
  const isPython = lines.some((line) => /^(?:E {2,}|E \S|File ".*", line )/.test(line));
  const exception = (isPython ? lines.findLastIndex.bind(lines) : lines.findIndex.bind(lines))((line) =>
    EXCEPTION.test(line),
  );
  const raised = lines.map((line) => /^\S+\.rb:\d+:in \S+: (.*) \(([A-Z][\w:]+)\)$/.exec(line)).find(Boolean);
  if (raised) return `${raised[2]}: ${raised[1]}`;
  const panic = lines.findIndex((line) => /panicked at \S+:$/.test(line));
  const marked = lines.findIndex((line) => /^(?:E +\S|error(?:\[[\w-]+\])?: [^|])/.test(line));
  const first = lines.findIndex(
    (line) => !NOT_MESSAGE.test(line) && !isFrame(line) && placeIn(line) !== line && !/:\d+: Failure$/.test(line),
  );
  const assertion = isPython && /^E +assert /.test(lines[marked] ?? "") ? marked : -1;
  const at = [panic < 0 ? -1 : panic + 1, assertion, exception, marked, first].find((index) => index >= 0);
  if (at === undefined) return lines.find((line) => line.startsWith("[") && !/^\[\d/.test(line));
  const message = lines[at]
    ?.replace(/^(?:E +|#\s*|==\d+== ?)/, "")
    .replace(PLACES_BEFORE, "")
    .replace(/^\S+:\d+:\w+:FAIL: /, "")
    .replace(/^(error .*?): \S+:\d+:\d+\S*(?: \S+:\d+\S*)*$/, "$1");
  const next = lines[at + 1];
  const goesOn = message?.endsWith(":") && next && !VALUE.test(next) && !isFrame(next) && !/^[[{(]$/.test(next);
  return goesOn ? `${message} ${next}` : message;
}

function typeOf(message: string, lines: readonly string[]): string | undefined {
  const named =
    EXCEPTION.exec(message)?.[1] ?? lines.map((line) => CODE.exec(line)?.slice(1).find(Boolean)).find(Boolean);
  if (named) return named;
  if (lines.some((line) => /panicked at |^panic: /.test(line))) return "panic";
  return /\bexpect\(|assert|^Difference/i.test(message) || lines.some((line) => VALUE.test(line))
    ? "assertion"
    : undefined;
}

/** `details` are a failure's lines and `titles` those that name it, which may give its place. */
export function fieldsOf(details: readonly string[], titles: readonly string[]): Fields {
  const lines = details.map((line) => plain(line).replace(GUTTER, "")).filter((line) => line !== "");
  const message = messageIn(lines);
  const values = lines.filter((line) => VALUE.test(line) && !line.endsWith(message ?? "\n")).slice(0, 2);
  const own = lines.filter(
    (line) => !LIBRARY.test(line) && !/^(?:>? *\d+ ?[|│]|location: )/.test(line) && PLACE.test(line),
  );
  const isPython = own.some((line) => /^File "|\.py:\d+:/.test(line));
  const framesFirst = [...own.filter(isFrame), ...own, ...titles.map(plain)];
  const placed = isPython
    ? own.at(-1)
    : (own.find((line) => /panicked at /.test(line)) ?? framesFirst.find((line) => PLACE.test(line)));
  return {
    type: typeOf(message ?? "", lines),
    assertion:
      [message, ...values.map((line) => line.replace(/^(?:# *|E +)/, "").replace(/: +/, ": "))]
        .filter(Boolean)
        .join("; ")
        .replaceAll(":; ", ": ") || undefined,
    place: placed && placeIn(placed),
    stack: lines.filter(isFrame),
  };
}
