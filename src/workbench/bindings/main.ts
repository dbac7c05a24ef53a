import { reduce } from "../bench.ts";
import { editProfile } from "../forms/profile-form.ts";
import { openGoTo, openSearch } from "../forms/prompts.ts";
import { addRule } from "../forms/rule-form.ts";
import { save } from "../forms/save-form.ts";
import { ALERT, CHANGE } from "../preview/pages.ts";
import { browse, pickProfile } from "../screens/browser.ts";
import { showDiscovery, showGain } from "../screens/reports.ts";
import { suggestRules } from "../screens/suggestions.ts";
import { showTests } from "../screens/tests.ts";
import { showMarkdown } from "../screens/text.ts";
import { cycleFocus, jumpToFlag, jumpToHit } from "../state/moves.ts";
import { notify, type Reducer, type State, withView } from "../state/state.ts";
import { redo, undo } from "../state/work.ts";
import { copyOutput, copySelection } from "../tasks/copy.ts";
import { openExport, openImport } from "../tasks/exchange.ts";
import { editOutside } from "../tasks/handover.ts";
import { quit } from "../tasks/quit.ts";
import { answerCommand, askCommand, runAgain } from "../tasks/run.ts";
import { type Binding, binderFor, LAST_HINT } from "./binding.ts";
import { needsFilteredOutput, needsOutput, needsProfiles } from "./panes.ts";

function toggle(setting: "wrap" | "escapes" | "collapse" | "single", name: string): Reducer {
  return (state) =>
    notify(
      withView(state, { [setting]: !state.view[setting], shift: 0, expanded: [] }),
      `${name} ${state.view[setting] ? "off" : "on"}`,
    );
}

/** Ends one thing at a time: a search, then a comparison, then the stay in the rule list. */
const backOut: Reducer = (state) => {
  if (state.search.query !== "") return { ...state, search: { query: "" } };
  if (state.solo !== undefined || state.bypass) return { ...state, solo: undefined, bypass: false };
  return { ...state, focus: "lines" };
};

const toggleBypass: Reducer = (state) => ({ ...state, bypass: !state.bypass, solo: undefined });
const toggleMouse: Reducer = (state) =>
  notify({ ...state, mouse: !state.mouse }, state.mouse ? "Mouse off: text can be selected" : "Mouse on");
const toggleTokenizer: Reducer = (state) => ({
  ...state,
  tokenizer: state.tokenizer === "o200k_base" ? "cl100k_base" : "o200k_base",
});

const needsSearch = ({ search }: State): string | undefined =>
  search.query === "" ? "There is no search; / starts one" : undefined;
const needsCommand = ({ source }: State): string | undefined =>
  source.command === undefined ? "No command is known for this output; ! runs one" : undefined;
const needsTerminal = ({ source }: State): string | undefined =>
  source.running && source.terminal ? undefined : "No command is running on a pseudo-terminal";

const bind = binderFor("main");

export const MAIN_BINDINGS: Binding[] = [
  bind("S", "Suggest rules", suggestRules, { hint: "suggest", rank: 1, blocked: needsFilteredOutput }),
  bind("a", "Add a rule", reduce(addRule), { hint: "add", rank: 3, blocked: needsProfiles }),
  bind("s", "Save the profile, and this output as a sample", save, { hint: "save", rank: 4 }),
  bind("t", "Show how the samples fare", reduce(showTests), { hint: "tests", rank: 9 }),
  bind("z", "Undo", reduce(undo), {
    hint: "undo",
    rank: 10,
    blocked: ({ past }) => (past.length === 0 ? "Nothing to undo" : undefined),
  }),
  bind("Z", "Redo", reduce(redo), {
    hint: "redo",
    rank: 10,
    blocked: ({ future }) => (future.length === 0 ? "Nothing to redo" : undefined),
  }),
  bind("e", "Edit the profile in $VISUAL or $EDITOR", editOutside, { blocked: needsProfiles }),
  bind("p", "Edit which outputs the profile is for", reduce(editProfile), { blocked: needsProfiles }),
  bind("P", "Pick another profile, or start a new one", reduce(pickProfile), { blocked: needsProfiles }),
  bind("b", "Compare with no profile at all", reduce(toggleBypass), { blocked: needsProfiles }),
  bind("E", "Export profiles", reduce(openExport), { hint: "export", rank: 13 }),
  bind("I", "Import profiles", reduce(openImport)),

  bind("!", "Run a command", askCommand, { hint: "run", rank: 5 }),
  bind("R", "Run the command again", runAgain, { hint: "rerun", rank: 12, blocked: needsCommand }),
  bind("i", "Type a line to the running command", reduce(answerCommand), {
    hint: "input",
    rank: 0,
    blocked: needsTerminal,
  }),
  bind("o", "Open a sample, a recent run or a file", browse, { hint: "open", rank: 5 }),
  bind("$", "Show what the proxy has saved (gain)", showGain),
  bind("D", "Show what agents' tool calls cost (discover)", showDiscovery),

  bind("tab", "Go to the next pane", reduce(cycleFocus(1)), { hint: "pane", rank: 5 }),
  bind("shift+tab", "Go to the previous pane", reduce(cycleFocus(-1))),
  bind("/", "Search", reduce(openSearch), { hint: "search", rank: 11, blocked: needsOutput }),
  bind("n", "Go to the next hit", reduce(jumpToHit(1)), { hint: "next hit", rank: 0, blocked: needsSearch }),
  bind("N", "Go to the previous hit", reduce(jumpToHit(-1)), { blocked: needsSearch }),
  bind("]", "Go to the next change", reduce(jumpToFlag(CHANGE, 1, "change")), { hint: "next change", rank: 14 }),
  bind("[", "Go to the previous change", reduce(jumpToFlag(CHANGE, -1, "change"))),
  bind("}", "Go to the next guard rescue or loss", reduce(jumpToFlag(ALERT, 1, "rescue or loss")), {
    hint: "next rescue or loss",
    rank: 15,
  }),
  bind("{", "Go to the previous guard rescue or loss", reduce(jumpToFlag(ALERT, -1, "rescue or loss"))),
  bind(":", "Go to a line by its number", reduce(openGoTo)),

  bind("w", "Wrap long lines", reduce(toggle("wrap", "Wrapping"))),
  bind("x", "Show the raw escapes", reduce(toggle("escapes", "Escapes"))),
  bind("c", "Collapse or expand all runs of removed lines", reduce(toggle("collapse", "Collapsing"))),
  bind("v", "Show one column or two", reduce(toggle("single", "One column"))),
  bind("M", "Show the failures as Markdown", showMarkdown, { blocked: needsFilteredOutput }),
  bind("T", "Count with the other tokenizer", reduce(toggleTokenizer)),
  bind("m", "Turn the mouse off or on", reduce(toggleMouse)),
  bind("y", "Copy the line or the rule", copySelection),
  bind("Y", "Copy the whole filtered output", copyOutput),
  bind("esc", "End the search, the solo or the comparison", reduce(backOut)),
  bind("q", "Quit", quit, { hint: "quit", rank: LAST_HINT + 1 }),
];
