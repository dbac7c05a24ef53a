/** Lines that are many and alike because they are what was asked for, and each says something else. */
const SHAPES = [
  // A finding or a search hit, which starts with its place.
  /^\s*[\w./\\@-]*\w\.[A-Za-z]\w{0,7}[:(]\d/,
  // A setting in YAML, TOML, INI or an environment file, or a member of a JSON object.
  /^(?:\s+(?:- )?[\w.-]+:(?: +\S+)?$|(?:export )?[\w.-]+ ?= ?(?:"[^"]*"|[^\s|;]*)$|\s*"[^"]+": )/,
  // A row of CSV or of a table with bars, and an element of XML.
  /^[\w."-]*,(?! )[^,]*,(?! )/,
  /^\s*(?:[|│] .* [|│]$|<[A-Za-z][^>]*>)/,
  // An item of a list.
  /^\s*[-*•] \S/,
  // Source code and SQL.
  /^(?:\s+\S.*[;{(,]$|[A-Za-z].*[{(]$|\s*(?:def|class|import|from|export|const|let|return|func|fn|pub|INSERT INTO|#define|#include) )/,
];

export function isContent(text: string): boolean {
  return SHAPES.some((shape) => shape.test(text));
}
