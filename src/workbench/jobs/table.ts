import { check } from "./check.ts";
import { count } from "./count.ts";
import { drafts } from "./drafts.ts";
import { auditPair, prepareExport } from "./exchange.ts";
import { markdown } from "./markdown.ts";
import { matches } from "./matches.ts";
import { prepareSample } from "./prepare-sample.ts";
import { preview } from "./preview.ts";
import { discovery, gain } from "./reports.ts";
import { outputText, search } from "./search.ts";

/**
 * What the worker does, most urgent first. A job is a generator: it yields a reply, or nothing just to give way.
 * Those after `preview` may read its result, since they wait for it.
 */
export const JOBS = {
  matches,
  preview,
  search,
  outputText,
  markdown,
  prepareSample,
  prepareExport,
  auditPair,
  drafts,
  gain,
  discovery,
  count,
  check,
};

export type JobName = keyof typeof JOBS;
export type RequestOf<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0];
export type ReplyOf<Name extends JobName> =
  ReturnType<(typeof JOBS)[Name]> extends Iterable<infer Reply> | AsyncIterable<infer Reply>
    ? NonNullable<Reply>
    : never;

/** Starts a job in place of the last of its name; without a request, only stops that one. */
export interface Order {
  id: number;
  name: JobName;
  request?: unknown;
}

/** With only an `id`, it says that the order arrived. */
export interface Report {
  id: number;
  reply?: unknown;
  done?: true;
  error?: string;
}
