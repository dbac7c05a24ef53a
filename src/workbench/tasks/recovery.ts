import * as v from "valibot";
import { fs, path } from "../../platform/builtins.ts";
import { checkDocument, formatJson, parseJson } from "../../platform/documents.ts";
import { jsonFilesIn, readText, writeAtomically } from "../../platform/files.ts";
import { dataFolder, projectFolder } from "../../platform/folders.ts";
import { messageOf } from "../../platform/input-error.ts";
import { type Profile, profileSchema } from "../../profiles/schema.ts";
import type { Bench } from "../bench.ts";
import type { Form } from "../state/form.ts";
import { notify, type State } from "../state/state.ts";
import { withCatalog, withWork } from "../state/work.ts";

const WRITE_AFTER_MS = 500;

const texts = v.optional(v.array(v.string()));
const unsavedSchema = v.object({
  version: v.literal(1),
  drafts: v.array(profileSchema),
  pins: v.record(v.string(), v.object({ mustStay: texts, mustGo: texts })),
});
type Unsaved = v.InferOutput<typeof unsavedSchema>;

/** Where this project's unsaved work is kept. Each workbench has a file of its own there, named by its process. */
export function draftsFolder(): string {
  return path.join(dataFolder(), "drafts", Bun.hash(projectFolder()).toString(16));
}

function isAlive(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch {
    return false;
  }
}

function latestOfEach(profiles: Profile[]): Profile[] {
  return [...new Map(profiles.map((profile) => [profile.name, profile])).values()];
}

/** Counts a rule that is still in its form. Pins are kept only for samples, since other outputs end with the sitting. */
function unsavedIn({ work, layers }: State): Unsaved | undefined {
  const typing = layers.findLast((layer): layer is Form => layer.kind === "form")?.trial?.profile;
  const drafts = latestOfEach([...work.drafts, ...(typing ? [typing] : [])]);
  const pins = Object.entries(work.pins).filter(([key]) => key.startsWith("sample:"));
  return drafts.length + pins.length === 0 ? undefined : { version: 1, drafts, pins: Object.fromEntries(pins) };
}

/** Takes over what workbenches that have ended left unsaved, and returns their files. A damaged one is left alone. */
function restore(bench: Bench, folder: string): string[] {
  const files = jsonFilesIn(folder).filter((name) => name.startsWith("ended-") || !isAlive(Number.parseInt(name, 10)));
  return files.flatMap((name) => {
    const file = path.join(folder, name);
    try {
      const { drafts, pins } = checkDocument(unsavedSchema, parseJson(readText(file), file), file);
      const change = `Restored unsaved work${drafts.length > 0 ? ` on ${drafts.map((draft) => draft.name).join(", ")}` : ""}`;
      bench.update((state) => {
        const work = {
          drafts: latestOfEach([...state.work.drafts, ...drafts]),
          pins: { ...state.work.pins, ...pins },
          change,
        };
        return notify(withCatalog(state.catalog)(withWork(state, work)), `${change}; s saves it, z discards it`);
      });
      return [file];
    } catch (error) {
      bench.report(error);
      return [];
    }
  });
}

/**
 * Restores unsaved work and from then on mirrors it on disk, so that no way of ending loses a rule. Returns the
 * function for the last write, which gives what to tell the user.
 */
export function keepDrafts(bench: Bench): () => string | undefined {
  const folder = draftsFolder();
  const file = path.join(folder, `${process.pid}.json`);
  let adopted = restore(bench, folder).filter((other) => other !== file);
  let written: Unsaved | undefined | null = null;
  let timer: Timer | undefined;

  function write(ending = false): string | undefined {
    clearTimeout(timer);
    timer = undefined;
    const unsaved = unsavedIn(bench.state);
    try {
      if (!Bun.deepEquals(unsaved, written)) {
        if (unsaved) writeAtomically(file, formatJson(unsaved), 0o600);
        else fs.rmSync(file, { force: true });
      }
      written = unsaved;
      // A later process may get this one's number, and must not be taken for the file's owner.
      if (unsaved && ending) fs.renameSync(file, path.join(folder, `ended-${Date.now()}-${process.pid}.json`));
      for (const other of adopted) fs.rmSync(other, { force: true });
      adopted = [];
      return unsaved && "unsaved work is kept, and returns when you next open the workbench here";
    } catch (error) {
      return (
        unsaved && `unsaved work could not be kept (${messageOf(error)}), so here it is:\n${formatJson(unsaved.drafts)}`
      );
    }
  }

  bench.watch(() => {
    timer ??= setTimeout(() => write(), WRITE_AFTER_MS);
  });
  return () => write(true);
}
