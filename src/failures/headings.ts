/** How test runners and compilers mark a failure. The patterns describe forms, which many tools share. */

/**
 * `opens`: the details follow. `closes`: they came before. `names`: it only says that the test failed.
 * `may open`: the form also marks suites and plain lists, so it counts only if a place or an exception follows.
 * `runs`: what follows is that test's output, whatever its result. `reports`: an error that is no test's.
 */
export type Role = "opens" | "may open" | "closes" | "names" | "runs" | "reports";

export interface Heading {
  role: Role;
  test?: string | undefined;
  message?: string | undefined;
}

const TIMING = String.raw`(?: +[[(]?\d[\d.]* ?m?s[)\]]?)?`;

const FORMS: [Role, RegExp][] = [
  ["opens", /^_+ (?<test>(?!_ |coverage: |summary ).+?) _+$/],
  ["opens", /^● (?<test>(?!Console$|Deprecation Warning).+)/],
  ["opens", /^FAIL +(?<test>\S.* > .+|\S+ \[ .+ \])$/],
  ["opens", /^-{4} (?<test>.+) std(?:out|err) -{4}$/],
  ["opens", /^--- FAIL: (?<test>\S+)/],
  ["opens", /^(?:FAIL|ERROR): (?<test>[\w.]+ \(.+)/],
  ["opens", /^not ok(?: \d+)?(?: -)? (?!.*# (?:TODO|SKIP))(?<test>.+)/i],
  ["opens", /^# +Failed test '(?<test>.+)'/],
  ["opens", /^\[ERROR\] (?!Tests run)(?<test>\S+) .*<<< (?:FAILURE|ERROR)!/],
  ["opens", /^(?<test>\S+ > .+) FAILED$/],
  [
    "may open",
    new RegExp(
      String.raw`^[✖✗] (?!failing tests:|\d+ problems?\b|Build failed|.* \S+:\d+:\d+\S*$)(?<test>.+?)${TIMING}$`,
    ),
  ],
  ["may open", /^\d+\) (?<test>(?!Skipped:).+?)(?: ─+)?$/],
  ["may open", /^(?<test>[\w/.-]+ › .+)/],
  ["opens", /^(?<test>\S.*) => \.\/\S+:\d+:\d+$/],
  ["opens", /^thread '(?<test>(?!main')[^']+)'(?: \(\d+\))? panicked at /],
  ["opens", /^(?<test>test_\S.*?) +(?:FAIL|ERROR) \([\d.]+s\)$/],
  ["opens", /^\d+\/\d+ (?<test>\S.*?) +(?:FAIL|TIMEOUT|ERROR) +[\d.]+s\b/],
  ["opens", /^\S+:\d+:(?<test>\w+):FAIL(?:: (?<message>.+))?/],
  ["opens", /^An error occurred while loading (?<test>\S+)\.$/],
  ["may open", /^✘ (?!\[)(?<test>.+)/],
  ["names", /^(?:FAIL|ERROR): (?<test>[\w./-]+)$/],
  ["closes", new RegExp(String.raw`^\(fail\) (?<test>.+?)${TIMING}$`)],
  ["closes", /^\[ {2}FAILED {2}\] (?<test>[\w/]+\.[\w/]+).* \(\d+ ms\)$/],
  ["runs", /^=== (?:RUN|CONT|NAME) +(?<test>\S+)/],
  ["runs", /^(?<test>Test\S*): (?<message>\S+\.go:\d+: .*)/],
  ["runs", /^\[ RUN +\] (?<test>\S+)/],
  ["names", /^(?:\[gw\d+\] \[ *\d+%\] )?(?:FAILED|ERROR) (?<test>\S+\.py\b.*?)(?: - (?<message>.+))?$/],
  ["names", /^(?<test>\S+::.+) (?:FAILED|ERROR)(?: +\[ *\d+%\])?$/],
  ["names", /^\[ {2}FAILED {2}\] (?<test>[\w/]+\.[\w/]+)/],
  ["names", /^test (?<test>.+?)(?: - should panic)? \.\.\. FAILED$/],
  ["names", /^✘ \[fail\]: (?<test>.+?)(?: (?<message>(?:Rejected promise|Error thrown|Test timeout) .*))?$/],
  ["names", new RegExp(`^[×✕] (?<test>.+?)${TIMING}$`)],
  ["names", /^\d+ - (?<test>\S+) \((?<message>Failed|SEGFAULT|Timeout|Subprocess aborted|Not Run)\)/],
  ["reports", /^(?:\[ERROR\] )?(?:\S+, )*\S+(?::\d+|\(\d+,\d+\))(?::| -) (?:(?:fatal )?error\b|[A-Z]{1,4}\d{3,4}\b)/],
  ["reports", /^(?:error|[✖×]) .* \S+:\d+:\d+|^SC\d+ \(error\): /],
  ["reports", /^(?:\S+: )?(?:undefined reference to|error: (?:undefined|duplicate) symbol)|: multiple definition of /],
  [
    "reports",
    /^WARNING: DATA RACE$|^==\d+== ?(?:ERROR: \w+Sanitizer|Invalid (?:read|write|free))|^(?:│ Error|CMake Error)\b/,
  ],
  [
    "reports",
    /^(?:error during build:|fatal error: |Unhandled exception\. |(?:PHP )?Fatal error: |\S+\.rb:\d+:in .* \([A-Z][\w:]+\)$)/,
  ],
  ["reports", /^\[ERROR\] \S+:\[\d+,\d+\],? |^lint\/\S+ .*× |^ERROR(?:\[\w+\])? in \S|^\S+\.go:\d+:\d+: /],
  [
    "reports",
    /^error(?:\[[\w-]+\])?: (?!could not compile|aborting due|(?:doc)?test failed|\d+ targets? failed|script ".*" exited)/,
  ],
  ["reports", /^(?:Traceback \(most recent call last\):|Exception in thread |panic: |thread 'main'.* panicked at )/],
  ["reports", /^(?:Uncaught )?[\w.]*[a-z](?:Error|Exception)(?: \[\w+\])?: |^Error: /],
];

/** Lines that belong to the run as a whole, and so end a failure's details. */
export const BOUNDARY =
  /^(?:={3,} .* ={3,}$|⎯{3,} ?\D|failures:$|(?:FAIL|PASS|ok)(?:\s|$)|--- (?:PASS|SKIP)|=== PAUSE|Failures:$|Pending:|\[ +OK \]|\[[-=]{10}\]|\[INFO\]|\[\d+ lines?: [^\]]*(?:PASS|pass)|\[ +(?:SKIPPED|DISABLED|PASSED) +\]|\(pass\)|[✓✔▶ℹ] |\d+\.\.\d+$|# Subtest|test at \S+$|There (?:was|were) \d|Failed examples:|Finished in |Ran \d+ tests?|Summary of all|✖ failing tests|Test (?:Suites|Files)\b|Tests:? +\d|test result:|\d+ (?:tests? )?(?:pass|fail)\w*\b|Found \d+ error|Found \d+ diagnostic|FAILURES!|⚠ |SC\d+ \((?:warning|info|style)|collect2: |==\d+== (?:HEAP|ERROR) SUMMARY|\d+ Tests \d+ Failures|Ok: +\d|\S+ +(?:PASS|SKIP) \(|ERRORS!|\[ERROR\] (?:Tests run|Failures|Errors)|g?make(?:\[\d+\])?: |\S+\.(?:test|spec)\.\w+:$|(?:(?:\S+, )*\S+:\d+: )?warning\b|error: (?:could not compile|aborting|(?:doc)?test failed))/;

/** Starts a numbered list of tests that did not fail, and one of tests that did. */
export const EXCUSED_LIST =
  /^(?:Pending:|There (?:was|were) \d+ (?:skipped|risky|incomplete|.*(?:warning|deprecation|notice)))/;
export const FAILED_LIST = /^(?:Failures:|There (?:was|were) \d+ (?:failure|error))/;

/** What a line, without its indent, says about a failure. */
export function headingOf(line: string): Heading | undefined {
  for (const [role, form] of FORMS) {
    const match = form.exec(line);
    if (match) return { role, test: match.groups?.test, message: match.groups?.message };
  }
  return undefined;
}
