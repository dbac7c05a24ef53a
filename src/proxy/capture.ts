import { attachKeyboard, windowSize } from "./keyboard.ts";
import { type Ending, launch, type Running } from "./launch.ts";
import { forwardSignals } from "./signals.ts";

export interface CaptureOptions {
  pty: boolean;
  /** The command is ended once it has printed more bytes than this. */
  limit: number;
  /** Sees the output as it comes. */
  onData?: ((bytes: Uint8Array) => void) | undefined;
}

/** Runs a command in the foreground, with Winnow's input and signals. `bytes` is absent past the limit. */
export async function captureInForeground(
  argv: readonly string[],
  { pty, limit, onData }: CaptureOptions,
): Promise<Ending & { bytes: Uint8Array | undefined }> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  forwardSignals((signal) => running.signal(signal), !pty);
  const running: Running = launch(argv, {
    pty: pty ? windowSize() : undefined,
    onData(bytes) {
      size += bytes.length;
      if (size > limit) {
        running.signal("SIGTERM");
        return running.closeOutput();
      }
      chunks.push(bytes);
      onData?.(bytes);
    },
  });
  const keyboard = running.terminal && attachKeyboard(running.terminal);
  const ending = await running.ended;
  keyboard?.detach();
  return { ...ending, bytes: size > limit ? undefined : Buffer.concat(chunks) };
}
