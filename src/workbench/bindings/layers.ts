import { messageOf } from "../../platform/input-error.ts";
import { type Action, reduce } from "../bench.ts";
import { openFilter, openFragments } from "../forms/prompts.ts";
import { acceptDrafts, editDraft, rejectDrafts } from "../screens/suggestions.ts";
import { decide, startReview, toReview } from "../screens/tests.ts";
import { editField, focusedField, isTyping, showFaults, stepChoice, stepField, topForm } from "../state/form.ts";
import { closeLayer, selectedItem, topLayer } from "../state/layers.ts";
import { layoutOf } from "../state/layout.ts";
import { moveCursor } from "../state/moves.ts";
import type { Reducer, State } from "../state/state.ts";
import { EDITS, type Edit } from "../state/text-field.ts";
import { copySelection } from "../tasks/copy.ts";
import { discardAndQuit, saveInstead } from "../tasks/quit.ts";
import { type Binding, binderFor, LAST_HINT } from "./binding.ts";

export const back: Reducer = (state) => {
  const closed = closeLayer(state);
  return topForm(state)?.cancelled?.(closed) ?? closed;
};

const submit: Action = async (bench) => {
  const form = topForm(bench.state);
  try {
    await form?.submit(bench, form);
  } catch (error) {
    if (topForm(bench.state)?.submit !== form?.submit) throw error;
    bench.update(showFaults([{ field: "", cause: messageOf(error) }]));
  }
};

function sideways(edit: Edit, step: 1 | -1): Action {
  return reduce((state) => (isTyping(state) ? editField(edit) : stepChoice(step))(state));
}

function pagePanes(step: 1 | -1): Action {
  return reduce((state) => moveCursor(step * layoutOf(state).paneRows, true)(state));
}

export const openItem: Action = (bench) => selectedItem(bench.state)?.open?.(bench);

const edit = (change: Edit): Action => reduce(editField(change));
const needsFields = (state: State): string | undefined =>
  topForm(state)?.fields.length === 1 ? "There is no other field" : undefined;
const needsPattern = (state: State): string | undefined =>
  focusedField(state)?.pattern ? undefined : "This field is not a pattern";
const needsDrafts = ({ suggestions }: State): string | undefined =>
  suggestions?.length === 0 ? "There is no suggestion" : undefined;
const needsChanges = (state: State): string | undefined =>
  toReview(state).length > 0 ? undefined : "No output is waiting for review";
const needsItem = (state: State): string | undefined =>
  selectedItem(state)?.open ? undefined : "There is nothing to open";

const form = binderFor("form");
const suggestions = binderFor("suggestions");
const list = binderFor("list");
const tests = binderFor("tests");
const review = binderFor("review");
const pager = binderFor("pager");
const quitting = binderFor("quit");

export const LAYER_BINDINGS: Binding[] = [
  form("enter", "Apply the form", submit, { hint: "apply" }),
  form("tab down", "Go to the next field", reduce(stepField(1)), { hint: "next field", blocked: needsFields }),
  form("shift+tab up", "Go to the previous field", reduce(stepField(-1)), { blocked: needsFields }),
  form("right ctrl+f", "Move right, or take the next choice", sideways(EDITS.right, 1), {
    hint: "choose",
    hinted: (state) => !isTyping(state),
  }),
  form("left ctrl+b", "Move left, or take the previous choice", sideways(EDITS.left, -1)),
  form("ctrl+right alt+right alt+f", "Move a word right", edit(EDITS.wordRight)),
  form("ctrl+left alt+left alt+b", "Move a word left", edit(EDITS.wordLeft)),
  form("home ctrl+a", "Go to the start", edit(EDITS.start)),
  form("end ctrl+e", "Go to the end", edit(EDITS.end)),
  form("backspace", "Erase the character before", edit(EDITS.backspace)),
  form("delete ctrl+d", "Erase the character here", edit(EDITS.delete)),
  form("ctrl+w alt+backspace", "Erase the word before", edit(EDITS.eraseWord)),
  form("ctrl+u", "Erase to the start", edit(EDITS.eraseToStart)),
  form("ctrl+k", "Erase to the end", edit(EDITS.eraseToEnd)),
  form("ctrl+r", "Insert a ready pattern: number, path, duration, hash", reduce(openFragments), {
    hint: "ready patterns",
    blocked: needsPattern,
  }),
  form("ctrl+n", "Move the panes' cursor down", reduce(moveCursor(1))),
  form("ctrl+p", "Move the panes' cursor up", reduce(moveCursor(-1))),
  form("pagedown", "Scroll the panes down", pagePanes(1), {
    hint: "scroll",
    hinted: (state) => topForm(state)?.trial !== undefined,
  }),
  form("pageup", "Scroll the panes up", pagePanes(-1)),

  suggestions("a", "Accept the rule", acceptDrafts(false), { hint: "accept", blocked: needsDrafts }),
  suggestions("A", "Accept all that remain", acceptDrafts(true), { hint: "accept all", blocked: needsDrafts }),
  suggestions("e enter", "Edit the rule, then accept it", editDraft, { hint: "edit", blocked: needsDrafts }),
  suggestions("r", "Reject the rule", rejectDrafts(false), { hint: "reject", blocked: needsDrafts }),
  suggestions("R", "Reject all that remain", rejectDrafts(true), { blocked: needsDrafts }),

  list("enter", "Open the item; a failing sample opens at its line", openItem, { hint: "open", blocked: needsItem }),
  list("/", "Filter the list", reduce(openFilter), {
    hint: "filter",
    blocked: (state) => (topLayer(state)?.docked ? "This list has no filter" : undefined),
  }),
  tests("r", "Review changed output, diff by diff", reduce(startReview), {
    hint: "review changes",
    blocked: needsChanges,
  }),

  review("a", "Accept the new output", decide("Accepted", false), { hint: "accept", blocked: needsChanges }),
  review("r", "Reject it: the accepted output stands", decide("Rejected", false), {
    hint: "reject",
    blocked: needsChanges,
  }),
  review("s", "Skip it for now", decide("Skipped", false), { hint: "skip", blocked: needsChanges }),
  review("A", "Accept all that remain", decide("Accepted", true), { hint: "accept all", blocked: needsChanges }),
  review("R", "Reject all that remain", decide("Rejected", true), { hint: "reject all", blocked: needsChanges }),
  review("S", "Skip all that remain", decide("Skipped", true), { hint: "skip all", blocked: needsChanges }),

  pager("y", "Copy the text", copySelection, { hint: "copy" }),
  pager("enter", "Close the text", reduce(back)),

  quitting("s", "Save first", saveInstead, { hint: "save" }),
  quitting("q ctrl+c", "Quit, and keep the unsaved work for next time", (bench) => bench.quit(), { hint: "quit" }),
  quitting("d", "Discard the unsaved work and quit", discardAndQuit, { hint: "discard and quit" }),

  binderFor("layer")("esc q", "Go back", reduce(back), { hint: "back", rank: LAST_HINT + 1 }),
];
