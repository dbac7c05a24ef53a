import type { Ending } from "./launch.ts";
import { dieBy, isIgnored, isInForeground } from "./system.ts";

/** These have the same numbers on every system. */
const ENDING_SIGNALS = { SIGHUP: 1, SIGINT: 2, SIGQUIT: 3, SIGTERM: 15 } as const;
const USER_SIGNALS = ["SIGUSR1", "SIGUSR2"] as const;

/**
 * Hands the signals that Winnow gets to its command. Call it before the command starts, so that none is missed.
 * A command that `sharesKeyboard` with Winnow has had its own Ctrl-C, and many take a second one as "stop at once".
 */
export function forwardSignals(send: (signal: NodeJS.Signals) => void, sharesKeyboard: boolean): void {
  for (const [name, number] of Object.entries(ENDING_SIGNALS)) {
    const signal = name as NodeJS.Signals;
    if (signal === "SIGHUP" && isIgnored(number)) continue;
    const fromKeys = sharesKeyboard && (signal === "SIGINT" || signal === "SIGQUIT");
    process.on(signal, () => {
      if (!(fromKeys && isInForeground())) send(signal);
    });
  }
  for (const signal of USER_SIGNALS) process.on(signal, () => send(signal));
}

/** Bun resets every signal for a child, so under `nohup` a shell has to ignore the hang-up again. */
export function keepingHangUpIgnored(argv: readonly string[]): readonly string[] {
  return isIgnored(ENDING_SIGNALS.SIGHUP) ? ["/bin/sh", "-c", 'trap "" HUP; exec "$@"', "winnow", ...argv] : argv;
}

/** Returns the command's status, or ends Winnow by the same signal, which a shell's loop needs in order to stop. */
export function endLike({ exit, signal }: Ending): number {
  if (signal !== undefined) dieBy(signal);
  return exit;
}
