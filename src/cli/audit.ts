import type { Subject } from "../audit/subjects.ts";
import { InputError } from "../platform/input-error.ts";
import { Progress } from "../platform/progress.ts";
import { print } from "../platform/stdio.ts";
import { defineCommand, type Invocation } from "./command.ts";

const OPTIONS = {
  raw: { value: "FILE", help: "The output as the command printed it" },
  compressed: { value: "FILE", help: "What a compressor made of it" },
  command: { value: "LINE", help: "The command that printed the raw file" },
  compressor: { value: "LINE", help: "What to put before the command to compress it; the command runs twice" },
  "profile-info": {
    value: "NAME",
    choices: ["rtk", "snip", "tokf", "tokenjuice"],
    help: "List a compressor's known cuts",
  },
  json: { help: "Print every loss and cut as JSON" },
  quiet: { short: "q", help: "Print one line" },
  strict: { help: "Exit 1 if any signal is lost" },
  open: { help: "Show the two texts side by side in the workbench" },
} as const;

type Call = Invocation<typeof OPTIONS>;

async function subjectOf({ options, operands: [run], command }: Call): Promise<Subject> {
  const { raw, compressed, compressor } = options;
  const isPair = raw !== undefined || compressed !== undefined;
  if ([isPair, run !== undefined, command.length > 0 || compressor !== undefined].filter(Boolean).length !== 1) {
    throw new InputError("audit takes one of: --raw and --compressed, a RUN, or -- CMD...; see winnow audit --help");
  }
  if (!isPair && options.command !== undefined) throw new InputError("--command goes with --raw and --compressed");
  const subjects = await import("../audit/subjects.ts");
  if (isPair) {
    if (raw === undefined || compressed === undefined) throw new InputError("--raw and --compressed go together");
    return subjects.pairOfFiles(raw, compressed, options.command);
  }
  if (run !== undefined) return subjects.savedRun(run);
  if (compressor === undefined) return subjects.throughWinnow(command);
  if (command.length === 0 || compressor.trim() === "")
    throw new InputError("--compressor takes a LINE and then -- CMD...");
  return subjects.throughCompressor(compressor, command);
}

async function describeCompressor({ options, operands, command }: Call): Promise<number> {
  if (operands.length + command.length > 0 || options.raw || options.compressed || options.compressor) {
    throw new InputError("--profile-info audits nothing, so it takes no output or command");
  }
  const { COMPRESSORS, compressorJson, compressorReport } = await import("../audit/index.ts");
  const describe = options.json ? compressorJson : compressorReport;
  for (const compressor of COMPRESSORS) if (compressor.name === options["profile-info"]) print(describe(compressor));
  return 0;
}

async function printReport(subject: Subject, { json, quiet, strict = false }: Call["options"]): Promise<number> {
  const { jsonReport, outcomeOf, passes, quietReport, reportOn, textReport } = await import("../audit/index.ts");
  const progress = new Progress();
  const onProgress = (line: number, lines: number): void => progress.update(`comparing line ${line} of ${lines}`);
  const report = await reportOn({ ...subject, onProgress });
  progress.clear();
  print(json ? jsonReport(report, strict) : quiet ? quietReport(report) : textReport(report));
  return passes(outcomeOf(report), strict) ? 0 : 1;
}

export default defineCommand({
  summary: "Split a compressor's saving into noise, signal and cuts of unstated size",
  usage: [
    "--raw FILE --compressed FILE [--command LINE]",
    "--compressor LINE -- CMD...",
    "RUN | -- CMD...",
    "--profile-info NAME",
  ],
  options: OPTIONS,
  maxOperands: 1,
  examples: [
    "winnow audit --compressor snip -- go test ./...",
    "winnow audit --raw build.log --compressed short.log --open",
    "winnow audit last",
    "winnow audit --profile-info rtk",
  ],
  async run(call) {
    const { options } = call;
    if ([options.json, options.quiet, options.open].filter(Boolean).length > 1)
      throw new InputError("choose one of --json, --quiet and --open");
    if (options["profile-info"]) return describeCompressor(call);
    const subject = await subjectOf(call);
    if (!options.open) return printReport(subject, options);
    const { openWorkbench } = await import("../workbench/open.ts");
    const { raw, result, command } = subject;
    return openWorkbench({
      kind: "pair",
      title: command ?? options.raw ?? "audit",
      raw,
      compressed: new TextDecoder().decode(result),
      command,
    });
  },
});
