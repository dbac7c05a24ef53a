import { startWorker } from "../../platform/threads.ts";
import { type Reading, type ReadingRequest, readForIndex } from "./reading.ts";

/** A thread takes about as long to start and warm up as to parse this many files. */
const FILES_FOR_A_THREAD = 150;
const MOST_THREADS = 6;
/** Requests that wait at each thread, so that it has work while the index is being written. */
const QUEUED = 16;

export type Read = (request: ReadingRequest) => Promise<Reading>;

function readerOn(worker: Worker): Read {
  const waiting = new Map<number, PromiseWithResolvers<Reading>>();
  let next = 0;
  worker.onmessage = ({ data: { id, reading } }: MessageEvent<{ id: number; reading: Reading }>): void => {
    waiting.get(id)?.resolve(reading);
    waiting.delete(id);
  };
  worker.onerror = ({ message }: ErrorEvent): void => {
    for (const { reject } of waiting.values()) reject(new Error(message));
  };
  return (request) => {
    const answer = Promise.withResolvers<Reading>();
    waiting.set(next, answer);
    worker.postMessage({ id: next++, request });
    return answer.promise;
  };
}

/** As many readers as are worth having for so many new files. Each takes one request at a time. */
export function readingPool(files: number): Disposable & { readers: Read[] } {
  const threads = Math.min(Math.floor(files / FILES_FOR_A_THREAD), navigator.hardwareConcurrency, MOST_THREADS);
  const workers = Array.from({ length: threads > 1 ? threads : 0 }, () => startWorker("code/index/worker.ts"));
  return {
    readers: threads > 1 ? workers.flatMap((worker) => Array<Read>(QUEUED).fill(readerOn(worker))) : [readForIndex],
    [Symbol.dispose]() {
      for (const worker of workers) worker.terminate();
    },
  };
}
