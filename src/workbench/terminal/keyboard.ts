import type { Key } from "ink";
import { type Bench, reduce } from "../bench.ts";
import { pointAt } from "../bindings/mouse.ts";
import { activeBindings } from "../bindings/table.ts";
import { editField, isTyping, stepChoice, topForm } from "../state/form.ts";
import { notify } from "../state/state.ts";
import { insert } from "../state/text-field.ts";
import { mouseReportsIn, type Press, pressesOf } from "./keys.ts";

/** The one dispatcher of input. Whatever it handles is drawn at once. */
export class Keyboard {
  /** How many input events there have been. */
  events = 0;
  #inputs = 0;
  /** The event being delivered is text that the mounted input is to take. */
  #offered = false;

  constructor(readonly bench: Bench) {}

  input(input: string, key: Key): void {
    const presses = pressesOf(input, key);
    this.#offered =
      this.#inputs > 0 &&
      !this.bench.typedAhead &&
      isTyping(this.bench.state) &&
      presses.every(({ text }) => text !== undefined);
    this.#handle(() => {
      if (!this.#offered) for (const press of presses) this.#press(press);
    });
  }

  /** Notes that a text input is mounted, until the returned function is called. */
  attachInput(): () => void {
    this.#inputs++;
    return () => this.#inputs--;
  }

  /** Every mounted input hears every key, so this ignores those that were dealt with already. */
  typed(text: string): void {
    if (this.#offered) this.#handle(() => this.bench.update(editField(insert(text))));
    this.#offered = false;
  }

  /** Pasted text goes into a field, on one line, and is never read as keys. */
  paste(text: string): void {
    const line = text.replace(/[\r\n]+$/, "").replace(/\r\n?/g, "\n");
    this.#handle(() =>
      this.bench.update((state) =>
        isTyping(state) ? editField(insert(line))(state) : notify(state, "Pasted text is ignored outside a field"),
      ),
    );
  }

  mouse(chunk: string): void {
    for (const report of mouseReportsIn(chunk)) this.#handle(() => this.bench.perform(pointAt(report)));
  }

  #handle(act: () => void): void {
    this.events++;
    this.#dismissNotice();
    act();
    this.bench.draw();
  }

  #dismissNotice(): void {
    if (this.bench.state.notice) this.bench.update((state) => ({ ...state, notice: undefined }));
  }

  #press(press: Press): void {
    const { name, text } = press;
    const { bench } = this;
    this.#dismissNotice();
    const { state } = bench;
    if (name === "esc" || name === "ctrl+c") bench.typedAhead = undefined;
    if (bench.typedAhead) {
      bench.typedAhead.push(() => this.#handle(() => this.#press(press)));
      return;
    }
    if (text !== undefined && topForm(state)) {
      bench.update(isTyping(state) ? editField(insert(text)) : stepChoice(1, text.trim()));
      return;
    }
    const bound = activeBindings(state).filter(({ keys }) => keys.includes(name));
    const usable = bound.find(({ blocked }) => !blocked?.(state));
    const reason = bound.at(-1)?.blocked?.(state);
    if (usable) bench.perform(usable.run);
    else if (press.otherwise) for (const part of press.otherwise) this.#press(part);
    else if (reason) bench.perform(reduce((now) => notify(now, reason)));
  }
}
