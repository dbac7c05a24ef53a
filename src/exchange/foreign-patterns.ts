/** Translates RE2 (Go) and Rust patterns, and their replacement texts, into Winnow's. */

export type Dialect = "re2" | "rust";

export const RE2_SPACE = String.raw`\t\n\f\r `;
export const RUST_WORD = String.raw`\p{L}\p{M}\p{N}_`;

const POSIX: Record<string, string> = {
  alnum: "0-9A-Za-z",
  alpha: "A-Za-z",
  ascii: "\\x00-\\x7f",
  blank: "\\t ",
  cntrl: "\\x00-\\x1f\\x7f",
  digit: "0-9",
  graph: "!-~",
  lower: "a-z",
  print: " -~",
  punct: "!-\\/:-@\\[-`{-~",
  space: "\\t-\\r ",
  upper: "A-Z",
  word: "\\w",
  xdigit: "0-9A-Fa-f",
};

const ESCAPE = String.raw`\\(?:[xuUpP]\{[^}]*\}|x\w\w|u\w{4}|U\w{8}|[pP].|0[0-7]{0,2}|[1-7][0-7]{1,2}|.|$)`;
const CLASS_ITEM = new RegExp(String.raw`\[:\^?[a-z]+:\]|${ESCAPE}|&&|--|~~|.`, "suy");
const TOKEN = new RegExp(
  String.raw`\\Q.*?(?:\\E|$)|${ESCAPE}|\(\?(?:P?<\w+>|[a-zA-Z-]*[:)]|.{0,2})|(?:[*+?]|\{\d+(?:,\d*)?\})\??|.`,
  "suy",
);

/** The state of one open group. Flags other than `i` are written out, since few engines agree on them. */
interface Group {
  flags: Set<string>;
  /** The `(?i:` groups that stand in for a bare `(?i)`, which lasts to the end of this group. */
  reopened: string[];
}

function literal(character: string, inClass: boolean): string {
  const code = character.codePointAt(0) as number;
  if (code < 32 || code === 127) return `\\x${code.toString(16).padStart(2, "0")}`;
  return (inClass ? "\\]^[-" : "\\^$.*+?()[]{}|").includes(character) ? `\\${character}` : character;
}

function property(sequence: string): string {
  const name = sequence.slice(2).replace(/[{}^]/g, "");
  const letter = (sequence[1] === "P") === sequence.includes("^") ? "p" : "P";
  for (const spelling of [name, `Script=${name}`]) {
    try {
      return new RegExp(`\\${letter}{${spelling}}`, "u").source;
    } catch {}
  }
  throw new SyntaxError(`unknown character class ${sequence}`);
}

class Translation {
  private at = 0;
  private readonly groups: Group[] = [{ flags: new Set(), reopened: [] }];

  constructor(
    private readonly source: string,
    private readonly dialect: Dialect,
  ) {}

  run(): string {
    let result = "";
    while (this.at < this.source.length) result += this.translate(this.take(TOKEN), result === "");
    if (this.groups.length > 1) throw new SyntaxError("missing )");
    return result + ")".repeat(this.group.reopened.length);
  }

  private get group(): Group {
    return this.groups.at(-1) as Group;
  }

  private take(pattern: RegExp): string {
    pattern.lastIndex = this.at;
    const token = pattern.exec(this.source)?.[0];
    if (token === undefined) throw new SyntaxError("missing ]");
    this.at += token.length;
    return token;
  }

  private translate(token: string, atStart: boolean): string {
    const { flags, reopened } = this.group;
    if (token.startsWith("(")) return this.open(token, atStart);
    if (token.startsWith("\\Q"))
      return [...token.slice(2).replace(/\\E$/, "")].map((one) => literal(one, false)).join("");
    if (token.startsWith("\\")) return this.escape(token, false);
    if (/^[*+?]|^\{./.test(token))
      return flags.has("U") ? (/.\?$/.test(token) ? token.slice(0, -1) : `${token}?`) : token;
    if (token === ")") {
      if (this.groups.length === 1) throw new SyntaxError("unmatched )");
      this.groups.pop();
      return ")".repeat(reopened.length + 1);
    }
    if (token === "|") return `${")".repeat(reopened.length)}|${reopened.join("")}`;
    if (token === "[") return `[${this.classBody()}]`;
    if (token === ".") return flags.has("s") ? "[\\s\\S]" : this.dialect === "re2" ? this.anyBut("\\n") : ".";
    if (token === "^" || token === "$") return flags.has("m") ? `(?m:${token})` : token;
    if (flags.has("x") && token === "#") return this.take(/.*/y) && "";
    return flags.has("x") && /\s/.test(token) ? "" : literal(token, false);
  }

  /** Where characters are counted, `\u{a}` turns Unicode mode on, so that an emoji is one character and not two. */
  private anyBut(characters: string): string {
    const counted = this.source.length > 2 && !/[*+]/.test(this.source[this.at] ?? "");
    return `[^${counted ? characters.replace("\\n", "\\u{a}") : characters}]`;
  }

  private open(token: string, atStart: boolean): string {
    const change = /^\(\?([imsUxu]*)(?:-([imsUxu]+))?([:)])$/.exec(token);
    if (!change && token !== "(" && !/^\(\?P?<\w+>$/.test(token)) {
      throw new SyntaxError(`${token} is not ${this.dialect === "re2" ? "RE2" : "Rust"} syntax`);
    }
    const [, on = "", off = "", end] = change ?? [];
    const before = this.group.flags;
    const flags = new Set([...before, ...on].filter((flag) => !off.includes(flag)));
    const modifier = flags.has("i") === before.has("i") ? "" : flags.has("i") ? "i" : "-i";
    if (end !== ")") {
      this.groups.push({ flags, reopened: [] });
      return change ? `(?${modifier}:` : token.replace("P<", "<");
    }
    this.group.flags = flags;
    if (modifier === "" || atStart) return modifier && "(?i)";
    this.group.reopened.push(`(?${modifier}:`);
    return `(?${modifier}:`;
  }

  private classBody(): string {
    const negation = this.take(/\^?/y);
    let body = this.take(/\]?/y) && "\\]";
    for (let item = this.take(CLASS_ITEM); item !== "]"; item = this.take(CLASS_ITEM)) {
      const rust = this.dialect === "rust";
      if (item.startsWith("[:")) body += POSIX[item.slice(2, -2)] ?? unsupported(item);
      else if (item.startsWith("\\")) body += this.escape(item, true);
      else if (rust && /^(?:&&|--|~~)$/.test(item)) unsupported(`the set operation ${item}`);
      else if (rust && item === "[")
        body += this.source[this.at] === "^" ? unsupported("a nested [^") : this.classBody();
      else if (item === "-") body += /(?:\\[dDwWsS]|\\r |\}_?)$/.test(body) ? "\\-" : "-";
      else body += item === "--" ? "-\\-" : [...item].map((one) => literal(one, true)).join("");
    }
    return negation + body;
  }

  private escape(sequence: string, inClass: boolean): string {
    const letter = sequence[1] ?? "";
    const set = (characters: string): string => (inClass ? characters : `[${characters}]`);
    if (this.dialect === "re2" && letter === "s") return set(RE2_SPACE);
    if (this.dialect === "re2" && letter === "S" && !inClass) return this.anyBut(RE2_SPACE);
    if (this.dialect === "rust" && letter === "w") return set(RUST_WORD);
    if (this.dialect === "rust" && letter === "W" && !inClass) return `[^${RUST_WORD}]`;
    if (this.dialect === "rust" && !inClass && /[<>]/.test(letter))
      return letter === "<" ? "\\b(?=\\w)" : "\\b(?<=\\w)";
    if (/[dDsSwWbBfnrtv]/.test(letter)) return sequence;
    if (/[pP]/.test(letter)) return property(sequence);
    if (letter === "A" || letter === "z") return letter === "A" ? "^" : "$";
    const code = letter === "a" ? 7 : codeOf(sequence);
    if (code <= 0x10ffff) return literal(String.fromCodePoint(code), inClass);
    if (/^\\[^\p{L}\d]$/u.test(sequence)) return literal(sequence.slice(1), inClass);
    throw new SyntaxError(`unknown escape ${sequence}`);
  }
}

function codeOf(sequence: string): number {
  if (/^\\(?:0|[0-7]{2,})$/.test(sequence)) return Number.parseInt(sequence.slice(1), 8);
  return /^\\[xuU]./.test(sequence) ? Number(`0x${sequence.slice(2).replace(/[{}]/g, "")}`) : Number.NaN;
}

function unsupported(what: string): never {
  throw new SyntaxError(`${what} cannot be translated`);
}

/** Throws a `SyntaxError` for what the dialect rejects or Winnow cannot say. */
export function nativePattern(source: string, dialect: Dialect): string {
  return new Translation(source, dialect).run();
}

/** The names of a native pattern's groups by number, with "" for an unnamed one; the whole match is number 0. */
export function groupsOf(pattern: string): string[] {
  const opened = pattern.matchAll(/\\.|\[(?:\\.|[^\]])*\]|(\((?!\?)|\(\?<(\w+)>)/gs);
  return ["", ...[...opened].filter((found) => found[1]).map((found) => found[2] ?? "")];
}

/** A reference to a group that no digit after it can lengthen. */
export function groupReference(number: number, following: string): string {
  return number === 0 ? "$&" : `$${/^\d/.test(following) ? String(number).padStart(2, "0") : number}`;
}

/** In Go and Rust `$1x` names a group `1x`, and a group that the pattern lacks stands for nothing. */
export function nativeReplacement(replacement: string, pattern: string): string {
  const groups = groupsOf(pattern);
  return replacement.replace(/\$(?:\{(\w+)\}|(\w+)|\$?)/g, (whole, braced?: string, bare?: string, at = 0) => {
    const name = braced ?? bare;
    if (name === undefined) return "$$";
    if (!/^\d+$/.test(name)) return groups.includes(name) ? `$<${name}>` : "";
    return Number(name) < groups.length ? groupReference(Number(name), replacement.slice(at + whole.length)) : "";
  });
}
