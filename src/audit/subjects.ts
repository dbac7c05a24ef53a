import { filterBytes } from "../engine/engine.ts";
import { isBinary } from "../engine/terminal/escapes.ts";
import { loadRun } from "../history/originals.ts";
import { runIdOf } from "../history/run-id.ts";
import { readBytes } from "../platform/files.ts";
import { InputError } from "../platform/input-error.ts";
import { warn } from "../platform/stdio.ts";
import { catalogWarnings, loadCatalog } from "../profiles/catalog.ts";
import { commandsIn, lineOf } from "../profiles/command-line.ts";
import { loadConfig } from "../profiles/config.ts";
import { planFor } from "../profiles/selection.ts";
import { captureInForeground } from "../proxy/capture.ts";
import { LaunchError } from "../proxy/launch.ts";
import { realShell, shellCommand } from "../proxy/shell.ts";
import type { AuditOptions } from "./audit.ts";
import type { Report } from "./report.ts";

/** The two texts of an audit, from each of the places they can come from. */

export interface Subject extends AuditOptions, Pick<Report, "exits"> {
  raw: Uint8Array;
  result: Uint8Array;
}

/** The most bytes in either text. */
const LIMIT = 256 * 1024 * 1024;

/** The bytes as UTF-8 text. Binary data has no lines to compare, and would pass as clean. */
function asText(bytes: Uint8Array, what: string): Uint8Array {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return Buffer.from(new TextDecoder("utf-16le").decode(bytes));
  if (!isBinary(new TextDecoder().decode(bytes.subarray(0, 4096)), false)) return bytes;
  throw new InputError(`${what}: is not UTF-8 text, and an audit compares lines of text`);
}

export function pairOfFiles(raw: string, compressed: string, command?: string): Subject {
  if (raw === "-" && compressed === "-")
    throw new InputError("only one of --raw and --compressed can be standard input");
  const read = (file: string): Uint8Array => asText(readBytes(file === "-" ? "/dev/stdin" : file, LIMIT), file);
  return { raw: read(raw), result: read(compressed), command };
}

async function capture(argv: readonly string[], what: string): Promise<{ bytes: Uint8Array; exit: number }> {
  try {
    const { bytes, exit, signal } = await captureInForeground(argv, { pty: false, limit: LIMIT });
    if (!bytes) throw new InputError(`${what} printed more than the limit of ${LIMIT / 2 ** 20} MB`);
    if (signal === 2 || signal === 15) throw new InputError(`${what} was interrupted`);
    return { bytes: asText(bytes, `the output of ${what}`), exit };
  } catch (error) {
    if (!(error instanceof LaunchError)) throw error;
    throw new InputError(`${what} could not be run: ${error.message}`);
  }
}

/** Runs the command plainly, and then as the arguments that follow the compressor's shell line. */
export async function throughCompressor(line: string, argv: readonly string[]): Promise<Subject> {
  // A missing program is refused before the command has had its side effects.
  const program = /^\s*([\w./-]+)(?:\s|$)/.exec(line)?.[1];
  if (program && !Bun.which(program) && !/^(?:cd|command|exec|export|time|eval|\.)$/.test(program)) {
    throw new InputError(`the compressor could not be run: ${program}: command not found`);
  }
  const command = lineOf(argv);
  const { success, stderr } = Bun.spawnSync([realShell(), "-n", "-c", `${line} ${command}`]);
  if (!success) throw new InputError(`the compressor could not be run: ${stderr.toString().split("\n")[0]}`);
  warn(`this runs the command twice, plainly and then through the compressor: ${command}`);
  const plain = await capture(argv, "the command");
  const { bytes, exit } = await capture(shellCommand(`${line} ${command}`), "the compressor");
  const isOwnFailure = exit !== 0 && exit !== plain.exit;
  if (
    isOwnFailure &&
    (plain.exit === 0 || exit >= 126 || bytes.length === 0 || /^usage:/im.test(Buffer.from(bytes).toString()))
  ) {
    const said = Bun.stripANSI(new TextDecoder().decode(bytes.subarray(0, 2000)))
      .trim()
      .split("\n")[0];
    throw new InputError(
      `the compressor could not be run: it exited ${exit}, and the command alone ${plain.exit}${said ? `: ${said}` : ""}`,
    );
  }
  const compressor = commandsIn(line).at(-1)?.split(" ")[0];
  return { raw: plain.bytes, result: bytes, command, compressor, exits: { plain: plain.exit, compressed: exit } };
}

function filtered(raw: Uint8Array, source: { command?: string; tool?: string; cwd?: string; exit?: number }): Subject {
  const catalog = loadCatalog({ cwd: source.cwd });
  const config = loadConfig();
  for (const warning of [...catalogWarnings(catalog), config.problem ?? []].flat()) warn(warning);
  const { output, events } = filterBytes(raw, planFor(catalog, config, source), {
    exit: source.exit,
    run: runIdOf(raw),
  });
  return { raw, result: Buffer.from(output), command: source.command, compressor: "winnow", events };
}

/** Runs the command once, and filters what it printed. */
export async function throughWinnow(argv: readonly string[]): Promise<Subject> {
  const { bytes, exit } = await capture(argv, "the command");
  return filtered(bytes, { command: lineOf(argv), exit });
}

/** A saved original, under today's rules for the folder that it ran in. */
export function savedRun(reference: string): Subject {
  const { bytes, command, tool, cwd, exit } = loadRun(reference);
  return filtered(bytes, { command, tool, cwd, exit });
}
