import type { CutKind } from "./report.ts";

/** One place where a compressor cuts by position or by count, as read in its source. */
export interface KnownCut {
  /** The commands it applies to, in words. */
  where: string;
  /** Recognises them; a cut without one applies to any command. */
  command?: RegExp;
  amount: string;
  /** Whether it says so, and with a number. */
  says: CutKind;
  /** Recognises its marker, or the ellipsis of a shortened line. */
  marker?: RegExp;
  /** The file that was read, within the source. */
  file: string;
}

export interface Compressor {
  name: string;
  version: string;
  source: string;
  cuts: KnownCut[];
}

type Row = [where: string, command: RegExp | undefined, amount: string, says: CutKind, file: string, marker?: RegExp];

function compressor(name: string, version: string, source: string, rows: Row[]): Compressor {
  const cuts = rows.map(([where, command, amount, says, file, marker]) => ({
    where,
    command,
    amount,
    says,
    marker,
    file,
  }));
  return { name, version, source, cuts };
}

const ANY = undefined;
const ELLIPSIS = /\S\.\.\.$/;
const RTK_MORE = /^\.\.\. \+\d+ more/;
const RTK_TOML = "src/core/toml_filter.rs at 00a25d6, later than 0.16.0";

const rtk = compressor("rtk", "0.16.0", "github.com/rtk-ai/rtk at d67ade9", [
  ["git status", /^git status/, "keeps 5 staged, 5 modified and 3 untracked paths", "counted", "src/git.rs", RTK_MORE],
  [
    "git diff, git show",
    /^git (diff|show)/,
    "keeps 10 lines of a hunk, 100 in all",
    "uncounted",
    "src/git.rs",
    /^\.\.\. \((more changes )?truncated\)/,
  ],
  ["git log", /^git log/, "keeps 10 commits, no merges and no message bodies", "silent", "src/git.rs"],
  ["git log", /^git log/, "keeps 80 characters of a line", "uncounted", "src/git.rs", ELLIPSIS],
  [
    "grep",
    /^(grep|rg)\b/,
    "keeps 10 hits in a file, 50 in all, 80 characters of each",
    "counted",
    "src/grep_cmd.rs",
    /^(\.\.\. )?\+\d+$/,
  ],
  ["find", /^find\b/, "keeps 50 paths", "counted", "src/find_cmd.rs", /^\+\d+ more$/],
  ["pytest", /^pytest\b/, "keeps 5 failures", "counted", "src/pytest_cmd.rs", RTK_MORE],
  ["pytest", /^pytest\b/, "keeps 3 lines of a failure, 100 characters of each", "silent", "src/pytest_cmd.rs"],
  ["go test", /^go test/, "keeps 5 lines of a failure, 100 characters of each", "silent", "src/go_cmd.rs"],
  [
    "go build, go vet",
    /^go (build|vet)/,
    "keeps 20 errors, 120 characters of each",
    "counted",
    "src/go_cmd.rs",
    RTK_MORE,
  ],
  ["cargo build, cargo check", /^cargo (build|check)/, "keeps 15 diagnostics", "counted", "src/cargo_cmd.rs", RTK_MORE],
  ["cargo test", /^cargo test/, "keeps 10 failures", "counted", "src/cargo_cmd.rs", RTK_MORE],
  ["cargo test", /^cargo test/, "keeps 200 characters of a failure", "uncounted", "src/cargo_cmd.rs", ELLIPSIS],
  ["cargo clippy", /^cargo clippy/, "keeps 15 lints, 3 places of each", "counted", "src/cargo_cmd.rs", RTK_MORE],
  [
    "eslint, ruff, pylint, mypy",
    /^(lint|eslint|ruff|pylint|mypy)\b/,
    "keeps 10 files, with counts by rule in place of messages",
    "counted",
    "src/lint_cmd.rs, src/ruff_cmd.rs",
    RTK_MORE,
  ],
  ["tsc", /^tsc\b/, "keeps 120 characters of a message", "uncounted", "src/tsc_cmd.rs", ELLIPSIS],
  [
    "logs",
    /^(log|docker logs|kubectl logs)\b/,
    "keeps 10 distinct errors and 5 distinct warnings",
    "counted",
    "src/log_cmd.rs",
    RTK_MORE,
  ],
  [
    "curl, json",
    /^(curl|json)\b/,
    "JSON becomes its types, without values or an array's later items",
    "silent",
    "src/json_cmd.rs",
  ],
  ["curl", /^curl\b/, "keeps 30 lines of other text", "counted", "src/curl_cmd.rs", /^\.\.\. \(\d+ more lines, /],
  ["docker ps, docker images", /^docker (ps|images)/, "keeps 15 rows", "counted", "src/container.rs", RTK_MORE],
  [
    "TOML filters",
    ANY,
    "keeps head_lines, tail_lines or max_lines of the filter",
    "counted",
    RTK_TOML,
    /^\.\.\. \(\d+ lines (omitted|truncated)\)$/,
  ],
]);

const SNIP_CUT = /^\.\.\. .*(more|truncated)/;

const snip = compressor("snip", "366c82d", "github.com/edouard-claude/snip", [
  [
    "go test",
    /^go test/,
    "drops everything but the number of tests passed and failed, their names included",
    "silent",
    "filters/go-test.yaml",
  ],
  [
    "pytest",
    /^pytest\b/,
    "drops everything but FAILED lines and totals, so tracebacks and collection errors",
    "silent",
    "filters/pytest.yaml",
  ],
  [
    "git diff, git show",
    /^git (diff|show)/,
    "drops the whole patch; a diffstat of 30 files is run in its place",
    "uncounted",
    "filters/git-diff.yaml, filters/git-show.yaml",
    /^diffstat only/,
  ],
  ["git log", /^git log/, "keeps 10 commits and no message bodies", "silent", "filters/git-log.yaml"],
  [
    "grep, rg, find",
    /^(grep|rg|find)\b/,
    "keeps 50 lines",
    "uncounted",
    "filters/grep.yaml, filters/rg.yaml, filters/find.yaml",
    SNIP_CUT,
  ],
  ["curl, jq", /^(curl|jq)\b/, "keeps 50 lines", "uncounted", "filters/curl.yaml, filters/jq.yaml", SNIP_CUT],
  ["make", /^make\b/, "keeps 50 lines, so a late error goes", "uncounted", "filters/make.yaml", SNIP_CUT],
  ["cargo test", /^cargo test/, "keeps 150 lines", "counted", "filters/cargo-test.yaml", /^\+\d+ more lines$/],
  [
    "docker logs, kubectl logs",
    /^(docker|kubectl) logs/,
    "keeps the 30 most frequent lines, so rare ones go",
    "silent",
    "filters/docker-logs.yaml, filters/kubectl-logs.yaml",
  ],
  [
    "bundle install",
    /^bundle install/,
    "drops everything, for a line that says it completed",
    "silent",
    "filters/bundle-install.yaml",
  ],
  [
    "jest, vitest, tsc, eslint, gcc, mvn and others",
    /^(jest|vitest|tsc|eslint|gcc|g\+\+|mvn|gradlew?|rspec|cargo (build|check|clippy))(\s|$)/,
    "drops every line outside a list of patterns",
    "silent",
    "filters/, keep_lines",
  ],
  [
    "filters with a head and a message of their own",
    ANY,
    "keeps 20 to 60 lines; 300 for ls",
    "uncounted",
    "filters/, head",
    SNIP_CUT,
  ],
  [
    "other filters with a head or a tail",
    ANY,
    "keeps 5 to 150 lines",
    "counted",
    "internal/filter/actions.go",
    /^\+\d+ (more|earlier) lines$/,
  ],
  [
    "115 of its 132 filters",
    ANY,
    "keeps 80 to 120 characters of a line",
    "uncounted",
    "filters/, truncate_lines",
    ELLIPSIS,
  ],
]);

const FILTERS = "crates/tokf-cli/filters";

const tokf = compressor("tokf", "0.2.52", "github.com/mpecan/tokf at 6fd51be", [
  ["git log", /^git log/, "keeps 20 commits and no message bodies", "silent", `${FILTERS}/git/log.toml`],
  [
    "git diff, git show",
    /^git (diff|show)/,
    "drops the whole patch, for counts by file",
    "silent",
    `${FILTERS}/git/diff.toml, show.toml`,
  ],
  [
    "npm test",
    /^(npm|pnpm|yarn) test/,
    "keeps the last 15 lines; 20 to 30 after a failure",
    "silent",
    `${FILTERS}/npm/test.toml`,
  ],
  ["pytest", /^pytest\b/, "drops traceback lines that start with neither > nor E", "silent", `${FILTERS}/pytest.toml`],
  [
    "cargo build, cargo check",
    /^cargo (build|check)/,
    "keeps the last 30 or 20 lines of a failure",
    "silent",
    `${FILTERS}/cargo/build.toml, check.toml`,
  ],
  [
    "go build, go vet",
    /^go (build|vet)/,
    "keeps the last 30 or 20 lines of a failure",
    "silent",
    `${FILTERS}/go/build.toml, vet.toml`,
  ],
  ["tsc", /^tsc\b/, "keeps the last 50 lines of a failure", "silent", `${FILTERS}/tsc.toml`],
  ["ls", /^ls\b/, "keeps 50 lines", "silent", `${FILTERS}/ls.toml`],
  [
    "any filter with head, tail or max_lines",
    ANY,
    "as the filter sets",
    "silent",
    "crates/tokf-filter/src/filter/mod.rs",
  ],
]);

const OMITTED = /^\.\.\. \d+ lines omitted \.\.\.$/;

const tokenjuice = compressor("tokenjuice", "0.8.5", "the npm package tokenjuice", [
  [
    "pytest, go test",
    /^(pytest|go test)\b/,
    "keeps the first and last 10 lines; 14 after a failure",
    "counted",
    "dist/rules/tests/",
    OMITTED,
  ],
  [
    "pytest, go test, tsc",
    /^(pytest|go test|tsc)\b/,
    "drops every line outside a list of patterns",
    "silent",
    "dist/rules/tests/, dist/rules/build/tsc.json",
  ],
  [
    "tsc",
    /^tsc\b/,
    "keeps the first 4 and last 4 lines; the last 6 after a failure",
    "counted",
    "dist/rules/build/tsc.json",
    OMITTED,
  ],
  [
    "git status",
    /^git status/,
    "keeps the first 10 and last 4 lines",
    "counted",
    "dist/rules/git/status.json",
    OMITTED,
  ],
  [
    "git diff",
    /^git diff/,
    "keeps 8 changed lines of a hunk",
    "counted",
    "dist/core/reduce-formatters.js",
    /^\.\.\. hunk clipped/,
  ],
  ["grep, rg", /^(grep|rg)\b/, "keeps the first 10 and last 6 lines", "counted", "dist/rules/search/", OMITTED],
  [
    "commands without a rule",
    ANY,
    "keeps the first and last 8 lines; 12 and 20 after a failure",
    "counted",
    "dist/rules/generic/fallback.json",
    OMITTED,
  ],
  [
    "every command",
    ANY,
    "keeps 1,200 characters in all",
    "uncounted",
    "dist/core/reduce.js",
    /^\.\.\. (omitted|truncated) \.\.\.$/,
  ],
  [
    "long search hits and patch lines",
    ANY,
    "keeps 420 or 260 characters of a line",
    "counted",
    "dist/core/reduce-formatters.js",
    /\[\d+ chars omitted, /,
  ],
  [
    "every wrapped command",
    ANY,
    "reads the first 4 MiB",
    "uncounted",
    "dist/core/wrap.js",
    /^\[tokenjuice: output truncated\]$/,
  ],
]);

export const COMPRESSORS: readonly Compressor[] = [rtk, snip, tokf, tokenjuice];
