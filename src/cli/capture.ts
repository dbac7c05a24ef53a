import { countLineFeeds } from "../history/original-format.ts";
import { fs } from "../platform/builtins.ts";
import { DOCUMENT_LIMIT } from "../platform/files.ts";
import { InputError } from "../platform/input-error.ts";
import { print, warn } from "../platform/stdio.ts";
import { lineOf } from "../profiles/command-line.ts";
import { LaunchError } from "../proxy/launch.ts";
import { defineCommand } from "./command.ts";

async function outputOf(argv: string[], pty: boolean): Promise<{ bytes: Uint8Array; exit: number }> {
  const { captureInForeground } = await import("../proxy/capture.ts");
  // A person at a terminal watches the command and can answer its prompts.
  const onData = process.getBuiltinModule("node:tty").isatty(1) ? print : undefined;
  const { bytes, exit } = await captureInForeground(argv, { pty, limit: DOCUMENT_LIMIT, onData });
  if (!bytes) throw new InputError(`the output is past the limit of ${DOCUMENT_LIMIT / 2 ** 20} MB for a sample`);
  return { bytes, exit };
}

async function capture(
  name: string,
  argv: string[],
  options: { pty?: boolean; user?: boolean; force?: boolean },
): Promise<void> {
  const { sampleFile, samplesFolder, saveSample } = await import("../samples/store.ts");
  const folder = samplesFolder(options.user ? "user" : "project");
  const file = sampleFile(folder, name);
  if (fs.existsSync(file) && !options.force) throw new InputError(`${file} exists; --force replaces it and its pins`);
  const { bytes, exit } = await outputOf(argv, options.pty === true);
  const { describeReplacements, redact } = await import("../samples/redact.ts");
  const { bytes: raw, command, replaced } = await redact(bytes, lineOf(argv));
  saveSample(folder, { name, raw, spec: { version: 1, command, exit, ...(options.pty && { terminal: true }) } });
  print(`Saved ${file}: ${countLineFeeds(raw)} lines, exit status ${exit}\n`);
  if (replaced.length > 0) print(`Replaced: ${describeReplacements(replaced)}\n`);
  print(`Next: winnow open ${lineOf([name])}\n`);
}

export default defineCommand({
  summary: "Run a command and save its output as a sample, without secrets",
  usage: ["NAME [--pty] [--user] [--force] -- CMD..."],
  maxOperands: 1,
  options: {
    pty: { help: "Give the command a pseudo-terminal" },
    user: { help: "Save among your own samples instead of the project's" },
    force: { help: "Replace a sample of that name" },
  },
  examples: ["winnow capture build-fails -- ./build.sh", "winnow capture vitest/colours --pty -- npx vitest run"],
  async run({ operands: [name], options, command }) {
    if (name === undefined || command.length === 0) {
      throw new InputError("capture needs a name and a command, as in: winnow capture build -- make");
    }
    try {
      await capture(name, command, options);
      return 0;
    } catch (error) {
      if (!(error instanceof LaunchError)) throw error;
      warn(error.message);
      return error.exit;
    }
  },
});
