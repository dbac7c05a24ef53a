import { InputError } from "../platform/input-error.ts";
import { outlineFile } from "./outline.ts";
import { outlineReport } from "./reports.ts";

/** The outline of each file in turn, or why it has none: one bad file does not cost the others. */
export async function* outlineReports(files: string[]): AsyncGenerator<string | InputError> {
  for (const file of files) {
    try {
      yield outlineReport(file, await outlineFile(file), files.length > 1);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      yield error;
    }
  }
}
