import type { LineEvent } from "../../engine/events.ts";
import { append } from "../../engine/stage.ts";
import { eventBatches, type PreviewRequest } from "./preview.ts";

/** The output as `--format markdown` prints it. */
export async function* markdown(request: PreviewRequest): AsyncGenerator<string | undefined> {
  const { markdownOf } = await import("../../failures/markdown.ts");
  const events: LineEvent[] = [];
  for (const batch of eventBatches(request)) {
    append(events, batch);
    yield;
  }
  yield markdownOf(events, { command: request.recipe.command, exit: request.exit });
}
