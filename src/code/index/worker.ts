/** Parses files for a large update of the index. */

import { type ReadingRequest, readForIndex } from "./reading.ts";

declare const self: Worker;

self.onmessage = async ({ data }: MessageEvent<{ id: number; request: ReadingRequest }>): Promise<void> => {
  self.postMessage({ id: data.id, reading: await readForIndex(data.request) });
};
