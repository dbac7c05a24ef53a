import { type Outlet, tell } from "./outlet.ts";
import type { Session } from "./session.ts";

const TICK_MS = 40;
const IDLE_MS = 1000;
/** Hosts give up on a silent command after 10 seconds at the soonest. The wait doubles, since each sign costs tokens. */
const FIRST_SIGN_MS = 4000;
const RAREST_SIGN_MS = 60_000;

/** Feeds a session and tells it when time passes, so that what it holds back reaches a waiting reader. */
export class Pacer {
  readonly #session: Session;
  readonly #outlet: Outlet;
  #timer: Timer | undefined;
  #ticking = false;
  #lastInput = 0;
  #lastOutput = performance.now();
  #signAfter = FIRST_SIGN_MS;

  constructor(session: Session, outlet: Outlet) {
    this.#session = session;
    this.#outlet = outlet;
  }

  write(bytes: Uint8Array): void {
    this.#send(this.#session.write(bytes));
    this.#lastInput = performance.now();
    if (!this.#ticking) this.#schedule("tick", TICK_MS);
  }

  /** Releases everything that is held back. */
  flush(): void {
    this.stop();
    this.#send(this.#session.pause("idle"));
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#ticking = false;
  }

  #schedule(kind: "tick" | "idle", delay: number): void {
    clearTimeout(this.#timer);
    this.#ticking = kind === "tick";
    const timer = setTimeout(() => setImmediate(fire), delay);
    // Input that was waiting when the timer ran out is read first, so a busy machine does not look like a pause.
    const fire = (): void => {
      if (this.#timer !== timer) return;
      if (kind === "idle") this.flush();
      else if (this.#ticking) this.#tick();
    };
    this.#timer = timer;
  }

  #tick(): void {
    // While the reader stalls, the command is not quiet but blocked.
    if (this.#outlet.pending) this.#lastInput = this.#lastOutput = performance.now();
    const silence = performance.now() - this.#lastInput;
    const isQuiet = silence >= TICK_MS - 1;
    this.#send(this.#session.pause(isQuiet ? "quiet" : "tick"));
    this.#showLife();
    if (isQuiet) this.#schedule("idle", IDLE_MS);
    else this.#schedule("tick", TICK_MS - silence);
  }

  #showLife(): void {
    if (performance.now() - this.#lastOutput < this.#signAfter) return;
    tell(`still running after ${Math.round(performance.now() / 1000)} s; its latest output is left out`);
    this.#lastOutput = performance.now();
    this.#signAfter = Math.min(2 * this.#signAfter, RAREST_SIGN_MS);
  }

  #send(text: string): void {
    if (text === "") return;
    this.#lastOutput = performance.now();
    this.#outlet.send(text);
  }
}
