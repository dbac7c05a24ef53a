import { isTooShortToCut } from "../../engine/worth.ts";
import { fs } from "../../platform/builtins.ts";
import { warn } from "../../platform/stdio.ts";
import { type Config, loadConfig } from "../../profiles/config.ts";
import { programName } from "../../proxy/program-name.ts";
import { Recorder } from "../../proxy/recorder.ts";
import { isHandsOff } from "./hands-off.ts";

const CHUNK = 64 * 1024;
/** Another hook, or a script that calls Winnow, has been here first. */
const CLOSING_LINE = /winnow show [0-9a-f]{8}\b.{0,80}\s*$/;

/** A command that has ended, as its host reports it. */
export interface Finished {
  command: string | undefined;
  cwd: string | undefined;
  exit: number | undefined;
  /** The output, or as much of it as the host would show. */
  shown: string;
  /** All of it, where the host has cut `shown`. */
  whole?: Iterable<Uint8Array> | undefined;
}

export interface HostLimits {
  /** How many characters of an output the host gives its model. */
  shows: number;
  /** Whether a replacement would reach the model whole; by default, one within `shows` does. */
  takes?(text: string): boolean;
}

/** The content of an open file from its start. Each chunk is valid only until the next is read. */
export function* chunksOf(descriptor: number): Generator<Uint8Array> {
  const buffer = Buffer.allocUnsafe(CHUNK);
  for (let at = 0, length = 1; length > 0; at += length) {
    length = fs.readSync(descriptor, buffer, 0, CHUNK, at);
    if (length > 0) yield buffer.subarray(0, length);
  }
}

/**
 * A host's copy of a long output. The hook runs outside the agent's sandbox, so it follows no link that a command
 * may have put in the file's place: that would show the model a file it may not read.
 */
export function openSavedOutput(file: string): number {
  const descriptor = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK);
  const stats = fs.fstatSync(descriptor);
  if (stats.isFile() && stats.nlink <= 1) return descriptor;
  fs.closeSync(descriptor);
  throw new Error(`${file} is not a plain file`);
}

export function savedOutput(file: string | undefined): Iterable<Uint8Array> | undefined {
  return file === undefined ? undefined : chunksOf(openSavedOutput(file));
}

export function isFiltered(output: string): boolean {
  const end = output.slice(-200);
  return end.includes("winnow show") && CLOSING_LINE.test(end);
}

/** Many commands print next to nothing, and those need neither the profiles nor the engine. */
function recordAsItIs(command: string, { cwd = process.cwd(), exit, shown }: Finished, config: Config): undefined {
  const recorder = new Recorder({ command, cwd }, config.originals);
  recorder.save(Buffer.from(shown));
  recorder.noteShown(shown);
  recorder.close({ via: "hook", exit, program: programName(command) }, []);
}

/** Filters and records an output. Returns nothing where the host's own text should stand. */
export function shorten(finished: Finished, limits: HostLimits): string | undefined {
  const { command, cwd, exit, shown, whole } = finished;
  const config = loadConfig();
  if (typeof command !== "string" || isHandsOff(command, config) || isFiltered(shown)) return undefined;
  if (!whole && isTooShortToCut(shown)) return recordAsItIs(command, finished, config);
  const { filterRecorded } = require("../../proxy/session.ts") as typeof import("../../proxy/session.ts");
  const { shows, takes = (text: string): boolean => text.length <= shows } = limits;
  let notices = "";
  const onWarning = (message: string): void => {
    warn(message);
    notices += `winnow: ${message}\n`;
  };
  const options = { via: "hook", command, cwd, exit, config, hostLimit: shows, accept: takes, onWarning } as const;
  const { text, changed } = filterRecorded(whole ?? Buffer.from(shown), options);
  if (!changed) return undefined;
  // Hosts hide a hook's standard error, so a notice also rides on any output that stays shorter with it.
  const noticed = notices + text;
  return notices && noticed.length < shown.length && takes(noticed) ? noticed : text;
}

/** A text that a host's own line can follow. */
export function endLine(text: string): string {
  return text === "" || text.endsWith("\n") ? text : `${text}\n`;
}
