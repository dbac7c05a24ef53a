import { fs, path } from "../../platform/builtins.ts";
import { formatJson } from "../../platform/documents.ts";
import { readText, writeAtomically } from "../../platform/files.ts";
import { InputError, messageOf } from "../../platform/input-error.ts";
import { quoteWord } from "../../profiles/command-line.ts";
import { parseProfile } from "../../profiles/parse.ts";
import { shellCommand } from "../../proxy/shell.ts";
import type { Action } from "../bench.ts";
import { notify } from "../state/state.ts";
import { commit, currentProfile } from "../state/work.ts";
import { draftsFolder } from "./recovery.ts";

/** Edits the current profile as JSON. Text that is not valid stays in its file, and the next call opens that. */
export const editOutside: Action = async (bench) => {
  const profile = currentProfile(bench.state);
  const file = path.join(draftsFolder(), "editing", `${profile.name}.json`);
  const text = formatJson(profile);
  if (!fs.existsSync(file)) writeAtomically(file, text, 0o600);
  // The shell reads the variable, since it may hold arguments.
  const editor = process.env.VISUAL || process.env.EDITOR || "vi";
  let ending: string | undefined;
  await bench.lendTerminal(async (keys) => {
    // Only blocking stops this process from reading the editor's keys.
    const stdio = [keys, "inherit", "inherit"] as [number, "inherit", "inherit"];
    const { exitCode, signalCode } = Bun.spawnSync(shellCommand(`${editor} ${quoteWord(file)}`), { stdio });
    if (exitCode !== 0) ending = exitCode === null ? `was ended by ${signalCode}` : `ended with status ${exitCode}`;
    // A Ctrl+C that was meant for the editor is delivered now, while the terminal still counts as lent.
    await Bun.sleep(10);
  });
  const edited = readText(file);
  if (edited === text || edited.trim() === "") {
    fs.rmSync(file);
    return bench.update((state) => (ending ? notify(state, `${editor} ${ending}`, "bad") : notify(state, "No change")));
  }
  try {
    const parsed = parseProfile(edited, "Not valid");
    // Under a new name it is a copy, and the changes go with the copy.
    bench.update((state) => {
      const next = commit(parsed, `Edited ${parsed.name} in the editor`)(state);
      const drafts = next.work.drafts.filter((draft) => draft === parsed || draft.name !== profile.name);
      return { ...next, work: { ...next.work, drafts } };
    });
  } catch (error) {
    throw new InputError(`e opens your text again. ${messageOf(error)}`);
  }
  fs.rmSync(file);
};

/** Stops the whole job, as the terminal would have on Ctrl+Z. */
export const suspend: Action = (bench) =>
  bench.lendTerminal(async () => {
    process.kill(0, "SIGTSTP");
    // The signal may arrive a moment after the call returns.
    await Bun.sleep(50);
  });
