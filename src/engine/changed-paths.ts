/** Recognises the lines in which version control reports a changed path, and the paths whose change is signal. */

/** A line of a status, a diffstat or a summary. One of the groups is the path. */
export const CHANGED_PATH =
  /^(?:\s*(?:modified|new file|deleted|renamed|copied|typechange|(?:both|added by|deleted by) [a-z]+): +(\S.*)|(?:[ MADRCUT?!][MADRCUT?!] |[MADRCUT] {1,2}|[MADRCT]\d*\t|\d+\t\d+\t)([\w.]\S*(?:(?: -> |\t)\S+)?)$| ?(\S+) +\| +(?:\d+ [-+]|Bin )| (?:create|delete) mode \d+ (.+))/;

/** The words of a path that holds a migration, configuration, security rules or credentials. */
export const SENSITIVE_WORDS = `migration migrations migrate alembic config configs configuration settings conf env security
  secret secrets credential credentials password passwords permissions auth oauth authentication authorization key keys cert
  certs iam rbac policy policies rsa yml yaml toml ini cfg properties tf tfvars pem crt npmrc netrc tsconfig dockerfile`;

const WORDS = `(?<![a-z])(?:${SENSITIVE_WORDS.replace(/\s+/g, "|")})(?![a-z])`;

export const SENSITIVE_PATH = new RegExp(WORDS, "i");

/** A line that reports the change of such a path. */
export const SENSITIVE_CHANGE = new RegExp(`^(?=${CHANGED_PATH.source}).*?${WORDS}`, "i");
