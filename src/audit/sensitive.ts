/** Content whose loss is critical though no word in it says so: certain changed paths, and the values of an enum. */

const CHANGE = new RegExp(
  [
    /^\s*(?:modified|new file|deleted|renamed|copied|typechange|(?:both|added by|deleted by) [a-z]+): +(\S.*)/,
    /^(?:[ MADRCUT?!][MADRCUT?!] |[MADRCUT] {1,2}|[MADRCT]\d*\t|\d+\t\d+\t)(\S+(?:(?: -> |\t)\S+)?)$/,
    /^diff --git (.+)|^\+\+\+ b\/(.+)|^ ?(\S+) +\| +(?:\d|Bin)|^ (?:create|delete) mode \d+ (.+)|^\t([\w.@-]*[./][\w./@-]*)$/,
  ]
    .map(({ source }) => source)
    .join("|"),
);

const SENSITIVE =
  /migrat|alembic|schema\.(?:sql|rb|prisma)|config|settings|secur|secret|credential|passw|permission|(?:^|[\s/_.-])(?:conf|env|o?auth[nz]?|authentication|authorization|keys?|certs?|iam|rbac|polic(?:y|ies))(?:$|[\s/_.-])|id_(?:rsa|ed25519)|\.(?:ya?ml|toml|ini|cfg|properties|tf|tfvars|pem|crt|p12|npmrc|netrc)\b|Dockerfile/i;

/** The path that a line of git's reports as changed. With `bare`, the output is a list of changed paths. */
export function changedPath(text: string, bare = false): string | undefined {
  return CHANGE.exec(text)?.slice(1).find(Boolean) ?? (bare && /^[^\s:]*[./][^\s:]*$/.test(text) ? text : undefined);
}

/** Whether a path is a migration's, or holds configuration, security rules or credentials. */
export function isSensitivePath(path: string): boolean {
  return SENSITIVE.test(path);
}

const OPENS_ENUM =
  /(?:\b|_)(?:enum(?:_?values)?|choices|allowed(?:_?values)?|valid_?values|variants)["']? ?[:=] ?(?:[[({]|$)|\benum(?: class)? \w+[^{=;]{0,60}\{|\bENUM ?\(|\b(?:one of|possible values|choose from)[: ]/i;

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
