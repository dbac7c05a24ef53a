/** Runs the workbench's jobs off the drawing thread, a slice at a time, so that a newer request overtakes an older. */
import { messageOf } from "../platform/input-error.ts";
import { JOBS, type JobName, type Order, type Report } from "./jobs/table.ts";

declare const self: Worker;

/** How long to work before looking for newer orders. */
const SLICE_MS = 4;

const running = new Map<JobName, { id: number; steps: Iterator<unknown> | AsyncIterator<unknown> }>();
let working = false;

function send(report: Report): void {
  self.postMessage(report);
}

async function step(name: JobName): Promise<void> {
  const job = running.get(name);
  if (!job) return;
  let ending: Pick<Report, "error"> | undefined;
  try {
    const { done, value } = await job.steps.next();
    if (value !== undefined) send({ id: job.id, reply: value });
    if (done) ending = {};
  } catch (error) {
    ending = { error: messageOf(error) };
  }
  if (!ending) return;
  if (running.get(name) === job) running.delete(name);
  send({ id: job.id, done: true, ...ending });
}

async function work(): Promise<void> {
  working = true;
  while (running.size > 0) {
    await new Promise(setImmediate);
    for (const until = performance.now() + SLICE_MS; running.size > 0 && performance.now() < until;) {
      await step((Object.keys(JOBS) as JobName[]).find((name) => running.has(name)) as JobName);
    }
  }
  working = false;
}

self.onmessage = ({ data: { id, name, request } }: MessageEvent<Order>): void => {
  send({ id });
  if (request === undefined) running.delete(name);
  else running.set(name, { id, steps: JOBS[name](request as never) });
  if (!working) void work();
};
