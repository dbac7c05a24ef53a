import { startWorker } from "../../platform/threads.ts";
import type { JobName, Order, ReplyOf, Report, RequestOf } from "./table.ts";

/** How long the worker may leave a new preview unanswered before it counts as stuck in an older one. */
const PATIENCE_MS = 1000;

interface Running {
  order: Order;
  onReply(reply: unknown): void;
  onEnd(error?: string): void;
}

/** The drawing thread's end of the worker. */
export class Jobs {
  #worker = this.#spawn();
  #running = new Map<JobName, Running>();
  /** Later jobs read the worker's copy of this one's result, so a new worker runs it again. */
  #preview: Order | undefined;
  #orders = 0;
  #watchdog: Timer | undefined;
  onError: (message: string) => void = () => {};

  /** Replaces the last job of this name, whose later replies are ignored. */
  start<Name extends JobName>(
    name: Name,
    request: RequestOf<Name>,
    onReply: (reply: ReplyOf<Name>) => void,
    onEnd: (error?: string) => void = () => {},
  ): void {
    const order = { id: ++this.#orders, name, request };
    this.#running.set(name, { order, onReply, onEnd });
    this.#worker.postMessage(order);
    if (name !== "preview") return;
    this.#preview = order;
    this.#watchdog ??= setTimeout(() => this.#restart(), PATIENCE_MS);
  }

  /** For a job with one reply. It never settles if the job is replaced. */
  ask<Name extends JobName>(name: Name, request: RequestOf<Name>): Promise<ReplyOf<Name>> {
    return new Promise((resolve, reject) => this.start(name, request, resolve, (error) => reject(new Error(error))));
  }

  stop(name: JobName): void {
    if (this.#running.delete(name)) this.#worker.postMessage({ id: 0, name } satisfies Order);
  }

  isRunning(name: JobName): boolean {
    return this.#running.has(name);
  }

  #spawn(): Worker {
    const worker = startWorker("workbench/worker.ts");
    worker.onmessage = ({ data }: MessageEvent<Report>): void => {
      if (worker === this.#worker) this.#receive(data);
    };
    worker.onerror = ({ message }): void => this.onError(message);
    return worker;
  }

  #receive({ id, reply, done, error }: Report): void {
    if (id === this.#preview?.id) {
      clearTimeout(this.#watchdog);
      this.#watchdog = undefined;
    }
    const job = [...this.#running.values()].find(({ order }) => order.id === id);
    if (!job) return;
    if (reply !== undefined) job.onReply(reply);
    if (!done) return;
    if (this.#running.get(job.order.name) === job) this.#running.delete(job.order.name);
    if (error !== undefined) this.onError(error);
    job.onEnd(error);
  }

  #restart(): void {
    this.#watchdog = undefined;
    this.#worker.terminate();
    this.#worker = this.#spawn();
    const orders = [...this.#running.values()].map(({ order }) => order);
    for (const order of new Set([this.#preview, ...orders])) this.#worker.postMessage(order);
  }
}
