import type { FileSink } from "bun";
import { messageOf } from "../platform/input-error.ts";
import { print, warn } from "../platform/stdio.ts";
import { isSwitchedOff } from "../profiles/config.ts";
import { type Ending, endingOf, spawn } from "../proxy/launch.ts";
import { forwardSignals } from "../proxy/signals.ts";
import { Conversation } from "./conversation.ts";

/** How long a server's last messages may take to arrive after it has exited, if a child of its holds the pipe. */
const GRACE_MS = 200;

/** Each line of a stream with its ending, and last whatever has none. */
async function* linesOf(stream: ReadableStream<Uint8Array>): AsyncGenerator<Buffer> {
  let pieces: Uint8Array[] = [];
  for await (const chunk of stream) {
    let start = 0;
    for (let end = chunk.indexOf(10); end >= 0; start = end + 1, end = chunk.indexOf(10, start)) {
      yield Buffer.concat([...pieces, chunk.subarray(start, end + 1)]);
      pieces = [];
    }
    if (start < chunk.length) pieces.push(chunk.slice(start));
  }
  if (pieces.length > 0) yield Buffer.concat(pieces);
}

/** A message that Winnow cannot handle passes as it is. */
function attempt(handle: () => string | undefined): string | undefined {
  try {
    return isSwitchedOff() ? undefined : handle();
  } catch (error) {
    warn(`a message passed unfiltered: ${messageOf(error)}`);
    return undefined;
  }
}

async function relayRequests(conversation: Conversation, server: FileSink): Promise<void> {
  for await (const line of linesOf(Bun.stdin.stream())) {
    const answer = attempt(() => conversation.fromClient(line.toString()));
    if (answer) print(answer);
    else await Promise.all([server.write(line), server.flush()]);
  }
  await server.end();
}

/**
 * Runs a server behind Winnow until it exits. Messages are relayed as lines: the SDK's transports would parse and
 * write each anew, which rounds large numbers, limits sizes and ties the two sides to the revisions that it knows.
 */
export async function wrap(argv: string[]): Promise<Ending> {
  let server: Bun.Subprocess | undefined;
  forwardSignals((signal) => server?.kill(signal), true);
  server = spawn(argv, { stdio: ["pipe", "pipe", "inherit"] });
  const conversation = new Conversation();
  // Writing fails only once the server has stopped reading, which its exit then reports.
  relayRequests(conversation, server.stdin as FileSink).catch(() => {});
  let relayed = 0;
  const drained = (async (output: ReadableStream<Uint8Array>): Promise<true> => {
    for await (const line of linesOf(output)) {
      if (!print(attempt(() => conversation.fromServer(line.toString())) ?? line)) break;
      relayed++;
    }
    return true;
  })(server.stdout as ReadableStream<Uint8Array>);
  const ending = await endingOf(server);
  for (let before = -1; before < relayed;) {
    before = relayed;
    if (await Promise.race([drained, Bun.sleep(GRACE_MS)])) break;
  }
  return ending;
}
