import { lintSource } from "@secretlint/core";
import { rules as secretlintRules } from "@secretlint/secretlint-rule-preset-recommend";
import { fs } from "../platform/builtins.ts";
import { homeFolder } from "../platform/folders.ts";

const MASK = "[redacted]";

/** One kind of thing that was replaced. The value itself is never repeated. */
export interface Replacement {
  /** Such as `github secret`, `value of NPM_TOKEN` or `home folder`. */
  what: string;
  with: string;
  count: number;
}

export interface Redacted {
  bytes: Uint8Array;
  /** The shell line, redacted likewise. */
  command: string;
  replaced: Replacement[];
}

interface Finding {
  from: number;
  to: number;
  what: string;
  with: string;
}

interface Secret {
  value: string;
  what: string;
}

const SECRET_NAME =
  /(?:token|secret|passw(?:or)?d|passphrase|credentials?|(?:^|[_-]|api)(?:key|pass|pat|auth))(?:[_-]\w{1,12})?$/i;
/** Settings about a secret, as in `TOKEN_FILE` or `SSH_AUTH_SOCK`. */
const NOT_SECRET_NAME = /[_-](?:file|path|dir|url|sock|type|limit|name|ttl|mode|enabled|stdin)$|^GIT_CONFIG_KEY/i;
const SHORTEST_SECRET = 6;

/** Forms that secretlint has no rule for. The first group is the secret. */
const SHAPES: Record<string, RegExp> = {
  "authorization header": /\b(?:authorization|x-api-key)["']?: ["']?(?:(?:bearer|basic|token) )?([\w.~+/=-]{8,})/dgi,
  "bearer token": /\bBearer ((?=[\w.~+/-]{0,99}\d)[\w.~+/-]{16,}=*)/dg,
  "JSON web token": /(?<![\w-])(eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,})/dg,
  "password in an address": /:\/\/[^\s/:@]{0,100}:([^\s/@]{3,200})@/dg,
  "API key": /(?<![\w-])((?:sk|rk)[_-](?:live|test|proj|ant)[_-][\w-]{12,}|AIza[\w-]{35})/dg,
  "assigned secret": /(?:token|secret|password|api[_-]?key)["']? ?[=:] ?["']?((?=[\w+/-]{0,99}\d)[\w+/-]{16,}=*)/dgi,
};

function namesSecret(name: string): boolean {
  return SECRET_NAME.test(name) && !NOT_SECRET_NAME.test(name);
}

/** An argument with a long run of mixed letters and digits that names no file. */
function looksRandom(word: string): boolean {
  const runs = /^[\w.+=-]{16,}$/.test(word) ? (word.match(/[a-z0-9]{12,}/gi) ?? []) : [];
  return runs.some((run) => /\d.*\d/.test(run) && /[a-z].*[a-z]/i.test(run)) && !fs.existsSync(word);
}

function secretsInCommand(command: string): Secret[] {
  const words = (command.match(/(?:[^\s'";|&]|'[^']*'|"[^"]*")+/g) ?? []).map((word) => word.replace(/['"]/g, ""));
  const takesHashes = /\b(?:git|gh|docker|podman|kubectl)\b/.test(command);
  return words.flatMap((word, index) => {
    const [, name = "", assigned] = /^-{0,2}([\w.-]+)=(.*)$/s.exec(word) ?? [];
    const before = words[index - 1] ?? "";
    const login = /^(?:-u|--user)$/.test(before) ? word.split(":").slice(1).join(":") : "";
    const isNamed = assigned === undefined ? /^--?[\w-]+$/.test(before) && namesSecret(before) : namesSecret(name);
    const value = login || (assigned ?? word);
    if (/^[-$]/.test(value) || (takesHashes && !isNamed && /^[0-9a-f]+$/.test(value))) return [];
    return login || isNamed || looksRandom(value) ? [{ value, what: "secret argument" }] : [];
  });
}

function secretsInEnvironment(environment: Record<string, string | undefined>): Secret[] {
  return Object.entries(environment).flatMap(([name, value = ""]) =>
    namesSecret(name) && !/^(?:false|disabled?|enabled?|default)$/i.test(value)
      ? [{ value, what: `value of ${name}` }]
      : [],
  );
}

/** Text is searched one character for each byte, so that bytes which are not UTF-8 come back as they were. */
function asBytes(text: string): string {
  return Buffer.from(text).toString("latin1");
}

function* findAll(text: string, pattern: RegExp, what: string, replacement: string = MASK): Generator<Finding> {
  for (const match of text.matchAll(pattern)) {
    const [from, to] = match.indices?.[1] ?? [0, 0];
    yield { from, to, what, with: replacement };
  }
}

async function findKnownKinds(content: string): Promise<Finding[]> {
  // Output is no place for a `secretlint-disable` comment to be obeyed.
  // Its rule for addresses takes the host along with the password; a shape above is more exact.
  const scanners = secretlintRules.filter(({ meta }) => !/(?:filter-comments|basicauth)$/.test(meta.id));
  const rules = scanners.map((rule) => ({ id: rule.meta.id, rule, options: { enableIDScanRule: true } }));
  const { messages } = await lintSource({
    source: { content, filePath: "output.txt", contentType: "text" },
    options: { config: { rules } as Parameters<typeof lintSource>[0]["options"]["config"], noPhysicFilePath: true },
  });
  return messages.map(({ ruleId, range, data }) => {
    // Some rules give the range of the secret's label, and the secret itself as data.
    const secret = Object.values(data ?? {}).find((value) => typeof value === "string" && value !== "") as
      | string
      | undefined;
    const at = secret ? content.slice(range[0], range[1] + 256).indexOf(secret) : -1;
    const [from, to] = secret && at >= 0 ? [range[0] + at, range[0] + at + secret.length] : range;
    return { from, to, what: `${ruleId.replace(/.*rule-/, "")} secret`, with: MASK };
  });
}

async function findSecrets(text: string, secrets: readonly Secret[]): Promise<Finding[]> {
  const home = asBytes(homeFolder().replace(/[/\\]+$/, ""));
  const homePattern = new RegExp(
    `(?:(?<![\\w.~-])|(?<=\\x1b\\[[\\d;]{0,20}[mK]|\\s-[A-Za-z]))(${RegExp.escape(home)})(?![\\w-]|\\.\\w)`,
    "dg",
  );
  return [
    ...secrets.flatMap(({ value, what }) => [
      ...findAll(text, new RegExp(`(${RegExp.escape(asBytes(value))})`, "dg"), what),
    ]),
    ...(await findKnownKinds(text)),
    ...Object.entries(SHAPES).flatMap(([what, pattern]) => [...findAll(text, pattern, what)]),
    ...(home.length > 3 ? findAll(text, homePattern, "home folder", "~") : []),
  ];
}

/** Overlapping findings are replaced as one. */
function replaceAll(text: string, findings: Finding[], replaced: Map<string, Replacement>): string {
  let result = "";
  let done = 0;
  for (const finding of findings.sort((one, other) => one.from - other.from || other.to - one.to)) {
    if (finding.from >= done) {
      result += text.slice(done, finding.from) + finding.with;
      const count = (replaced.get(finding.what)?.count ?? 0) + 1;
      replaced.set(finding.what, { what: finding.what, with: finding.with, count });
    }
    done = Math.max(done, finding.to);
  }
  return result + text.slice(done);
}

/** Takes secrets and the home path out of an output and of the shell line that printed it. */
export async function redact(
  bytes: Uint8Array,
  command = "",
  environment: Record<string, string | undefined> = process.env,
): Promise<Redacted> {
  const given = [...secretsInEnvironment(environment), ...secretsInCommand(command)];
  const secrets = given.filter(({ value }) => value.length >= SHORTEST_SECRET);
  const replaced = new Map<string, Replacement>();
  const clean = async (raw: Uint8Array): Promise<Buffer> => {
    const text = Buffer.from(raw).toString("latin1");
    return Buffer.from(replaceAll(text, await findSecrets(text, secrets), replaced), "latin1");
  };
  return {
    bytes: await clean(bytes),
    command: (await clean(Buffer.from(command))).toString(),
    replaced: [...replaced.values()],
  };
}

/** Such as `github secret (2), home folder (14)`. */
export function describeReplacements(replaced: readonly Replacement[]): string {
  return replaced.map(({ what, count }) => `${what} (${count})`).join(", ");
}
