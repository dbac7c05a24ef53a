/** Finds the values of enums, which mislead when only some are shown. */

const OPENS_ENUM =
  /(?:\b|_)(?:enum(?:_?values)?|choices|allowed(?:_?values)?|valid_?values|variants)["']? ?[:=] ?(?:[[({]|$)|\benum(?: class)? \w+[^{=;]{0,60}\{|\bENUM ?\(|\b(?:one of(?! (?:the|these|those|its|your|them) )|possible values|choose from)[: ]/i;

function depthChange(text: string): number {
  return (text.match(/[[({]/g)?.length ?? 0) - (text.match(/[\])}]/g)?.length ?? 0);
}

/** For each line, where in it the values of an enum begin; -1 if it has none. JSON, YAML, SQL and code are read. */
export function enumStarts(lines: readonly string[]): Int32Array {
  const starts = new Int32Array(lines.length).fill(-1);
  let depth = 0;
  let inList = false;
  lines.forEach((text, at) => {
    inList &&= text.startsWith("- ");
    if (depth > 0 || inList) {
      if (/[\p{L}\d]/u.test(text) && !/^(?:\/[/*]|[#*])/.test(text)) starts[at] = 0;
      if (depth > 0) depth += depthChange(text);
      return;
    }
    const opening = OPENS_ENUM.exec(text);
    if (!opening) return;
    const rest = text.slice(opening.index);
    if (rest.length > opening[0].length) starts[at] = opening.index + opening[0].length;
    depth = /[[({]$/.test(opening[0]) ? depthChange(rest) : 0;
    inList = text.endsWith(":");
  });
  return starts;
}
