import { attachKeyboard, type Keyboard } from "./keyboard.ts";
import { readsKeys } from "./system.ts";

const ALTERNATE_SCREEN = /\x1b\[\?(?:1049|1047|47)([hl])/g;
/** The start of such a sequence, cut off by the end of a chunk. */
const UNFINISHED = /\x1b(?:\[(?:\?\d{0,4})?)?$/;

export interface Routes {
  filter(bytes: Uint8Array): void;
  /** Shows all that the filter holds back. */
  flush(): void;
  direct(bytes: Uint8Array): void;
}

/**
 * Decides which of a pseudo-terminal's bytes skip the filter: those of a full-screen program, of one that reads single
 * keys from a live keyboard, and the echo of a line being typed.
 */
export class Interaction {
  readonly #terminal: Bun.Terminal;
  readonly #routes: Routes;
  readonly #keyboard: Keyboard;
  #isDirect = false;
  #fullScreen = false;
  #typing = false;
  #unfinished = "";

  constructor(terminal: Bun.Terminal, routes: Routes) {
    this.#terminal = terminal;
    this.#routes = routes;
    this.#keyboard = attachKeyboard(terminal, () => {
      this.#typing = !readsKeys(terminal);
    });
  }

  write(bytes: Uint8Array): void {
    const text = this.#unfinished + Buffer.from(bytes).toString("latin1");
    this.#unfinished = UNFINISHED.exec(text.slice(-8))?.[0] ?? "";
    let done = 0;
    for (const { 0: sequence, 1: mode, index } of text.matchAll(ALTERNATE_SCREEN)) {
      const end = mode === "h" ? index : index + sequence.length;
      this.#route(text.slice(done, end));
      this.#fullScreen = mode === "h";
      done = end;
    }
    this.#route(text.slice(done, text.length - this.#unfinished.length));
  }

  end(): void {
    this.#route(this.#unfinished);
    this.#keyboard.detach();
  }

  #route(text: string): void {
    const ownsScreen = this.#fullScreen || (this.#keyboard.isLive && readsKeys(this.#terminal));
    // The filter gets the end of the typed line, which is also the end of the prompt that it has shown.
    const echoEnd = this.#typing ? text.search(/\r?\n/) : 0;
    const direct = ownsScreen || echoEnd < 0 ? text.length : echoEnd;
    this.#typing = echoEnd < 0;
    this.#send(text.slice(0, direct), true);
    this.#send(text.slice(direct), false);
  }

  #send(text: string, isDirect: boolean): void {
    if (text === "") return;
    if (isDirect !== this.#isDirect) {
      if (isDirect) this.#routes.flush();
      this.#keyboard.setRawScreen(isDirect);
      this.#isDirect = isDirect;
    }
    this.#routes[isDirect ? "direct" : "filter"](Buffer.from(text, "latin1"));
  }
}
