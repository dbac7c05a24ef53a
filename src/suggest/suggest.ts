import { Pattern } from "../engine/patterns/pattern.ts";
import { escapePattern } from "../engine/patterns/syntax.ts";
import { patternFault } from "../engine/patterns/traits.ts";
import { TemplateMiner } from "../engine/templates/miner.ts";
import type { RuleOf } from "../profiles/schema.ts";
import type { TokenCounter } from "../tokens/counter.ts";
import { anyWord, linePattern, type Split, split } from "./generalise.ts";
import { freshName, idFor } from "./names.ts";
import { slotPattern } from "./slots.ts";
import { FEWEST_LINES, type Specimen } from "./specimen.ts";

export interface Draft {
  rule: RuleOf<"fold" | "drop">;
  /** The lines it takes from the specimens, and their tokens. */
  lines: number;
  tokens: number;
  example: string;
}

const MOST_DRAFTS = 40;
/** A draft that must name more exceptions than this is too blunt to offer. */
const MOST_SPARED = 25;
/** Where runs are shorter on average, a count for each would cost about what it saves. */
const FOLDED_RUN = 3;

type Lines = Specimen["lines"];

/** The indexes of the lines of each common template, the bulkiest first. */
function commonTemplates(lines: Lines): number[][] {
  const miner = new TemplateMiner();
  const templates = Map.groupBy(lines.keys(), (at) => {
    const { text, precious } = lines[at] as Lines[number];
    if (!precious) miner.observe(text);
    return precious ? undefined : miner.template;
  });
  templates.delete(undefined);
  const bulk = (members: number[]): number => members.reduce((sum, at) => sum + (lines[at]?.text.length ?? 0), 0);
  const common = [...templates.values()].filter((members) => members.length >= FEWEST_LINES);
  return common
    .map((members) => ({ members, size: bulk(members) }))
    .sort((a, b) => b.size - a.size)
    .map(({ members }) => members);
}

function patternOf(texts: string[]): string | undefined {
  const splits = texts.map(split) as Split[];
  const [{ words, gaps }] = splits as [Split];
  const slots = words.map((_, at) => slotPattern(splits.map((line) => line.words[at] ?? "")));
  // Words that could be anything, with only spaces between, say nothing about a line.
  if (slots.every((slot) => slot === undefined) && gaps.join("").trim() === "") return undefined;
  const pattern = linePattern(
    slots.map((slot, at) => slot ?? anyWord(gaps[at + 1] ?? "")),
    splits,
  );
  return patternFault(pattern) ? undefined : pattern;
}

/** Names each spared line by a word that only such lines have, or else in full. */
function exceptionFor(spared: string[], taken: string[]): string {
  const usual = taken.join("\n");
  const telling = (line: string): string => {
    const word = split(line)?.words.find((candidate) => /\p{L}{2}/u.test(candidate) && !usual.includes(candidate));
    return word === undefined ? `^${escapePattern(line)}$` : escapePattern(word);
  };
  return [...new Set(spared.map(telling))].join("|");
}

/**
 * Drafts a rule for each common template, ranked by the tokens it removes. Each is tried on every line, so that none
 * takes a precious line, a line of a rare template, or a line with a rare value.
 */
export function draftRules(specimens: readonly Specimen[], countTokens: TokenCounter): Draft[] {
  const lines = specimens.flatMap((specimen) => specimen.lines);
  const textAt = (at: number): string => lines[at]?.text ?? "";
  const candidates = commonTemplates(lines)
    .slice(0, MOST_DRAFTS)
    .flatMap((members) => {
      const source = patternOf(members.map(textAt));
      return source === undefined
        ? []
        : [{ source, members: members.filter((at) => Pattern.of(source).test(textAt(at))) }];
    });
  const sacred = new Set(lines.filter(({ precious }) => precious).map(({ text }) => text));
  const usual = new Uint8Array(lines.length);
  for (const { members } of candidates) {
    if (members.length >= FEWEST_LINES) for (const at of members) usual[at] = Number(!sacred.has(textAt(at)));
  }
  const claimed = new Uint8Array(lines.length);
  const drafts: Draft[] = [];
  for (const { source } of candidates) {
    const pattern = Pattern.of(source);
    const matched = lines
      .keys()
      .filter((at) => !claimed[at] && pattern.test(textAt(at)))
      .toArray();
    const taken = matched.filter((at) => usual[at]);
    const spared = [...new Set(matched.filter((at) => !usual[at]).map(textAt))];
    if (taken.length < FEWEST_LINES || spared.length > MOST_SPARED) continue;
    for (const at of taken) claimed[at] = 1;
    const texts = taken.map(textAt);
    const runs = taken.filter((at, index) => taken[index - 1] !== at - 1).length;
    const action = taken.length / runs >= FOLDED_RUN ? "fold" : "drop";
    const rule = {
      id: idFor(source),
      action,
      pattern: source,
      ...(spared.length > 0 && { unless: exceptionFor(spared, texts) }),
    } as Draft["rule"];
    drafts.push({ rule, lines: taken.length, tokens: countTokens(`${texts.join("\n")}\n`), example: texts[0] ?? "" });
  }
  const ids = new Set<string>();
  for (const { rule } of drafts.sort((a, b) => b.tokens - a.tokens)) {
    rule.id = freshName(rule.id, (id) => ids.has(id));
    ids.add(rule.id);
  }
  return drafts;
}
