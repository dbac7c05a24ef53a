import { expect, test } from "bun:test";
import read from "../../rules/read.json";

const isLog = (command) => new RegExp(read.match.unless).test(command);

test.each(["cat job.log", "tail -n 500 /var/log/syslog.1", "zcat app.log.2.gz", "cat logs/worker.jsonl nohup.out"])(
  "%s reads a log",
  (command) => expect(isLog(command)).toBe(true),
);

test.each(["cat internal/log/log.go", "cat src/app.log.ts", "cat logs/README.md", "cat job.log main.c"])(
  "%s reads content",
  (command) => expect(isLog(command)).toBe(false),
);
