import { messageOf } from "../platform/input-error.ts";
import type { Jobs } from "./jobs/client.ts";
import { notify, type Reducer, type State } from "./state/state.ts";

/** What a key does. */
export type Action = (bench: Bench) => void | Promise<void>;

export function reduce(reducer: Reducer): Action {
  return (bench) => bench.update(reducer);
}

/** The least time between two frames that no key asked for. */
const BACKGROUND_FRAME_MS = 16;
/** On a large output results come in for seconds on end, and a key must not find a frame under way. */
const LARGE_OUTPUT = 4 * 1024 * 1024;
const PROGRESS_FRAME_MS = 100;

/** Holds the state and connects it to what has effects: the worker, the terminal and the running command. */
export class Bench {
  /** The state that is on screen. */
  drawn: State;
  /** Lends the terminal, and the descriptor that its keys come from, to another program. The screen sets it. */
  lendTerminal: (use: (keys: number) => Promise<void>) => Promise<void> = (use) => use(0);
  /** Another program has the terminal. */
  lent = false;
  /** Set while a sample is being saved. */
  saving: Promise<unknown> | undefined;
  /** Settles when the suggestions are in. */
  mining: Promise<unknown> | undefined;
  /** Set while a key waits in `after`; the keys that follow it wait here, to keep their order. */
  typedAhead: (() => void)[] | undefined;
  /** The command that is running. `stop` interrupts it, and kills it if asked twice or told to be hard. */
  command: { stop(hard: boolean): void; type?(text: string): void } | undefined;
  #watchers: ((state: State) => void)[] = [];
  #onFrame: (() => void) | undefined;
  #nextFrame: Timer | undefined;
  #drawnAt = 0;

  constructor(
    public state: State,
    readonly jobs: Jobs,
    readonly quit: (status?: number) => void,
  ) {
    this.drawn = state;
    jobs.onError = (message) => this.report(message);
  }

  update(reducer: Reducer): void {
    this.state = reducer(this.state);
    for (const watcher of this.#watchers) watcher(this.state);
    const gap = this.state.source.text.bytes.length > LARGE_OUTPUT ? PROGRESS_FRAME_MS : BACKGROUND_FRAME_MS;
    this.#nextFrame ??= setTimeout(() => this.draw(), Math.max(0, this.#drawnAt + gap - performance.now()));
  }

  /** Runs an action. Whatever goes wrong in it becomes a message, so no failed save or import ends the sitting. */
  perform(action: Action): void {
    try {
      action(this)?.catch((error) => this.report(error));
    } catch (error) {
      this.report(error);
    }
  }

  /** Runs an action once the work it builds on is done, unless Esc or Ctrl+C comes first. */
  after(work: Promise<unknown> | undefined, action: Action): void {
    if (!work) {
      this.perform(action);
      return;
    }
    const queue: (() => void)[] = [];
    this.typedAhead = queue;
    void work.finally(() => {
      if (this.typedAhead !== queue) return;
      this.typedAhead = undefined;
      this.perform(action);
      for (const press of queue) press();
    });
  }

  report(error: unknown): void {
    this.update((state) => notify(state, messageOf(error), "bad"));
  }

  /** Calls `watcher` now and after each change. */
  watch(watcher: (state: State) => void): void {
    this.#watchers.push(watcher);
    watcher(this.state);
  }

  /** For a result that the user is waiting for. The moment's delay lets its counts arrive in the same frame. */
  drawSoon(): void {
    clearTimeout(this.#nextFrame);
    this.#nextFrame = setTimeout(() => this.draw(), 2);
  }

  draw(): void {
    clearTimeout(this.#nextFrame);
    this.#nextFrame = undefined;
    this.#drawnAt = performance.now();
    this.drawn = this.state;
    this.#onFrame?.();
  }

  readonly subscribe = (onFrame: () => void): (() => void) => {
    this.#onFrame = onFrame;
    return () => {
      this.#onFrame = undefined;
    };
  };
}
