import { excerpt, recordShow } from "../history/excerpt.ts";
import { requireRun } from "../history/originals.ts";
import { InputError } from "../platform/input-error.ts";
import { print, warn } from "../platform/stdio.ts";
import { isSwitchedOff } from "../profiles/config.ts";
import { defineCommand } from "./command.ts";

export default defineCommand({
  summary: "Print the original output of a run, unfiltered",
  usage: ["RUN [FROM-TO] [--grep RE]"],
  maxOperands: 2,
  options: {
    grep: { value: "RE", help: "Print only the lines that match, each after its number" },
  },
  examples: ["winnow show last", "winnow show 3f9a01c2 120-180", "winnow show last --grep 'warn|deprecat'"],
  run({ operands: [reference, range], options: { grep } }) {
    if (reference === undefined) throw new InputError("show needs a run: the id in a closing line, or last");
    const original = requireRun(reference);
    let printed = 0;
    for (const chunk of excerpt(original, { range, grep })) {
      if (!print(chunk)) break;
      printed += chunk.length;
    }
    if (!original.complete) warn("this original lacks its end: the run is still going, was killed, or filled the disk");
    if (grep !== undefined && printed === 0) warn("no line matches");
    if (!isSwitchedOff()) recordShow(original, printed);
    return 0;
  },
});
