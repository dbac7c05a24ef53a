import { display, entriesOf, FUNCTIONS, isTrue, memberOf } from "./template-values.ts";

interface Scope {
  dot: unknown;
  variables: Map<string, unknown>;
}
type Expression = (scope: Scope) => unknown;
type Body = (scope: Scope) => string;

/** Literal text, or the words of one `{{ }}`. */
type Piece = string | string[];

const LONGEST = 10_000;
const QUOTED = /"(?:[^"\\]|\\.)*"|`[^`]*`/.source;
const TAG = new RegExp(String.raw`\{\{(-\s)?(/\*.*?\*/|(?:${QUOTED}|[^"\x60])*?)(\s-)?\}\}`, "gs");
const WORD = new RegExp(String.raw`${QUOTED}|:=|\)(?:\.[\p{L}\d_]+)*|[(|,]|[^\s()|,:]+|\S`, "gu");

function piecesOf(source: string): Piece[] {
  const pieces: Piece[] = [];
  let at = 0;
  let trimStart = false;
  const addText = (end: number, trimEnd: boolean): void => {
    const text = trimStart ? source.slice(at, end).trimStart() : source.slice(at, end);
    if (text.includes("{{")) throw new SyntaxError("a {{ is not closed");
    pieces.push(trimEnd ? text.trimEnd() : text);
  };
  for (const { 0: tag, 1: before, 2: inside = "", 3: after, index } of source.matchAll(TAG)) {
    addText(index, before !== undefined);
    if (!inside.startsWith("/*")) pieces.push(inside.match(WORD) ?? []);
    at = index + tag.length;
    trimStart = after !== undefined;
  }
  addText(source.length, false);
  return pieces;
}

function literal(word: string): unknown {
  if (word.startsWith("`")) return word.slice(1, -1);
  if (word === "nil") return undefined;
  try {
    return JSON.parse(word);
  } catch {
    throw new SyntaxError(`"${word}" is not a field, a value or a known function`);
  }
}

/** Follows a path such as `.a.b` from a value. */
function follow(start: Expression, path: string): Expression {
  const keys = path.split(".").filter(Boolean);
  return (scope) => keys.reduce(memberOf, start(scope));
}

/** Takes one value off the front of `words`. */
function operand(words: string[]): Expression {
  const word = words.shift() ?? "";
  if (word === "(") {
    const inner = pipeline(words);
    const close = words.shift();
    if (!close?.startsWith(")")) throw new SyntaxError("a ( is not closed");
    return follow(inner, close.slice(1));
  }
  if (word.startsWith(".")) return follow(({ dot }) => dot, word);
  if (word.startsWith("$")) {
    const name = word.split(".", 1)[0] as string;
    return follow(({ variables }) => variables.get(name), word.slice(name.length));
  }
  const value = literal(word);
  return () => value;
}

/** Takes a value or a call off the front of `words`; `piped` becomes the call's last argument. */
function call(words: string[], piped?: Expression): Expression {
  const apply = memberOf(FUNCTIONS, words[0]) as (typeof FUNCTIONS)[string] | undefined;
  if (!apply) {
    if (piped || words.length === 0) throw new SyntaxError(`expected a ${piped ? "known function after |" : "value"}`);
    return operand(words);
  }
  words.shift();
  const inputs: Expression[] = [];
  while (words[0] !== undefined && !/^[|)]/.test(words[0])) inputs.push(operand(words));
  if (piped) inputs.push(piped);
  return (scope) => apply(...inputs.map((input) => input(scope)));
}

function pipeline(words: string[]): Expression {
  let expression = call(words);
  while (words[0] === "|" && words.shift()) expression = call(words, expression);
  return expression;
}

/** A whole tag's expression, and the variables that it declares. */
function declaration(words: string[]): { names: string[]; value: Expression } {
  const names = words.splice(0, words.indexOf(":=") + 1).filter((word) => word.startsWith("$"));
  const value = pipeline(words);
  if (words.length > 0) throw new SyntaxError(`unexpected "${words[0]}"`);
  return { names, value };
}

/** The scope of a block: its variables, named from the last, take `values`. */
function enter({ variables }: Scope, dot: unknown, names: string[], values: unknown[]): Scope {
  const declared = names.map((name, at): [string, unknown] => [name, values.at(at - names.length)]);
  return { dot, variables: new Map([...variables, ...declared]) };
}

/** An `if`, `with` or `range`, up to and including its `end`. */
function block([keyword, ...words]: string[], pieces: Piece[]): Body {
  const { names, value } = declaration(words);
  const then = body(pieces);
  const otherwise = alternative(keyword, pieces);
  return (scope) => {
    const found = value(scope);
    if (!isTrue(found)) return otherwise(scope);
    if (keyword !== "range") return then(enter(scope, keyword === "with" ? found : scope.dot, names, [found]));
    return entriesOf(found).reduce((text, entry) => text + then(enter(scope, entry[1], names, entry)), "");
  };
}

function alternative(keyword: string | undefined, pieces: Piece[]): Body {
  const [closer, ...chained] = (pieces.shift() ?? []) as string[];
  if (closer === "end") return () => "";
  if (chained[0] === "if" || chained[0] === "with") return block(chained, pieces);
  const otherwise = body(pieces);
  if (pieces.shift()?.[0] !== "end") throw new SyntaxError(`{{${keyword}}} has no {{end}}`);
  return otherwise;
}

function statement(piece: Piece, pieces: Piece[]): Body {
  if (typeof piece === "string") return () => piece;
  if (["if", "with", "range"].includes(piece[0] ?? "")) return block(piece, pieces);
  const { names, value } = declaration(piece);
  return (scope) => {
    const found = value(scope);
    for (const name of names) scope.variables.set(name, found);
    return names.length > 0 ? "" : display(found ?? "<no value>");
  };
}

/** Takes statements off the front of `pieces`, up to an `else` or `end`. */
function body(pieces: Piece[]): Body {
  const statements: Body[] = [];
  for (let next = pieces[0]; next !== undefined; next = pieces[0]) {
    if (typeof next !== "string" && (next[0] === "else" || next[0] === "end")) break;
    statements.push(statement(pieces.shift() as Piece, pieces));
  }
  return (scope) => statements.reduce((text, run) => text + run(scope), "");
}

export type Template = (data: unknown) => string;

/** Compiles the expression language of Go's text/template. Throws a `SyntaxError`; the result never throws. */
export function compileTemplate(source: string): Template {
  if (source.length > LONGEST) throw new SyntaxError(`longer than the limit of ${LONGEST} characters`);
  const pieces = piecesOf(source);
  const run = body(pieces);
  if (pieces.length > 0) throw new SyntaxError(`{{${pieces[0]?.[0]}}} closes nothing`);
  return (data) => run({ dot: data, variables: new Map([["$", data]]) });
}
